package dev.penstock.engine.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Destination;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Lifecycle;
import dev.penstock.api.Loader;
import dev.penstock.api.Rows;
import dev.penstock.api.Source;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Status;
import dev.penstock.api.Task;
import dev.penstock.api.Transform;
import dev.penstock.api.Type;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.function.Choices;
import dev.penstock.engine.relational.Filter;
import dev.penstock.engine.relational.Limit;
import dev.penstock.engine.relational.UnionAll;
import dev.penstock.engine.sort.Sort;
import dev.penstock.engine.sort.SortKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What SQL cannot show: the order of the life cycle, and flows that fork. */
@Timeout(60)
class FlowRunTest {
  private static final ErrorCode TEST = new ErrorCode("TEST", "22000");
  private static final EngineOptions OPTIONS = new EngineOptions(3, 16, new MemoryBudget(1 << 20));

  private final List<String> events = Collections.synchronizedList(new ArrayList<>());
  private final FlowBuilder flow = new FlowBuilder();
  private String failingEvent = "";

  private void record(String event) {
    events.add(event);
    if (event.equals(failingEvent)) {
      throw new IllegalStateException("failing at " + event);
    }
  }

  private class Recording implements Lifecycle {
    final String name;

    Recording(String name) {
      this.name = name;
    }

    @Override
    public void acquire(Task task) {
      record(name + " acquire");
    }

    @Override
    public void prepare(Task task) {
      record(name + " prepare");
    }

    @Override
    public void release() {
      record(name + " release");
    }
  }

  private final class Counter extends Recording implements SplitReader {
    private final Column column;
    private final int splits;
    private final int rowsEach;

    Counter(Column column, int splits, int rowsEach) {
      super("source");
      this.column = column;
      this.splits = splits;
      this.rowsEach = rowsEach;
    }

    @Override
    public List<Split> splits(Task task) {
      return LongStream.range(0, splits)
          .mapToObj(split -> new Split("", split * rowsEach, (split + 1) * rowsEach))
          .toList();
    }

    @Override
    public void read(Split split, Rows out, Task task) {
      record("source read");
      LongStream.range(split.start(), split.end())
          .forEach(value -> out.set(column, value).endRow());
    }
  }

  private final class Collector extends Recording implements Loader {
    final List<Long> values = new ArrayList<>();
    Column column;

    Collector(String name) {
      super(name);
    }

    @Override
    public void write(Batch batch, Task task) {
      record(name + " write");
      IntStream.range(0, batch.size())
          .forEach(row -> values.add(batch.vector(column).getLong(row)));
    }

    @Override
    public void finish(Task task) {
      record(name + " finish");
    }

    @Override
    public void commit() {
      record(name + " commit");
    }

    @Override
    public void abort() {
      record(name + " abort");
    }
  }

  private FlowPath source(Source source) {
    return flow.source(
        new Configured("source", "", source),
        List.of(new Column(Column.UNUSED, "n", Type.BIGINT)),
        List.of());
  }

  private FlowPath count(int splits, int rowsEach) {
    return source(binder -> new Counter(binder.output("n", Type.BIGINT), splits, rowsEach));
  }

  private Collector collect(String name, FlowPath path) {
    Collector collector = new Collector(name);
    collector.column = path.columns().get(0);
    flow.add(new Configured(name, "", (Destination) binder -> collector), List.of(path));
    return collector;
  }

  private void run() {
    new FlowRun(flow.build(), OPTIONS, new Activity()).run();
  }

  private static List<Long> upTo(long end) {
    return LongStream.range(0, end).boxed().toList();
  }

  @Test
  void lifeCycleGoesPhaseByPhase() {
    collect("sink", count(1, 2));
    run();
    assertThat(events)
        .containsExactly(
            "source acquire",
            "sink acquire",
            "source prepare",
            "sink prepare",
            "source read",
            "sink write",
            "sink finish",
            "sink commit",
            "source release",
            "sink release");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sink acquire",
        "source prepare",
        "sink prepare",
        "source read",
        "sink write",
        "sink finish"
      })
  void failureAnywhereAbortsAndReleases(String event) {
    failingEvent = event;
    collect("sink", count(1, 2));
    assertThatThrownBy(this::run)
        .hasMessageContaining(event.split(" ")[0] + " failed")
        .hasMessageContaining("failing at " + event);
    assertThat(events)
        .endsWith("sink abort", "source release", "sink release")
        .doesNotContain("sink commit");
  }

  @Test
  void failedCommitIsNotFollowedByItsAbort() {
    failingEvent = "first commit";
    FlowPath rows = count(1, 2);
    collect("first", rows);
    collect("second", rows);
    assertThatThrownBy(this::run).hasMessageContaining("first commit");
    assertThat(events).contains("second abort").doesNotContain("first abort", "second commit");
  }

  @Test
  void everyThreadsCopyIsReleased() {
    failingEvent = "sink write";
    collect("sink", count(50, 100));
    assertThatThrownBy(this::run).hasMessageContaining("sink write");
    assertThat(Collections.frequency(events, "source release"))
        .isEqualTo(Collections.frequency(events, "source acquire"))
        .isEqualTo(OPTIONS.threads());
  }

  @Test
  void worstStatusWinsAndNothingRuns() {
    List<Source> worsening =
        List.of(
            binder -> new Counter(binder.output("n", Type.VARCHAR), 1, 1),
            binder -> {
              binder.report(Status.BROKEN, TEST.error("broken.", ""));
              return new Counter(binder.output("n", Type.BIGINT), 1, 1);
            },
            binder -> {
              throw new IOException("unreadable");
            });
    List<String> messages =
        List.of("column n of source was BIGINT and is now VARCHAR", "broken.", "unreadable");
    collect("sink", count(1, 1));
    for (int status = 0; status < worsening.size(); status++) {
      FlowPath path = source(worsening.get(status));
      collect("sink", path);
      assertThat(Binding.of(flow.build().nodes().get(path.node())).validation().status())
          .isEqualTo(Status.values()[status + 1]);
      assertThatThrownBy(this::run).hasMessageContaining(messages.get(status));
    }
    assertThat(events).isEmpty();
  }

  @Test
  void synchronousStepsShareTheSourcesBuffer() {
    Set<Batch> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    FlowPath path = count(1, 1000);
    for (int step = 0; step < 5; step++) {
      path =
          flow.add(
              new Configured("step", "", (Transform) binder -> (batch, task) -> seen.add(batch)),
              List.of(path));
    }
    collect("sink", path);
    run();
    assertThat(seen).hasSize(1);
  }

  @Test
  void eachDestinationOfAForkGetsItsOwnRowsInOrder() {
    FlowPath rows = count(40, 50);
    Expression small =
        Choices.compare(
            new Reference(rows.columns().get(0)), Condition.Operator.LESS, Constant.of(700));
    Collector filtered = collect("filtered", flow.add(new Filter(List.of(small)), rows));
    Collector limited = collect("limited", flow.add(new Limit(0, 5), rows));
    Collector all = collect("all", rows);
    run();
    assertThat(filtered.values).isEqualTo(upTo(700));
    assertThat(limited.values).isEqualTo(upTo(5));
    assertThat(all.values).isEqualTo(upTo(2000));
    assertThat(Collections.frequency(events, "source read")).isEqualTo(40);
  }

  @Test
  void forkThatRejoinsCannotDeadlock() {
    FlowPath rows = count(20, 50_000);
    FlowPath sorted =
        flow.add(new Sort(List.of(new SortKey(rows.columns().get(0), false, true))), rows);
    Collector both = collect("both", flow.add(new UnionAll(2), sorted, rows));
    run();
    assertThat(
            both.values.equals(
                Stream.concat(upTo(1_000_000).stream(), upTo(1_000_000).stream()).toList()))
        .isTrue();
    assertThat(OPTIONS.memory().used()).isZero();
  }

  @Test
  void sourceWaitsForAReaderThatHasStopped() throws InterruptedException {
    Activity activity = new Activity();
    try (ResultStream result = new ResultStream(flow, count(100_000, 1000), OPTIONS, activity)) {
      result.awaitRows();
      long before = -1;
      while (activity.progress().rows() != before) {
        before = activity.progress().rows();
        Thread.sleep(200);
      }
      assertThat(before).isLessThan(2_000_000);
    }
    assertThat(events).endsWith("source release");
  }
}
