package dev.penstock.sql;

import dev.penstock.api.PenstockException;
import dev.penstock.store.StoreErrors;
import java.util.ArrayList;
import java.util.List;

/** What is left to do once a statement's work has been kept or undone. */
public final class Ending implements AutoCloseable {
  private final List<Runnable> ifUndone = new ArrayList<>();
  private final List<Runnable> always = new ArrayList<>();

  public void ifUndone(Runnable step) {
    ifUndone.add(step);
  }

  public void always(Runnable step) {
    always.add(step);
  }

  /** The error to throw for a statement that failed so, and has been undone. */
  public PenstockException after(PenstockException failure) {
    try {
      // With a commit in doubt, what these would record may be untrue.
      if (!failure.code().equals(StoreErrors.OUTCOME_UNKNOWN)) {
        ifUndone.forEach(Runnable::run);
      }
      return failure;
    } catch (PenstockException e) {
      return failure.code().error(failure.problem() + " Then " + e.problem(), e.wayOut(), failure);
    }
  }

  @Override
  public void close() {
    always.forEach(Runnable::run);
  }
}
