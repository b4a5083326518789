package dev.penstock.control.run;

import dev.penstock.api.PenstockException;
import dev.penstock.control.checkpoint.Checkpoint;
import dev.penstock.control.checkpoint.Entry;
import dev.penstock.control.checkpoint.Keys;
import dev.penstock.control.files.Amounts;
import dev.penstock.control.files.SystemVariables;
import dev.penstock.control.log.RunLog;
import dev.penstock.control.log.Status;
import dev.penstock.engine.EngineErrors;
import dev.penstock.parser.Part;
import dev.penstock.sql.Variables;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One task: its condition, its tries, and the events of its start and its end. */
final class TaskRun {
  private static final int FAILED_AS_ALLOWED = 1;

  private final Part.Task task;
  private final String key;
  private final Frame outer;
  private final boolean answersFailure;

  TaskRun(Part.Task task, String key, Frame around, boolean answersFailure) {
    Variables scope = around.scope().inner();
    scope.fix(SystemVariables.TASK_NAME, SystemVariables.text(task.name()));
    this.task = task;
    this.key = key;
    this.outer = around.noting().in(scope);
    this.answersFailure = answersFailure;
  }

  /** The fate of a task that an earlier attempt finished, whose variables then come back. */
  static Optional<Fate> doneEarlier(Part.Task task, String key, Frame frame) {
    Optional<Entry> done = frame.journal().find(key);
    if (done.isEmpty()) {
      return Optional.empty();
    }
    if (done.get().isWorthRepeating()) {
      frame.lane().forget(key);
      return Optional.empty();
    }
    frame.restore(done.get().variables());
    boolean failed = done.get().number() == FAILED_AS_ALLOWED;
    frame
        .run()
        .log()
        .taskPassed(
            frame.account(),
            frame.file().name(),
            task,
            Status.DONE_EARLIER,
            failed ? "Failed earlier, as it may." : "Done earlier.");
    return Optional.of(new Fate(failed ? Status.FAILED : Status.SUCCEEDED, null, false));
  }

  static Fate skip(Part.Task task, Frame frame, String reason) {
    frame
        .run()
        .log()
        .taskPassed(
            frame.account(),
            frame.file().name(),
            task,
            Status.SKIPPED,
            "Skipped, since " + reason + ".");
    return Fate.SKIPPED;
  }

  /**
   * Runs it, unless its WHEN says no.
   *
   * @param settled whether the tasks that it waits for have ended for good, so that such a no is
   *     too
   */
  Fate run(boolean settled) {
    if (outer.stop().isStopped()) {
      return skip(task, outer, "the work around it was stopped");
    }
    Part.Plain when = task.when();
    PenstockException undecided = null;
    try {
      if (when != null && Blocks.choose(List.of(when), key, key, outer) != 0) {
        if (!settled) {
          outer.lane().forget(key);
        }
        return skip(task, outer, "its WHEN does not hold");
      }
    } catch (PenstockException e) {
      undecided = e;
    }
    Run run = outer.run();
    Frame frame =
        outer.forTask(
            run.log().taskStarted(outer.account(), outer.file().name(), task), outer.stop());
    Handlers.onTaskStart(frame, key);
    Optional<Failure> failure =
        undecided == null ? tries(frame) : Optional.of(Failure.of(undecided, frame));
    return end(frame, failure);
  }

  private Fate end(Frame frame, Optional<Failure> failure) {
    failure.ifPresent(Failure::raise);
    Status status =
        failure.isEmpty()
            ? Status.SUCCEEDED
            : frame.run().stop().isStopped() ? Status.CANCELLED : Status.FAILED;
    boolean finished = failure.isEmpty() || (task.policy().mayFail() && !outer.stop().isStopped());
    Entry base = Entry.of(task.origin(), "", Entry.Weight.FIRM);
    Handlers.onTaskEnd(
        frame, key, status, Blocks.summary(base, List.of(key + Keys.BODY), frame).written());
    if (finished) {
      Entry entry =
          Blocks.summary(base, List.of(key), frame)
              .withNumber(failure.isEmpty() ? 0 : FAILED_AS_ALLOWED);
      frame.lane().replace(List.of(key), Map.of(key, entry));
    } else {
      // It will start again, and its handlers must hear of that.
      frame.lane().forget(key + Keys.HANDLERS);
      if (frame.journal().weightWithin(key) == Entry.Weight.LIGHT
          && !Checkpoint.mayHaveLanded(failure.orElseThrow().error)) {
        frame.lane().forget(key);
      }
    }
    String message =
        status == Status.SUCCEEDED
            ? "Succeeded."
            : status == Status.CANCELLED
                ? "Cancelled."
                : finished ? "Failed, as it may." : "Failed.";
    frame
        .run()
        .log()
        .taskEnded(
            frame.account(), status, message, failure.map(found -> found.error).orElse(null));
    frame.run().books().flush();
    return new Fate(status, finished ? null : failure.orElseThrow(), answersFailure);
  }

  /**
   * The failure of the last try. Each walks past the statements that earlier ones have committed.
   */
  private Optional<Failure> tries(Frame frame) {
    long most;
    Duration delay;
    Duration limit;
    try {
      most = amount(task.policy().retries()).longValue() + 1;
      delay = time(task.policy().delaySeconds());
      limit = time(task.policy().timeoutSeconds());
    } catch (PenstockException e) {
      return Optional.of(Failure.of(e, frame));
    }
    for (long number = 1; ; number++) {
      Frame attempt = frame.noting().forTask(frame.account(), frame.stop().inner());
      Optional<Failure> failure =
          Failure.catching(
              attempt,
              () ->
                  attempt
                      .stop()
                      .within(
                          limit,
                          () -> timedOut(limit),
                          () ->
                              attempt
                                  .lane()
                                  .leavingNothingOpen(
                                      attempt,
                                      () -> Blocks.run(task.body(), key + Keys.BODY, attempt))));
      if (failure.isEmpty()
          || number >= most
          || frame.stop().isStopped()
          || frame.lane().isDoomed()
          || Checkpoint.mayHaveLanded(failure.get().error)) {
        return failure;
      }
      failure.get().log();
      attempt
          .assigned()
          .formerValues()
          .forEach(
              (name, value) ->
                  frame.assigning(name, () -> frame.scope().restore(name, value.orElse(null))));
      frame.run().log().retrying(frame.account(), most, delay);
      frame.waiting(() -> frame.stop().pause(delay));
    }
  }

  private PenstockException timedOut(Duration limit) {
    return EngineErrors.TIMED_OUT.error(
        "the task " + task.name() + " took more than " + RunLog.seconds(limit) + ".",
        "What it had not committed was undone. Raise its TIMEOUT, if it needs longer.");
  }

  private Duration time(Part.Amount amount) {
    return Duration.ofMillis(
        amount(amount).movePointRight(3).setScale(0, RoundingMode.UP).longValue());
  }

  private BigDecimal amount(Part.Amount amount) {
    return Amounts.valueOf(amount, outer.scope());
  }
}
