package dev.penstock.control.run;

import dev.penstock.control.log.Status;
import dev.penstock.parser.Constraint;
import org.jspecify.annotations.Nullable;

/**
 * What became of a task, as the tasks that wait for it see it.
 *
 * @param failure one that fails the run
 * @param answersFailure whether it ran only because of such a failure
 */
record Fate(Status status, @Nullable Failure failure, boolean answersFailure) {
  static final Fate SKIPPED = new Fate(Status.SKIPPED, null, false);

  /** Whether the next attempt will come to the same. */
  boolean isSettled() {
    return failure == null && !answersFailure;
  }

  boolean meets(Constraint.Ending ending) {
    return switch (ending) {
      case SUCCEEDS -> status == Status.SUCCEEDED;
      case FAILS -> status == Status.FAILED;
      case ENDS -> status != Status.SKIPPED;
    };
  }

  /** Whether it would meet this in a run where nothing had gone wrong, or has at least ended. */
  boolean meetsAnyway(Constraint.Ending ending) {
    return meets(ending)
        && !answersFailure
        && (failure == null || ending == Constraint.Ending.ENDS);
  }
}
