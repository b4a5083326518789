package dev.penstock.control.run;

import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.penstock.control.checkpoint.Keys;
import dev.penstock.control.log.Status;
import dev.penstock.engine.Names;
import dev.penstock.engine.run.Threads;
import dev.penstock.parser.Constraint;
import dev.penstock.parser.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Starts each of a row of tasks once its constraint holds, and ends when all have. */
final class TaskGraph {
  private final String key;
  private final Frame frame;
  private final Map<String, Fate> fates;
  private final List<Part.Task> waiting;
  private final BlockingQueue<Map.Entry<Part.Task, Fate>> ended = new LinkedBlockingQueue<>();

  /** A transaction has one connection, so its tasks take turns. */
  private final boolean inTurn;

  private int running;
  private @Nullable Failure first;

  /** The fates are those of the block's earlier tasks, by name. These are added. */
  TaskGraph(Part.Graph graph, String key, Frame frame, Map<String, Fate> fates) {
    this.key = key;
    this.frame = frame;
    this.fates = fates;
    this.waiting = new ArrayList<>(graph.tasks());
    this.inTurn = frame.lane().inTransaction();
  }

  void run() {
    frame.waiting(this::schedule);
    if (first != null) {
      throw first;
    }
    frame.stop().check();
  }

  private void schedule() {
    while (!waiting.isEmpty() || running > 0) {
      Optional<Part.Task> next =
          waiting.stream()
              .filter(task -> verdict(task.after(), Fate::meets).isPresent())
              .findFirst();
      if (next.isPresent() && ended.isEmpty()) {
        Part.Task task = next.get();
        waiting.removeIf(each -> each.name().equals(task.name()));
        running++;
        Failure.catching(frame, () -> admit(task))
            .ifPresent(failure -> end(task, new Fate(Status.FAILED, failure, false)));
      } else {
        Map.Entry<Part.Task, Fate> end = Uninterruptibles.takeUninterruptibly(ended);
        running--;
        fates.put(Names.key(end.getKey().name()), end.getValue());
        first = first == null ? end.getValue().failure() : first;
      }
    }
  }

  private void end(Part.Task task, Fate fate) {
    ended.add(Map.entry(task, fate));
  }

  /** Empty while it depends on a task that has not ended. */
  private Optional<Boolean> verdict(
      Constraint constraint, BiPredicate<Fate, Constraint.Ending> test) {
    if (constraint instanceof Constraint.On on) {
      return fateOf(on).map(fate -> test.test(fate, on.ending()));
    }
    Constraint.Joined joined = (Constraint.Joined) constraint;
    List<Optional<Boolean>> terms =
        joined.terms().stream().map(term -> verdict(term, test)).toList();
    Optional<Boolean> deciding = Optional.of(!joined.all());
    if (terms.contains(deciding)) {
      return deciding;
    }
    return terms.contains(Optional.empty()) ? Optional.empty() : Optional.of(joined.all());
  }

  private Optional<Fate> fateOf(Constraint.On demand) {
    return Optional.ofNullable(fates.get(Names.key(demand.task())));
  }

  private void admit(Part.Task task) {
    String own = Keys.ofTask(key, task);
    Optional<Fate> earlier = TaskRun.doneEarlier(task, own, frame);
    if (earlier.isPresent()) {
      end(task, earlier.get());
    } else if (!verdict(task.after(), Fate::meets).orElseThrow()) {
      end(task, TaskRun.skip(task, frame, reasonToSkip(task)));
    } else {
      start(task, own);
    }
  }

  private String reasonToSkip(Part.Task task) {
    return task.after()
        .demands()
        .flatMap(
            demand ->
                fateOf(demand).filter(fate -> !fate.meets(demand.ending())).stream()
                    .map(
                        fate ->
                            demand.task()
                                + (fate.status() == Status.SKIPPED
                                        || fate.status() == Status.CANCELLED
                                    ? " was "
                                    : " ")
                                + fate.status().word()))
        .distinct()
        .collect(joining(" and "));
  }

  private void start(Part.Task task, String own) {
    boolean answersFailure =
        !verdict(task.after(), Fate::meetsAnyway).orElse(false)
            && !frame.journal().hasWorkWithin(own);
    boolean settled =
        task.after().demands().flatMap(demand -> fateOf(demand).stream()).allMatch(Fate::isSettled);
    Lane lane =
        inTurn ? frame.lane() : answersFailure ? frame.lane().forgetful() : frame.lane().fork();
    Runnable work =
        () ->
            Failure.catching(
                    frame,
                    () ->
                        end(
                            task,
                            new TaskRun(task, own, frame.on(lane), answersFailure).run(settled)))
                .ifPresent(failure -> end(task, new Fate(Status.FAILED, failure, false)));
    if (inTurn) {
      work.run();
      return;
    }
    Slots slots = frame.run().slots();
    slots.take();
    Threads.start(
        "penstock-task",
        () -> {
          try {
            work.run();
          } finally {
            slots.give();
          }
        });
  }
}
