package dev.penstock.iis;

/**
 * All that a reader must know to start in the middle of a file.
 *
 * @param line the number of the next line
 * @param clock see {@link DayClock}
 */
record Bearings(long line, Header header, long clock) {
  static final Bearings START = new Bearings(1, Header.NONE, DayClock.UNSET);
}
