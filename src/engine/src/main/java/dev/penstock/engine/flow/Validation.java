package dev.penstock.engine.flow;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Status;
import org.jspecify.annotations.Nullable;

/** The worst problem found in a component or a flow; none if it is valid. */
public record Validation(Status status, @Nullable PenstockException problem) {
  public static final Validation VALID = new Validation(Status.VALID, null);

  /** The worse of the two; of equals, this one. */
  public Validation and(Validation other) {
    return other.status.compareTo(status) > 0 ? other : this;
  }

  /** Throws the problem, if there is one. */
  public void orThrow() {
    if (problem != null) {
      throw problem;
    }
  }
}
