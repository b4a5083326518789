package dev.penstock.sql.session;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Statement;
import dev.penstock.store.StoreErrors;
import java.time.Duration;
import java.util.function.Supplier;

/** Starts a statement over when another connection changed the catalog after it was planned. */
final class Replanning {
  private static final Duration LONGEST = Duration.ofSeconds(10);

  private Replanning() {}

  /** Makes attempts, each of which undoes itself if it fails. */
  static <T> T run(ParsedStatement statement, Activity activity, Supplier<T> attempt) {
    long deadline = System.nanoTime() + LONGEST.toNanos();
    for (boolean first = true; ; first = false) {
      long rowsBefore = activity.progress().rows();
      try {
        return attempt.get();
      } catch (PenstockException e) {
        // A load that has begun is not repeated unasked: its table is no longer the one meant.
        boolean outdated =
            e.code().equals(StoreErrors.TABLE_CHANGED)
                && !(statement.syntax() instanceof Statement.Call)
                && (statement.returnsRows() || activity.progress().rows() == rowsBefore)
                && (first || System.nanoTime() - deadline < 0);
        if (!outdated && !(first && lostRaceToCreate(statement, e))) {
          throw e;
        }
      }
    }
  }

  private static boolean lostRaceToCreate(ParsedStatement statement, PenstockException failure) {
    return failure.code().equals(StoreErrors.TABLE_EXISTS)
        && statement.syntax() instanceof Statement.Creation creation
        && creation.ifExists() != Statement.IfExists.FAIL;
  }
}
