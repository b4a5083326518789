package dev.penstock.sql.statement;

import dev.penstock.engine.run.KeptRows;
import dev.penstock.engine.run.ResultStream;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a statement gave. */
public sealed interface Outcome {
  /**
   * A result, which the caller must close.
   *
   * @param identities the places of the columns that show a table's identity column
   */
  record Rows(ResultStream stream, Set<Integer> identities) implements Outcome {}

  /**
   * A change that is done.
   *
   * @param summary what happened, as a sentence for the user
   * @param keys those that were asked of an INSERT, if it has any; the caller must close them
   */
  record Done(long rowCount, String summary, @Nullable KeptRows keys) implements Outcome {
    public Done(long rowCount, String summary) {
      this(rowCount, summary, null);
    }
  }
}
