package dev.penstock.engine.window;

import dev.penstock.api.Vector;

/** Computes a window function for each row of a partition, in order. */
public interface WindowFunction {
  /** Forgets the last partition. */
  void restart();

  /** Writes the value for the row at this position in the partition. */
  void compute(long position, Peers peers, Vector out, int row);
}
