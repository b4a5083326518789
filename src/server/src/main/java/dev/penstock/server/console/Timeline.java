package dev.penstock.server.console;

import com.google.common.base.Stopwatch;
import dev.penstock.engine.flow.Counts;
import dev.penstock.engine.flow.FlowDiagram;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.FlowWatch;
import dev.penstock.server.clients.ServerErrors;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the statements of one script have done: their times, messages and flows. */
final class Timeline {
  private static final int MOST_STEPS = 200;
  private static final int MOST_FLOWS = 10;
  private static final int MOST_BOXES = 400;

  private final Stopwatch whole = Stopwatch.createStarted();
  private final Deque<Step> done = new ArrayDeque<>();
  private final NavigableMap<Integer, FlowWatch> flows = new TreeMap<>();
  private @Nullable Current current;
  private int begun;
  private long millis;

  /**
   * One statement.
   *
   * @param number from 1
   * @param summary empty unless it has succeeded
   */
  record Step(int number, String place, String summary, long millis, List<String> warnings) {}

  /**
   * The flow of a step.
   *
   * @param diagram null if it has too many components to draw
   */
  record Drawn(int step, @Nullable FlowDiagram diagram, List<Counts> counts) {}

  /**
   * The last steps, the running one too.
   *
   * @param withFlows the numbers of those whose flows can be asked for
   */
  record View(
      long millis,
      List<Step> steps,
      @Nullable Progress progress,
      List<Integer> withFlows,
      @Nullable Drawn flow) {}

  /** A share, and no bytes, since the size of another's files is not the user's to know. */
  record Progress(long rows, long percent) {}

  private record Current(String place, Activity activity, long start) {}

  synchronized void begin(String place, Activity activity) {
    begun++;
    flows.put(begun, activity.startWatching());
    current = new Current(place, activity, elapsed());
  }

  private long elapsed() {
    return whole.elapsed().toMillis();
  }

  synchronized void end(String summary) {
    millis = elapsed();
    if (current != null) {
      done.add(step(current, summary));
      current = null;
    }
    flows.values().removeIf(watch -> watch.diagram().isEmpty());
    if (done.size() > MOST_STEPS) {
      done.remove();
    }
    if (flows.size() > MOST_FLOWS) {
      flows.pollFirstEntry();
    }
  }

  private Step step(Current of, String summary) {
    List<String> warnings = of.activity().warnings().stream().map(Object::toString).toList();
    return new Step(begun, of.place(), summary, elapsed() - of.start(), warnings);
  }

  /** Does what is not to count as time. */
  void apartFrom(Runnable waiting) {
    synchronized (this) {
      whole.stop();
    }
    waiting.run();
    synchronized (this) {
      whole.start();
    }
  }

  /** With the flow of this step, or else the last flow. */
  synchronized View view(int step) {
    List<Step> steps = new ArrayList<>(done);
    if (current != null) {
      steps.add(step(current, ""));
    }
    List<Integer> withFlows =
        flows.entrySet().stream()
            .filter(flow -> flow.getValue().diagram().isPresent())
            .map(Map.Entry::getKey)
            .toList();
    return new View(
        current == null ? millis : elapsed(),
        steps,
        current == null ? null : progressOf(current.activity()),
        withFlows,
        withFlows.isEmpty()
            ? null
            : drawn(withFlows.contains(step) ? step : withFlows.get(withFlows.size() - 1)));
  }

  private static Progress progressOf(Activity activity) {
    Activity.Progress read = activity.progress();
    return new Progress(
        read.rows(), read.totalBytes() == 0 ? 0 : 100 * read.bytes() / read.totalBytes());
  }

  private Drawn drawn(int step) {
    FlowWatch watch = flow(step);
    FlowDiagram diagram = watch.diagram().orElseThrow();
    return diagram.boxes().size() > MOST_BOXES
        ? new Drawn(step, null, List.of())
        : new Drawn(step, diagram, watch.counts());
  }

  synchronized FlowWatch flow(int step) {
    FlowWatch watch = flows.get(step);
    if (watch == null) {
      throw ServerErrors.BAD_REQUEST.error(
          "only the last " + MOST_FLOWS + " flows of a script are kept.", "");
    }
    return watch;
  }
}
