package dev.penstock.engine.run;

import dev.penstock.api.BadRow;
import dev.penstock.api.PenstockException;
import java.util.function.Supplier;

/** Where bad rows go in place of failing the statement. */
public interface BadRowSink {
  /**
   * Takes a row that the component of this label has rejected, and throws if it is one too many.
   */
  void add(String component, BadRow bad, Supplier<PenstockException> located);

  /** How many it can take. */
  long limit();
}
