package dev.penstock.engine.run;

import dev.penstock.api.PenstockException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Whether a stopped statement can still land. Its caller need not wait for one that cannot, which
 * may have millions of rows to undo, or be in a step that cannot be cut short.
 */
public final class Forecast {
  private final Activity activity;
  private Phase phase = Phase.STARTING;
  private @Nullable Supplier<Optional<PenstockException>> judge;

  private enum Phase {
    QUEUED,
    STARTING,
    UNDOABLE,
    PAST
  }

  Forecast(Activity activity) {
    this.activity = activity;
  }

  /** Comes before each statement of a call, which does nothing until it is let {@link #start}. */
  public synchronized void queue() {
    phase = Phase.QUEUED;
    judge = null;
  }

  /** Throws if the statement has been stopped. */
  public synchronized void start() {
    activity.checkCancelled();
    phase = phase == Phase.QUEUED ? Phase.STARTING : phase;
  }

  /** Begins work of which a stop leaves nothing. Only a statement's first such stretch counts. */
  public synchronized void beginUndoable() {
    phase = phase == Phase.STARTING ? Phase.UNDOABLE : phase;
  }

  /** Comes before anything that might land, and throws if a stop came in that stretch. */
  public synchronized void endUndoable() {
    if (leavesNothing()) {
      activity.checkCancelled();
    }
    phase = Phase.PAST;
  }

  /** Hears that the statement has failed so, and is about to be undone. */
  public synchronized void undoing(PenstockException failure) {
    if (activity.stopReason().filter(reason -> reason.code().equals(failure.code())).isPresent()) {
      phase = Phase.UNDOABLE;
    }
  }

  /** For a statement made of others: from now on this says what it is bound to fail with. */
  public synchronized void leaveTo(Supplier<Optional<PenstockException>> other) {
    judge = other;
  }

  /** The error that it will end with, however long that takes. Empty unless it was stopped. */
  public synchronized Optional<PenstockException> certainFailure() {
    if (judge != null && activity.isStopped()) {
      return judge.get();
    }
    return activity.stopReason().filter(reason -> leavesNothing());
  }

  private boolean leavesNothing() {
    return phase != Phase.STARTING && phase != Phase.PAST;
  }
}
