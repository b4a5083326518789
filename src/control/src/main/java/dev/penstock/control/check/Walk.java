package dev.penstock.control.check;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.control.files.Action;
import dev.penstock.control.files.Amounts;
import dev.penstock.control.files.SystemVariables;
import dev.penstock.engine.Names;
import dev.penstock.parser.Part;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Visits every part of a package, in an order in which a run could. */
final class Walk {
  private static final Map<Part.Event, List<String>> TEXTS_OF_EVENTS =
      Map.of(
          Part.Event.ERROR,
              List.of(
                  SystemVariables.ERROR_TASK,
                  SystemVariables.ERROR_CODE,
                  SystemVariables.ERROR_MESSAGE),
          Part.Event.WARNING,
              List.of(SystemVariables.WARNING_CODE, SystemVariables.WARNING_MESSAGE),
          Part.Event.TASK_START, List.of(),
          Part.Event.TASK_END, List.of(SystemVariables.TASK_STATUS));

  private final StatementCheck statements;
  private final Unknowns unknowns;
  private final Findings findings;
  private final BiConsumer<Part.Plain, Spot> children;

  /** A CALL of a package goes to the children. */
  Walk(
      StatementCheck statements,
      Unknowns unknowns,
      Findings findings,
      BiConsumer<Part.Plain, Spot> children) {
    this.statements = statements;
    this.unknowns = unknowns;
    this.findings = findings;
    this.children = children;
  }

  /** In the spot's own scope. The handlers come last, when all that they may use is there. */
  void parts(Part.Block block, Spot outer) {
    Spot spot = block.atomic() ? outer.in(Spot.Within.ATOMIC) : outer;
    block.parts().forEach(part -> part(part, spot));
    for (Part.Handler handler : block.handlers()) {
      Spot inside = outer.inner().in(Spot.Within.HANDLER).in(Spot.Within.CONDITION);
      unknowns.fix(inside.scope(), SystemVariables.TASK_NAME, Type.VARCHAR);
      requireNonNull(TEXTS_OF_EVENTS.get(handler.event()))
          .forEach(name -> unknowns.fix(inside.scope(), name, Type.VARCHAR));
      if (handler.event() == Part.Event.TASK_END) {
        unknowns.fix(inside.scope(), SystemVariables.TASK_ROWS, Type.BIGINT);
      }
      parts(handler.body(), inside.inner());
    }
  }

  private void part(Part part, Spot spot) {
    if (spot.file().is(part, Action.Kind.CHILD_PACKAGE)) {
      children.accept((Part.Plain) part, spot);
    } else if (part instanceof Part.Plain plain) {
      statements.check(plain, spot);
    } else if (part instanceof Part.Block block) {
      parts(block, spot.inner());
    } else if (part instanceof Part.Graph graph) {
      tasks(graph, spot);
    } else if (part instanceof Part.For loop) {
      loop(loop, spot);
    } else if (part instanceof Part.While loop) {
      parts(loop.body(), guarded(loop.condition(), spot).inner());
    } else {
      Spot inside = spot.in(Spot.Within.CONDITION);
      for (Part.Branch branch : ((Part.If) part).branches()) {
        inside = guarded(branch.condition(), inside);
        parts(branch.body(), inside.inner());
      }
    }
  }

  private Spot guarded(Part.@Nullable Plain condition, Spot spot) {
    if (condition == null) {
      return spot;
    }
    statements.check(condition, spot);
    return spot.guardedBy(condition);
  }

  private void loop(Part.For loop, Spot spot) {
    Spot inside = spot.guardedBy(loop.query()).inner();
    String row = "@" + loop.name();
    Optional<List<Column>> columns =
        statements.check(loop.query(), spot).map(trial -> trial.columns);
    for (Column column : columns.orElse(List.of())) {
      unknowns.fix(inside.scope(), row + "." + column.name(), column.type());
      if (columns.orElseThrow().size() == 1) {
        unknowns.fix(inside.scope(), row, column.type());
      }
    }
    if (columns.isEmpty()) {
      loop.body().origin().variables().stream()
          .filter(name -> Names.key(name + ".").startsWith(Names.key(row + ".")))
          .forEach(
              name ->
                  statements.doubts.add(
                      name, "whose query at " + loop.query().origin().place() + " did not pass"));
    }
    parts(loop.body(), inside.inner());
  }

  private void tasks(Part.Graph graph, Spot spot) {
    Optional<String> before = statements.fileMaker;
    Map<String, String> fileMakers = new LinkedHashMap<>();
    Map<String, Part.Task> waiting = new LinkedHashMap<>();
    graph.tasks().forEach(task -> waiting.putIfAbsent(Names.key(task.name()), task));
    while (!waiting.isEmpty()) {
      // With none ready there is a cycle, which has been reported.
      Part.Task task =
          waiting.values().stream()
              .filter(each -> awaitedBy(each).noneMatch(waiting::containsKey))
              .findFirst()
              .orElseGet(() -> waiting.values().iterator().next());
      waiting.remove(Names.key(task.name()));
      statements.fileMaker =
          awaitedBy(task)
              .map(fileMakers::get)
              .filter(Objects::nonNull)
              .findFirst()
              .or(() -> before);
      task(task, spot.inner());
      statements.fileMaker.ifPresent(place -> fileMakers.put(Names.key(task.name()), place));
    }
    statements.fileMaker = fileMakers.values().stream().findFirst();
  }

  private static Stream<String> awaitedBy(Part.Task task) {
    return task.after().demands().map(demand -> Names.key(demand.task()));
  }

  private void task(Part.Task task, Spot spot) {
    spot.scope().fix(SystemVariables.TASK_NAME, SystemVariables.text(task.name()));
    Part.Policy policy = task.policy();
    for (Part.Amount amount :
        List.of(policy.retries(), policy.delaySeconds(), policy.timeoutSeconds())) {
      try {
        if (!unknowns.has(spot, amount.text())) {
          Amounts.valueOf(amount, spot.scope());
        }
      } catch (PenstockException e) {
        findings.problem(e);
      }
    }
    parts(task.body(), guarded(task.when(), spot).inner());
  }
}
