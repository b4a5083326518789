package dev.penstock.engine.flow;

import dev.penstock.api.Component;
import dev.penstock.api.Destination;
import dev.penstock.api.Source;
import dev.penstock.api.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A flow as boxes and arrows, with no more in it than its reader may see.
 *
 * @param boxes by the ids of their nodes
 */
public record FlowDiagram(List<Box> boxes, List<Arrow> arrows, boolean withInsides) {
  /** What a component does with buffers. */
  public enum Kind {
    SOURCE,
    SYNCHRONOUS,
    ASYNCHRONOUS,
    DESTINATION
  }

  /**
   * How a statement's flow is to be shown.
   *
   * @param withInsides whether arguments, expressions, columns and rows may be seen
   * @param withBadRows whether the rows on error outputs may be seen too
   * @param errorTable that of LOG ERRORS, or empty
   * @param mask hides secrets
   */
  public record Terms(
      boolean withInsides, boolean withBadRows, String errorTable, UnaryOperator<String> mask) {}

  /**
   * A component.
   *
   * @param notes what a source reads, and what was pushed down to it
   * @param buffer the same number for those that share one
   * @param badRowsGoTo the error table, or what else becomes of them
   * @param expectsBadRows whether to draw its error output before a row has taken it
   */
  public record Box(
      String name,
      String detail,
      List<String> notes,
      Kind kind,
      int buffer,
      String badRowsGoTo,
      boolean expectsBadRows) {}

  /** The path from one node to the input of this number on another. */
  public record Arrow(int from, int to, int input) {}

  public static FlowDiagram of(Flow flow, Terms terms) {
    int[] buffers = flow.buffers();
    List<Box> boxes = new ArrayList<>();
    List<Arrow> arrows = new ArrayList<>();
    for (Node node : flow.nodes()) {
      boxes.add(box(node, buffers[node.id()], terms));
      for (int input = 0; input < node.inputs().size(); input++) {
        arrows.add(new Arrow(node.inputs().get(input).node(), node.id(), input));
      }
    }
    return new FlowDiagram(List.copyOf(boxes), List.copyOf(arrows), terms.withInsides());
  }

  private static Box box(Node node, int buffer, Terms terms) {
    Kind kind = kindOf(node.component());
    boolean logs = !terms.errorTable().isEmpty();
    String detail = terms.withInsides() ? node.configured().detail() : "";
    // The arguments of another's virtual table are not in its detail, and on_error is one of them.
    boolean skips =
        node.configured().onError() == Configured.OnError.SKIP && detail.contains("on_error => ");
    boolean readsOutside = kind == Kind.SOURCE && !Set.of("table", "values").contains(node.name());
    return new Box(
        node.name(),
        terms.mask().apply(detail),
        terms.withInsides() ? FlowText.notes(node).stream().map(terms.mask()).toList() : List.of(),
        kind,
        buffer,
        logs ? terms.errorTable() : skips ? "skipped" : "not kept",
        logs ? (readsOutside || kind == Kind.DESTINATION) : skips);
  }

  private static Kind kindOf(Component component) {
    if (component instanceof Source) {
      return Kind.SOURCE;
    }
    if (component instanceof Destination) {
      return Kind.DESTINATION;
    }
    return component instanceof Transform ? Kind.SYNCHRONOUS : Kind.ASYNCHRONOUS;
  }
}
