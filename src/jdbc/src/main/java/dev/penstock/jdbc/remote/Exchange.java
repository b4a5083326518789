package dev.penstock.jdbc.remote;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.wire.Reply;
import dev.penstock.jdbc.wire.Request;
import java.util.concurrent.CompletableFuture;

/** One request and its reply; or, for a result, all of them. */
final class Exchange {
  private final ServerLine line;
  private Activity activity;
  private final long number;
  private CompletableFuture<ServerLine.Arrival> pending;

  Exchange(ServerLine line, Request request, Activity activity) {
    activity.checkCancelled();
    this.line = line;
    this.activity = activity;
    this.number = line.newNumber();
    this.pending = line.ask(number, request);
    activity.onCancel(() -> line.tell(number, new Request.Cancel()));
  }

  /** Waits for the reply, passes its warnings on, and throws its error. */
  ServerLine.Arrival await() {
    ServerLine.Arrival arrival = line.await(pending, activity);
    arrival.warnings().forEach(warning -> activity.warn(warning.code(), warning.message()));
    if (arrival.reply() instanceof Reply.Failed failed) {
      throw errorOf(failed);
    }
    return arrival;
  }

  /** The server knows only that it was told to stop, and not that a time-out was the reason. */
  PenstockException errorOf(Reply.Failed failed) {
    if (failed.code().equals(EngineErrors.CANCELLED)) {
      try {
        checkCancelled();
      } catch (PenstockException reason) {
        PenstockException told = failed.toError();
        return reason.code().equals(told.code())
            ? told
            : reason
                .code()
                .error(reason.problem(), (told.wayOut() + " " + reason.wayOut()).strip());
      }
    }
    return failed.toError();
  }

  void checkCancelled() {
    activity.checkCancelled();
  }

  void askForMore() {
    pending = line.ask(number, new Request.More());
  }

  boolean isAnswered() {
    return pending.isDone();
  }

  void stop() {
    line.tell(number, new Request.Stop());
  }

  /** For a result: the server can let it go as soon as it is cancelled. */
  void stopIfCancelled() {
    activity.onCancel(this::stop);
  }

  /** For keys: their rows stand, however the statement ended. */
  void outliveCancel() {
    activity = new Activity();
  }
}
