package dev.penstock.control.run;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import java.util.Optional;

/** An error on its way out of a package's containers, which knows where it happened. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final PenstockException error;
  private final transient Frame frame;
  private boolean logged;
  private boolean raised;

  private Failure(PenstockException error, Frame frame) {
    super(null, error, false, false);
    this.error = error;
    this.frame = frame;
  }

  /** Whatever was thrown in this frame, unless it has come from further in. */
  static Failure of(Throwable thrown, Frame frame) {
    return thrown instanceof Failure inner
        ? inner
        : new Failure(EngineErrors.explain("the package", thrown), frame);
  }

  /** Does work, and gives its failure in place of throwing it. */
  static Optional<Failure> catching(Frame frame, Runnable work) {
    try {
      work.run();
      return Optional.empty();
    } catch (RuntimeException | Error e) {
      return Optional.of(of(e, frame));
    }
  }

  void log() {
    if (!logged) {
      logged = true;
      frame.run().log().error(frame.account(), frame.file().name(), error);
    }
  }

  /**
   * For one that no retry will mend: it is logged, and the handlers around its place hear of it.
   */
  void raise() {
    log();
    if (!raised) {
      raised = true;
      Handlers.onError(frame, frame.secrets().mask(error));
    }
  }
}
