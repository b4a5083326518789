package dev.penstock.sql;

import dev.penstock.engine.flow.Configured;
import dev.penstock.store.Transaction;
import java.util.Optional;

/** The package that a session runs statements for, which takes part in their calls and commits. */
public interface Attendant {
  /** For a session that runs no package. */
  Attendant NONE = new Attendant() {};

  /** The id of the run, for its error tables. */
  default Optional<String> runId() {
    return Optional.empty();
  }

  /** Whether it will see to this CALL itself, once the statement has ended. */
  default boolean takesOver(Configured called) {
    return false;
  }

  /**
   * May add work of its own to a transaction that is about to commit.
   *
   * @param rows those that the statement has written, if it is a transaction by itself
   */
  default void beforeCommit(Transaction transaction, long rows) {}
}
