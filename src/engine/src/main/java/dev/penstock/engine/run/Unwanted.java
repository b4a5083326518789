package dev.penstock.engine.run;

/** Unwinds a component whose rows are no longer wanted. It is not a failure. */
final class Unwanted extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Unwanted() {
    super(null, null, false, false);
  }
}
