package dev.penstock.engine.flow;

import dev.penstock.engine.RowCounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/** Draws a flow as a Mermaid flowchart, with a frame for each buffer. */
public final class FlowMermaid {

  private final FlowDiagram diagram;
  private final List<Counts> counts;
  private final List<String> lines = new ArrayList<>(List.of("flowchart TD"));

  private FlowMermaid(FlowDiagram diagram, List<Counts> counts) {
    this.diagram = diagram;
    this.counts = counts;
  }

  /** The counts are one for each box, or none if the flow has not run. */
  public static List<String> lines(FlowDiagram diagram, List<Counts> counts) {
    FlowMermaid chart = new FlowMermaid(diagram, counts);
    chart.drawBuffers();
    chart.drawPaths();
    chart.drawErrorOutputs();
    return List.copyOf(chart.lines);
  }

  private void drawBuffers() {
    SortedMap<Integer, List<Integer>> members = new TreeMap<>();
    for (int id = 0; id < diagram.boxes().size(); id++) {
      members.computeIfAbsent(diagram.boxes().get(id).buffer(), key -> new ArrayList<>()).add(id);
    }
    members.forEach(
        (buffer, ids) -> {
          lines.add("  subgraph b" + buffer + " [" + Mermaid.label("buffer " + buffer) + "]");
          ids.forEach(id -> lines.add("    n" + id + "[" + label(id) + "]"));
          lines.add("  end");
        });
  }

  private String label(int id) {
    FlowDiagram.Box box = diagram.boxes().get(id);
    List<String> said = new ArrayList<>(List.of(box.name(), box.detail()));
    said.addAll(box.notes());
    if (!counts.isEmpty()) {
      said.add(counted(Duration.ofNanos(counts.get(id).nanos()).toMillis(), "ms"));
    }
    return Mermaid.label(said.toArray(String[]::new));
  }

  private void drawPaths() {
    for (FlowDiagram.Arrow arrow : diagram.arrows()) {
      String rows = counts.isEmpty() ? "" : onArrow(counts.get(arrow.from()).rows());
      lines.add("  n" + arrow.from() + " -->" + rows + " n" + arrow.to());
    }
  }

  private void drawErrorOutputs() {
    int link = diagram.arrows().size();
    for (int id = 0; id < diagram.boxes().size(); id++) {
      FlowDiagram.Box box = diagram.boxes().get(id);
      long rejected = counts.isEmpty() ? 0 : counts.get(id).rejected();
      if (box.expectsBadRows() || rejected > 0) {
        String rows = counts.isEmpty() ? "" : onArrow(rejected);
        lines.add(
            "  n"
                + id
                + " -.->"
                + rows
                + " e"
                + id
                + "(["
                + Mermaid.label(box.badRowsGoTo())
                + "])");
        lines.add("  style e" + id + " " + Mermaid.RED);
        lines.add("  linkStyle " + link + " " + Mermaid.RED);
        link++;
      }
    }
  }

  private static String onArrow(long rows) {
    return "|" + Mermaid.label(RowCounts.text(rows)) + "|";
  }

  private static String counted(long number, String unit) {
    return String.format(Locale.ROOT, "%,d %s", number, unit);
  }
}
