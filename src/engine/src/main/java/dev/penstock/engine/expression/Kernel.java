package dev.penstock.engine.expression;

import dev.penstock.api.Vector;

/** A scalar function applied to one row. It reads and writes vectors, and so makes no object. */
@FunctionalInterface
public interface Kernel {
  /** Writes the result at the row's place, which starts as NULL. A bad value is thrown. */
  void apply(Vector[] in, Vector out, int row);
}
