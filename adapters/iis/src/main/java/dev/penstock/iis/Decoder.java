package dev.penstock.iis;

import dev.penstock.api.Vector;

/** Fills one column from the lines of a run. */
@FunctionalInterface
interface Decoder {
  /** Sets the values that are present, and stops at the first bad one with {@link Run#fail}. */
  void decode(Run run, Vector into);

  /** Whether this might find a bad value in the run. If not, filtered rows need no decoding. */
  default boolean canFail(Run run) {
    return false;
  }
}
