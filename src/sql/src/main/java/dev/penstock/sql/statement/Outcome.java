package dev.penstock.sql.statement;

import dev.penstock.engine.run.ResultStream;

/** What a statement gave. */
public sealed interface Outcome {
  /** A result, which the caller must close. */
  record Rows(ResultStream stream) implements Outcome {}

  /**
   * A change that is done.
   *
   * @param summary what happened, as a sentence for the user
   */
  record Done(long rowCount, String summary) implements Outcome {}
}
