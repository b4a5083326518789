package dev.penstock.api.bytes;

/**
 * Reads dates as {@link Digits#date} does, and knows the last one again, as most rows repeat it.
 */
public final class LastDate {
  private static final int LENGTH = "YYYY-MM-DD".length();

  private long head;
  private long tail;
  private long day = Digits.BAD;

  public long date(byte[] bytes, int start, int end) {
    if (end - start != LENGTH) {
      return Digits.BAD;
    }
    long first = Words.get(bytes, start);
    long last = Words.get(bytes, end - Long.BYTES);
    if (first != head || last != tail) {
      head = first;
      tail = last;
      day = Digits.date(bytes, start, end);
    }
    return day;
  }
}
