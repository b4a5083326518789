package dev.penstock.control.check;

import static java.util.Objects.requireNonNull;

import dev.penstock.control.files.PackageFile;
import dev.penstock.engine.Names;
import dev.penstock.engine.flow.Mermaid;
import dev.penstock.parser.Constraint;
import dev.penstock.parser.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Draws a package's tasks as a Mermaid flowchart. As in SSIS, the lines of an OR are dotted. */
public final class TaskDiagram {
  private final List<String> nodes = new ArrayList<>(List.of("flowchart TD"));
  private final Set<String> edges = new LinkedHashSet<>();
  private int count;

  /** The nodes at which a part starts, and those at which it ends. */
  private record Ends(List<String> first, List<String> last) {
    static Ends of(String node) {
      return new Ends(List.of(node), List.of(node));
    }
  }

  private TaskDiagram() {}

  public static List<String> linesOf(PackageFile file) {
    TaskDiagram diagram = new TaskDiagram();
    diagram.block(file.syntax().body(), "  ");
    List<String> lines = new ArrayList<>(diagram.nodes);
    lines.addAll(diagram.edges);
    List<String> edges = List.copyOf(diagram.edges);
    IntStream.range(0, edges.size())
        .filter(link -> edges.get(link).contains("|fails|"))
        .forEach(link -> lines.add("  linkStyle " + link + " " + Mermaid.RED));
    return lines;
  }

  private static boolean hasTasks(Part part) {
    return part.all().anyMatch(Part.Graph.class::isInstance);
  }

  private void block(Part.Block block, String indent) {
    Map<String, String> tasks = new HashMap<>();
    List<String> previous = List.of();
    List<Part> parts = block.parts();
    int at = 0;
    while (at < parts.size()) {
      Part part = parts.get(at);
      int plain =
          (int) parts.subList(at, parts.size()).stream().takeWhile(each -> !hasTasks(each)).count();
      Ends ends;
      if (plain > 0) {
        String id = "n" + ++count;
        nodes.add(
            indent
                + id
                + "(["
                + Mermaid.label(
                    plain + (plain == 1 ? " statement at " : " statements from ") + lineOf(part))
                + "])");
        ends = Ends.of(id);
      } else {
        ends =
            part instanceof Part.Graph graph
                ? graph(graph, tasks, indent)
                : Ends.of(container(part, indent));
      }
      previous.forEach(from -> ends.first.forEach(to -> edges.add("  " + from + " --> " + to)));
      previous = ends.last;
      at += Math.max(plain, 1);
    }
  }

  private static String lineOf(Part part) {
    return part.origin().place().replaceFirst("(?s).*(line \\d+), column \\d+$", "$1");
  }

  private String container(Part part, String indent) {
    if (part instanceof Part.Block block) {
      return group(
          (block.atomic() ? "BEGIN ATOMIC" : "BEGIN") + " at " + lineOf(part),
          List.of(block),
          indent);
    }
    String word = part instanceof Part.For ? "FOR" : part instanceof Part.While ? "WHILE" : "IF";
    return group(word + " at " + lineOf(part), part.blocks(), indent);
  }

  private String group(String title, List<Part.Block> blocks, String indent) {
    String id = "n" + ++count;
    if (blocks.stream().noneMatch(TaskDiagram::hasTasks)) {
      nodes.add(indent + id + "[" + Mermaid.label(title) + "]");
    } else {
      nodes.add(indent + "subgraph " + id + " [" + Mermaid.label(title) + "]");
      blocks.forEach(block -> block(block, indent + "  "));
      nodes.add(indent + "end");
    }
    return id;
  }

  private Ends graph(Part.Graph graph, Map<String, String> tasks, String indent) {
    Map<String, String> own = new LinkedHashMap<>();
    for (Part.Task task : graph.tasks()) {
      own.put(
          Names.key(task.name()),
          group(
              task.name() + (task.when() == null ? "" : ", with a WHEN"),
              List.of(task.body()),
              indent));
    }
    tasks.putAll(own);
    List<String> first = new ArrayList<>();
    List<String> last = new ArrayList<>(own.values());
    for (Part.Task task : graph.tasks()) {
      String id = requireNonNull(own.get(Names.key(task.name())));
      List<String> awaited =
          task.after()
              .demands()
              .map(demand -> own.get(Names.key(demand.task())))
              .filter(Objects::nonNull)
              .toList();
      if (awaited.isEmpty()) {
        first.add(id);
      }
      last.removeAll(awaited);
      connect(task.after(), /* dotted= */ false, id, tasks);
    }
    return new Ends(first, last);
  }

  private void connect(
      Constraint constraint, boolean dotted, String to, Map<String, String> tasks) {
    if (constraint instanceof Constraint.Joined joined) {
      joined.terms().forEach(term -> connect(term, dotted || !joined.all(), to, tasks));
    } else if (constraint instanceof Constraint.On on && tasks.containsKey(Names.key(on.task()))) {
      String ending =
          on.ending() == Constraint.Ending.SUCCEEDS
              ? ""
              : "|" + Names.key(on.ending().name()) + "|";
      edges.add(
          "  " + tasks.get(Names.key(on.task())) + (dotted ? " -.->" : " -->") + ending + " " + to);
    }
  }
}
