package dev.penstock.engine.expression;

import dev.penstock.api.Vector;
import java.io.Serializable;

/**
 * A scalar function applied to one row. It reads and writes vectors, and so makes no object. One
 * that is part of a plan travels to a cluster with all that it captures.
 */
@FunctionalInterface
public interface Kernel extends Serializable {
  /** Writes the result at the row's place, which starts as NULL. A bad value is thrown. */
  void apply(Vector[] in, Vector out, int row);
}
