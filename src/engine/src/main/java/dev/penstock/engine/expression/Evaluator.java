package dev.penstock.engine.expression;

import dev.penstock.api.Batch;
import dev.penstock.api.Vector;

/** Computes an expression for one thread, reusing its own vector from buffer to buffer. */
@FunctionalInterface
public interface Evaluator {
  /**
   * Returns a vector that has the value of each selected row at that row's place. No other row is
   * computed, so none can raise an error. A row that does is rejected, and its value is NULL.
   */
  Vector evaluate(Batch batch, Selection rows);
}
