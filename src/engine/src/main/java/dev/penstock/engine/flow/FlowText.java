package dev.penstock.engine.flow;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Source;
import dev.penstock.api.ValueText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** Draws a flow as an indented tree, destinations first, the way EXPLAIN shows it. */
public final class FlowText {
  private final Flow flow;
  private final IntFunction<String> remark;
  private final boolean withDetails;
  private final int[] bufferOf;
  private final Set<Integer> shown = new HashSet<>();
  private final List<String> lines = new ArrayList<>();

  private FlowText(Flow flow, boolean withDetails, IntFunction<String> remark) {
    this.withDetails = withDetails;
    this.flow = flow;
    this.remark = remark;
    this.bufferOf = flow.buffers();
  }

  /** One line for each component, with what the caller has to say about it, and its details. */
  public static List<String> lines(Flow flow, IntFunction<String> remark) {
    return lines(new FlowText(flow, true, remark));
  }

  /** The same with no argument, expression or column. */
  public static List<String> outline(Flow flow, IntFunction<String> remark) {
    return lines(new FlowText(flow, false, remark));
  }

  private static List<String> lines(FlowText text) {
    text.flow.destinations().forEach(destination -> text.draw(destination, ""));
    return List.copyOf(text.lines);
  }

  private void draw(Node node, String indent) {
    String detail = withDetails ? node.configured().detail() : "";
    String title = indent + node.name() + (detail.isEmpty() ? "" : " " + detail);
    if (!shown.add(node.id())) {
      lines.add(title + "  [the same rows as above]");
      return;
    }
    lines.add(title + "  [buffer " + bufferOf[node.id()] + remark.apply(node.id()) + "]");
    if (withDetails) {
      notes(node).forEach(note -> lines.add(indent + "  " + note));
    }
    node.inputs().forEach(input -> draw(flow.nodes().get(input.node()), indent + "  "));
  }

  /** What a source reads, and what was pushed down to it. */
  static List<String> notes(Node node) {
    List<String> notes = new ArrayList<>();
    if (node.component() instanceof Source) {
      String columns = node.outputs().stream().map(Column::name).collect(joining(", "));
      notes.add("columns: " + (columns.isEmpty() ? "none" : columns));
      node.conditions().forEach(pushed -> notes.add("pushed down: " + text(pushed)));
      node.limit().ifPresent(rows -> notes.add("rows wanted: " + rows));
    }
    return notes;
  }

  private static String text(Condition condition) {
    if (condition instanceof Condition.Compare compare) {
      return compare.column()
          + " "
          + compare.operator().symbol()
          + " "
          + ValueText.literal(compare.value());
    }
    if (condition instanceof Condition.In in) {
      return in.column() + " IN " + ValueText.literals(in.values());
    }
    if (condition instanceof Condition.IsNull isNull) {
      return isNull.column() + (isNull.negated() ? " IS NOT NULL" : " IS NULL");
    }
    return condition instanceof Condition.And and
        ? text(and.parts(), " AND ")
        : text(((Condition.Or) condition).parts(), " OR ");
  }

  private static String text(List<Condition> parts, String word) {
    return parts.stream().map(FlowText::text).collect(joining(word, "(", ")"));
  }
}
