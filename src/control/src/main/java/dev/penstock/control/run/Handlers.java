package dev.penstock.control.run;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.control.checkpoint.Keys;
import dev.penstock.control.files.SystemVariables;
import dev.penstock.control.log.Status;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.Part;
import dev.penstock.sql.Variables;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The handlers of one block. An event is heard by those of the nearest block first, and then
 * climbs.
 */
final class Handlers {
  private final List<Part.Handler> handlers;
  private final Frame declaredIn;

  // Tasks end at the same time, and a handler that counts them must not lose one.
  private final Lock turn = new ReentrantLock();

  Handlers(List<Part.Handler> handlers, Frame declaredIn) {
    this.handlers = handlers;
    this.declaredIn = declaredIn;
  }

  static void onError(Frame place, PenstockException error) {
    Map<String, Parameter> facts =
        Map.of(
            SystemVariables.ERROR_TASK, SystemVariables.text(place.account().task()),
            SystemVariables.ERROR_CODE, SystemVariables.text(error.code().name()),
            SystemVariables.ERROR_MESSAGE, SystemVariables.text(error.problem()));
    apart(Part.Event.ERROR, place, facts);
  }

  static void onWarning(Frame place, PenstockException warning) {
    Map<String, Parameter> facts =
        Map.of(
            SystemVariables.WARNING_CODE, SystemVariables.text(warning.code().name()),
            SystemVariables.WARNING_MESSAGE, SystemVariables.text(warning.problem()));
    apart(Part.Event.WARNING, place, facts);
  }

  /** What these handlers write must outlive a rollback, so they wait for the transaction's end. */
  private static void apart(Part.Event event, Frame place, Map<String, Parameter> facts) {
    if (place.handlers() != null) {
      place
          .lane()
          .outsideTransaction(() -> climb(event, place.on(place.lane().forgetful()), "", facts));
    }
  }

  static void onTaskStart(Frame task, String key) {
    climb(Part.Event.TASK_START, task, key + Keys.HANDLERS, Map.of());
  }

  static void onTaskEnd(Frame task, String key, Status status, long rows) {
    Map<String, Parameter> facts =
        Map.of(
            SystemVariables.TASK_STATUS,
            SystemVariables.text(status.word()),
            SystemVariables.TASK_ROWS,
            new Parameter(Type.BIGINT, Long.toString(rows)));
    climb(Part.Event.TASK_END, task, key + Keys.HANDLERS + "/" + status.word(), facts);
  }

  private static void climb(
      Part.Event event, Frame place, String key, Map<String, Parameter> facts) {
    int heard = 0;
    for (Handlers level = place.handlers(); level != null; level = level.declaredIn.handlers()) {
      for (Part.Handler handler : level.handlers) {
        if (handler.event() == event && !place.run().stop().isStopped()) {
          level.run(handler, place, key + "/" + event + "." + ++heard, facts);
        }
      }
    }
  }

  private void run(Part.Handler handler, Frame place, String key, Map<String, Parameter> facts) {
    Variables scope = declaredIn.scope().inner();
    scope.fix(SystemVariables.TASK_NAME, SystemVariables.text(place.account().task()));
    facts.forEach(scope::fix);
    // A task that has timed out must still be able to say so.
    Stop stop = declaredIn.stop().isStopped() ? place.run().stop() : declaredIn.stop();
    Frame frame =
        new Frame(
            place.run(),
            declaredIn.file(),
            declaredIn.configuration(),
            declaredIn.depth(),
            place.lane(),
            scope,
            place.assigned(),
            null,
            place.account(),
            stop);
    // One that holds a transaction could be waited for by whoever has the turn.
    boolean takesTurn = !frame.lane().inTransaction();
    if (takesTurn && !turn.tryLock()) {
      frame.waiting(turn::lock);
    }
    try {
      Failure.catching(
              frame,
              () ->
                  frame
                      .lane()
                      .leavingNothingOpen(frame, () -> Blocks.run(handler.body(), key, frame)))
          .ifPresent(
              failure -> {
                failure.log();
                frame.run().handlerFailures().add(failure.error);
              });
    } finally {
      if (takesTurn) {
        turn.unlock();
      }
    }
  }
}
