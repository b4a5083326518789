package dev.penstock.control.run;

import dev.penstock.api.LogEvent;
import dev.penstock.api.PenstockException;
import dev.penstock.control.checkpoint.Entry;
import dev.penstock.control.checkpoint.Keys;
import dev.penstock.control.files.Action;
import dev.penstock.control.log.Observer;
import dev.penstock.control.log.RunLog;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.Part;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import dev.penstock.store.attached.AttachedErrors;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Runs one statement of a package, unless an earlier attempt has. */
final class Steps {
  private final Part.Plain step;
  private final String key;
  private final Frame frame;
  private final Lane lane;
  private final Action action;
  private final Entry entry;
  private boolean isRepeat;

  private Steps(Part.Plain step, String key, Frame frame) {
    this.step = step;
    this.key = key;
    this.frame = frame;
    this.lane = frame.lane();
    this.action = frame.file().actionOf(step);
    this.entry = Entry.of(step.origin(), frame.inputsOf(step.origin()), Entry.Weight.LIGHT);
  }

  static void run(Part.Plain step, String key, Frame frame) {
    try {
      new Steps(step, key, frame).run();
    } catch (PenstockException e) {
      throw placed(step, e);
    }
  }

  private static PenstockException placed(Part.Plain step, PenstockException error) {
    return step.statement().source().hasPlace(error)
        ? error
        : EngineErrors.adding(error, "\nIn the statement at " + step.origin().place() + ".");
  }

  private void run() {
    Optional<Entry> done = frame.journal().find(key).filter(earlier -> earlier.standsFor(entry));
    switch (action.kind()) {
      case BEGIN -> execute();
      case COMMIT, ROLLBACK -> lane.end(action.kind() == Action.Kind.COMMIT, this::execute);
      case CONNECTION -> connect(done.isPresent());
      case LOGGING -> {
        quietly(step, frame);
        frame.run().providers().add(lane.takenOver(), lane.session.options().engine());
      }
      case CHILD_PACKAGE ->
          Blocks.once(
              step.origin(),
              key,
              frame,
              inside -> {
                quietly(step, inside);
                ChildPackages.run(
                    (RunPackage) lane.takenOver().component(), key + Keys.CHILD, inside);
              });
      case DECLARATION, SECRET_DECLARATION, ASSIGNMENT -> assign(done);
      default -> {
        if (done.isEmpty()) {
          perform();
        }
      }
    }
  }

  /** The catalog may be as a later ATTACH or DETACH of the last attempt has left it. */
  private void connect(boolean wasDone) {
    try {
      execute();
    } catch (PenstockException e) {
      if (!wasDone
          || !Set.of(AttachedErrors.DATABASE_EXISTS, AttachedErrors.UNKNOWN_DATABASE)
              .contains(e.code())) {
        throw e;
      }
    }
    lane.note(key, entry);
  }

  private void assign(Optional<Entry> done) {
    String name = action.subject();
    Optional<Parameter> earlier =
        done.map(found -> found.variables().get(name))
            .filter(value -> action.kind() != Action.Kind.SECRET_DECLARATION);
    Runnable work =
        () -> {
          if (earlier.isEmpty()) {
            quietly(step, frame);
          } else if (action.declares()) {
            frame.scope().redeclare(name, earlier.get());
          } else {
            frame.scope().restore(name, earlier.get());
          }
        };
    frame.assigning(name, work);
    if (earlier.isEmpty()) {
      lane.note(key, entry.withVariables(frame.storable(Map.of(name, frame.scope().find(name)))));
    }
  }

  private void perform() {
    if (action.kind() == Action.Kind.LOOK) {
      execute();
      lane.note(key, entry);
      return;
    }
    boolean isEffect = action.kind() == Action.Kind.EFFECT;
    boolean standsAlone = !lane.inTransaction();
    if (isEffect && standsAlone) {
      // Only a kill leaves this entry with none for the step itself.
      isRepeat = frame.journal().find(key + Keys.BEGUN).filter(entry::standsFor).isPresent();
      lane.note(key + Keys.BEGUN, entry.withWeight(Entry.Weight.FIRM));
    }
    if (standsAlone) {
      frame.run().books().flush();
    }
    try {
      lane.work(key, isEffect ? entry.withWeight(Entry.Weight.WORK) : entry, this::execute);
    } catch (PenstockException e) {
      if (!isRepeat) {
        lane.forget(key + Keys.BEGUN);
      }
      throw e;
    }
    // No commit has carried this one, so it is written at once.
    if (standsAlone && frame.run().books().hasNotes()) {
      frame.run().books().flush();
    }
  }

  /** Runs the statement, shows and logs what it gave, and returns the rows that it wrote. */
  private long execute() {
    long start = System.nanoTime();
    RunLog log = frame.run().log();
    Observer.Shown shown =
        with(
            step,
            frame,
            isRepeat,
            (outcome, activity) -> {
              if (outcome instanceof Outcome.Rows rows) {
                return log.observer().show(frame.account().task(), rows.stream(), activity);
              }
              Outcome.Done done = (Outcome.Done) outcome;
              return new Observer.Shown(done.rowCount(), done.summary());
            });
    long written = step.statement().returnsRows() ? 0 : shown.rows();
    frame.account().add(0, written, 0);
    log.statementDone(
        frame.account(),
        frame.file().name(),
        shown.summary(),
        shown.rows(),
        Duration.ofNanos(System.nanoTime() - start));
    return written;
  }

  private static long quietly(Part.Plain step, Frame frame) {
    return with(step, frame, (outcome, activity) -> ((Outcome.Done) outcome).rowCount());
  }

  /** Whether the condition of an IF, a WHILE or a WHEN holds. */
  static boolean holds(Part.Plain condition, Frame frame) {
    try {
      return quietly(condition, frame) == 1;
    } catch (PenstockException e) {
      throw placed(condition, e);
    }
  }

  /** Runs a statement, and makes something of its outcome. */
  static <T> T with(Part.Plain step, Frame frame, BiFunction<Outcome, Activity, T> use) {
    return with(step, frame, /* isRepeat= */ false, use);
  }

  private static <T> T with(
      Part.Plain step, Frame frame, boolean isRepeat, BiFunction<Outcome, Activity, T> use) {
    Session session = frame.lane().session;
    session.use(frame.scope());
    return as(
        frame,
        activity -> {
          if (isRepeat) {
            activity.markAsRepeat();
          }
          return use.apply(session.execute(step.statement(), List.of(), activity), activity);
        });
  }

  /**
   * Does work as an activity of the frame's task: it can be stopped and watched, and its warnings
   * are raised.
   */
  static <T> T as(Frame frame, Function<Activity, T> work) {
    Activity activity = new Activity();
    activity.logTo(line -> frame.tell(LogEvent.Kind.OUTPUT, "", line));
    frame.account().workOn(activity);
    try {
      return frame.stop().during(activity, () -> work.apply(activity));
    } finally {
      frame.account().workOn(null);
      frame.account().add(activity.progress().rows(), 0, activity.rowsRejected());
      activity
          .warnings()
          .forEach(warning -> frame.warn(warning.code().error(warning.message(), "")));
    }
  }
}
