package dev.penstock.cli;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.Activity;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Writes results, one after another, as their rows arrive. */
interface Printer {
  void begin(List<Column> columns) throws IOException;

  /** Takes the first rows of these vectors. */
  void rows(Vector[] values, int count) throws IOException;

  /** A printer that takes them one at a time. */
  interface ByRow extends Printer {
    void row(Vector[] values, int row) throws IOException;

    @Override
    default void rows(Vector[] values, int count) throws IOException {
      for (int row = 0; row < count; row++) {
        row(values, row);
      }
    }
  }

  /** The rows after which a query is stopped. */
  default long mostRows() {
    return Long.MAX_VALUE;
  }

  /** Ends a result. Anything that the user should know of it goes to the statement's warnings. */
  default void end(Activity activity) throws IOException {}

  /** What the last result lost to fit the screen, as a sentence. */
  default Optional<String> omission() {
    return Optional.empty();
  }
}
