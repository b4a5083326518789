package dev.penstock.parser;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Checks that the tasks of a package have different names, and wait only for tasks that can end
 * first.
 */
final class TaskNames {
  static final ErrorCode UNKNOWN_TASK = new ErrorCode("UNKNOWN_TASK", "42704");
  static final ErrorCode DUPLICATE_TASK = new ErrorCode("DUPLICATE_TASK", "42710");
  static final ErrorCode TASK_CYCLE = new ErrorCode("TASK_CYCLE", "42P19");

  private final Consumer<PenstockException> problems;
  private final Map<String, String> places = new HashMap<>();
  private final Set<String> unread = new HashSet<>();

  TaskNames(Consumer<PenstockException> problems) {
    this.problems = problems;
  }

  /** For a task that could not be read: those that wait for it are not at fault too. */
  void excuse(String name) {
    unread.add(Names.key(name));
  }

  /** Checks a graph, and adds its tasks to the earlier ones of its block. */
  void check(List<Part.Task> graph, Set<String> earlier) {
    Map<String, Part.Task> byName = new LinkedHashMap<>();
    for (Part.Task task : graph) {
      String first = places.putIfAbsent(Names.key(task.name()), task.origin().place());
      if (first != null) {
        problems.accept(
            DUPLICATE_TASK
                .error(
                    "there is already a task " + task.name() + ", at " + first + ".", "Rename one.")
                .at(task.origin().place()));
      }
      byName.putIfAbsent(Names.key(task.name()), task);
    }
    earlier.addAll(byName.keySet());
    graph.stream()
        .flatMap(task -> task.after().demands())
        .filter(
            demand ->
                !earlier.contains(Names.key(demand.task()))
                    && !unread.contains(Names.key(demand.task())))
        .forEach(demand -> problems.accept(unknown(demand, earlier)));
    findCycles(byName);
  }

  private static PenstockException unknown(Constraint.On demand, Set<String> known) {
    return UNKNOWN_TASK
        .error(
            "there is no task " + demand.task() + " to wait for here.",
            Names.nearest(demand.task(), known)
                .map(near -> "Did you mean " + near + "?")
                .orElse(
                    "A task can wait for those of its own container, unless a plain statement comes before them and after it."))
        .at(demand.place());
  }

  /**
   * Takes away the tasks that wait for none of the rest. From any that stay, a walk leads into a
   * cycle.
   */
  private void findCycles(Map<String, Part.Task> tasks) {
    Map<String, Part.Task> left = new LinkedHashMap<>(tasks);
    while (!left.isEmpty()) {
      if (left.values().removeIf(task -> awaited(task, left).isEmpty())) {
        continue;
      }
      List<String> walk = new ArrayList<>();
      String at = left.keySet().iterator().next();
      for (; !walk.contains(at); at = awaited(requireNonNull(left.get(at)), left).orElseThrow()) {
        walk.add(at);
      }
      List<String> cycle = walk.subList(walk.indexOf(at), walk.size());
      problems.accept(
          TASK_CYCLE
              .error(
                  "tasks wait for each other: "
                      + String.join(" after ", cycle)
                      + " after "
                      + at
                      + ".",
                  "Take one of these AFTERs out.")
              .at(requireNonNull(left.get(at)).origin().place()));
      cycle.forEach(left::remove);
    }
  }

  private static Optional<String> awaited(Part.Task task, Map<String, Part.Task> among) {
    return task.after()
        .demands()
        .map(demand -> Names.key(demand.task()))
        .filter(among::containsKey)
        .findFirst();
  }
}
