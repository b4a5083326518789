package dev.penstock.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Destination;
import dev.penstock.api.Loader;
import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Pushdown;
import dev.penstock.api.Rows;
import dev.penstock.api.Scan;
import dev.penstock.api.Source;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Step;
import dev.penstock.api.Task;
import dev.penstock.api.Transform;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.Threads;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fault is caught by the check that is meant for it, and a sound component by none. */
class FaultyComponentsTest {
  private static final List<Closeable> LEAKED = new CopyOnWriteArrayList<>();
  private static final AtomicLong CONNECTIONS = new AtomicLong();
  private static final List<String> SHELF = new CopyOnWriteArrayList<>();
  private static final Map<Object, AtomicLong> RUNS =
      Collections.synchronizedMap(new IdentityHashMap<>());

  @AfterEach
  void cleanUp() throws IOException {
    for (Closeable each : LEAKED) {
      each.close();
    }
    LEAKED.clear();
    SHELF.clear();
  }

  @Plugin(name = "numbers", doc = "", bookmarks = true)
  record Numbers(String fault) implements Source {
    @Override
    public SplitReader bind(Binder binder) {
      if (fault.equals("connects in bind")) {
        CONNECTIONS.incrementAndGet();
      }
      return new NumberReader(
          this,
          binder.output("n", Type.BIGINT),
          binder.output("twice", Type.BIGINT),
          binder.scan());
    }
  }

  private static final class NumberReader implements SplitReader {
    private final Numbers source;
    private final Column number;
    private final Column twice;
    private final Optional<Scan> scan;
    private List<String> prepared;
    private long next;

    NumberReader(Numbers source, Column number, Column twice, Optional<Scan> scan) {
      this.source = source;
      this.number = number;
      this.twice = twice;
      this.scan = scan;
    }

    private boolean has(String fault) {
      return source.fault().equals(fault);
    }

    @Override
    public void prepare(Task task) {
      prepared = new ArrayList<>();
    }

    @Override
    public Pushdown accepts(Condition condition) {
      return condition instanceof Condition.Compare compare && compare.column().equals("n")
          ? Pushdown.EXACT
          : Pushdown.NO;
    }

    @Override
    public List<Split> splits(Task task) {
      boolean done =
          task.bookmark().map(mark -> mark.startingWith("").containsKey("done")).orElse(false);
      task.bookmark()
          .filter(mark -> !has("forgets its bookmark"))
          .ifPresent(mark -> mark.put("done", ""));
      return done ? List.of() : List.of(new Split("", 0, 4), new Split("", 4, 9));
    }

    @Override
    public void read(Split split, Rows out, Task task) throws Exception {
      CountDownLatch closed = new CountDownLatch(1);
      Closeable resource = has("leaks a thread") ? closed::countDown : Selector.open();
      LEAKED.add(resource);
      if (has("leaks a thread")) {
        Threads.start("poller", () -> await(closed));
      }
      try {
        emit(split, out);
        resource.close();
      } finally {
        if (!source.fault().startsWith("leaks")) {
          resource.close();
        }
      }
    }

    private void emit(Split split, Rows out) {
      for (long place = split.start(); place < split.end(); place++) {
        long value = has("counts across splits") ? next++ : place;
        value +=
            has("keeps state in its record")
                ? RUNS.computeIfAbsent(source, key -> new AtomicLong()).getAndIncrement()
                : 0;
        try {
          if (isWanted(value)) {
            out.set(number, value)
                .set(twice, has("needs every column") && !number.isUsed() ? 0 : 2 * value)
                .endRow();
          }
        } catch (RuntimeException e) {
          if (!has("swallows")) {
            throw e;
          }
        }
      }
    }

    private boolean isWanted(long value) {
      return scan.orElseThrow().conditions().stream()
          .map(Condition.Compare.class::cast)
          .allMatch(
              compare ->
                  compare.operator().holds(Long.compare(value, (Long) compare.value()))
                      || (has("is not exact") && compare.value().equals(value)));
    }

    @Override
    public void release() {
      if (has("releases what it never made")) {
        prepared.clear();
      }
    }
  }

  private static void await(CountDownLatch latch) {
    while (latch.getCount() > 0) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  @Plugin(name = "doubled", doc = "")
  record Doubled(String fault) implements Transform {
    @Override
    public Step bind(Binder binder) {
      Column from = binder.input("n", Type.BIGINT);
      Column to = binder.output("twice", Type.BIGINT);
      AtomicLong seen = new AtomicLong();
      return (batch, task) -> {
        Vector values = batch.vector(from);
        for (int row = 0; row < batch.size(); row++) {
          if (!values.isNull(row) || fault.endsWith("NULL")) {
            long value =
                fault.equals("crashes on NULL") ? (Long) values.get(row) : values.getLong(row);
            long error =
                fault.equals("numbers by buffer")
                    ? row
                    : fault.equals("is not row-wise") ? seen.getAndIncrement() : 0;
            batch.vector(to).setLong(row, 2 * value + error);
          }
        }
      };
    }

    @Override
    public boolean isRowWise() {
      return true;
    }
  }

  @Plugin(name = "shelf", doc = "")
  record Shelf(String fault) implements Destination {
    @Override
    public Loader bind(Binder binder) {
      Column number = binder.input("n");
      List<Supplier<Object>> pending = new ArrayList<>();
      return new Loader() {
        @Override
        public void write(Batch batch, Task task) {
          for (int row = 0; row < batch.size(); row++) {
            int at = row;
            Object value = batch.vector(number).get(row);
            pending.add(
                fault.equals("keeps the buffer")
                    ? () -> batch.vector(number).get(at)
                    : () -> value);
          }
        }

        @Override
        public void finish(Task task) {
          if (fault.equals("needs a row")) {
            pending.get(0);
          } else if (fault.equals("shows rows early")) {
            commit();
          }
        }

        @Override
        public void commit() {
          pending.forEach(value -> SHELF.add(String.valueOf(value.get())));
          pending.clear();
        }
      };
    }
  }

  @Plugin(name = "spin", doc = "")
  record Spin(boolean heeds) implements Procedure {
    @Override
    public void call(Task task) {
      CountDownLatch stopped = new CountDownLatch(1);
      LEAKED.add(stopped::countDown);
      if (heeds) {
        task.onCancel(stopped::countDown);
      }
      await(stopped);
    }
  }

  private static Example example(String kind, String fault) {
    Input numbers = new Input().column("n", Type.BIGINT).row(1).row(2).row(3).row(4).row(5);
    Callable<List<String>> take =
        () -> {
          List<String> shown = List.copyOf(SHELF);
          SHELF.clear();
          return shown;
        };
    return switch (kind) {
      case "source" -> Example.of(Numbers.class).with("fault", fault).holding(CONNECTIONS::get);
      case "transform" -> Example.of(Doubled.class).with("fault", fault).input(numbers);
      case "destination" ->
          Example.of(Shelf.class)
              .with("fault", fault)
              .input(numbers)
              .writes(take)
              .gives("1", "2", "3", "4", "5");
      default ->
          Example.of(Spin.class)
              .with("heeds", fault.isEmpty())
              .waits()
              .within(Duration.ofMillis(fault.isEmpty() ? 20_000 : 200));
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"source", "transform", "destination", "procedure"})
  void soundComponentPasses(String kind) {
    assertThat(Checks.of(example(kind, ""))).isNotEmpty().allSatisfy((name, check) -> check.run());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          source      | connects in bind            | life cycle            | only bound
          source      | releases what it never made | life cycle            | throws while it cleans up
          source      | keeps state in its record   | life cycle            | for a second run
          source      | leaks a file                | release after failure | more open files
          source      | leaks a thread              | cancellation          | more threads
          source      | counts across splits        | splits                | read apart
          source      | needs every column          | push-down             | when only twice is used
          source      | is not exact                | push-down             | pushed down as EXACT
          source      | swallows                    | early stop            | and goes on
          source      | forgets its bookmark        | bookmark              | expected 0 rows
          transform   | numbers by buffer           | buffer sizes          | buffers of 1 rows
          transform   | is not row-wise             | row by row            | each row by itself
          transform   | crashes on NULL             | nulls                 | NullPointerException
          transform   | reads under NULL            | nulls                 | isNull
          destination | keeps the buffer            | result                | and got  [null, null
          destination | needs a row                 | no rows               | IndexOutOfBounds
          destination | shows rows early            | release after failure | never commits
          procedure   | ignores it                  | cancellation          | of being cancelled
          """)
  void faultIsCaught(String kind, String fault, String check, String message) {
    assumeTrue(
        File.separatorChar == '/' || !fault.equals("leaks a file"),
        "Windows does not count open files");
    assertThatThrownBy(Checks.of(example(kind, fault)).get(check)::run)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(message);
  }

  @Test
  void wrongExpectationIsCaught() {
    for (Example wrong :
        List.of(
            example("transform", "").gives("1 | 3"),
            example("transform", "").failsWith("BAD_CAST"),
            example("source", "").with("falut", 1))) {
      assertThatThrownBy(Checks.of(wrong).get("result")::run).isInstanceOf(AssertionError.class);
    }
  }

  @Test
  void orderOfRowsCountsUnlessTheExampleSaysOtherwise() {
    Example reversed = example("destination", "").gives("5", "4", "3", "2", "1");
    assertThatThrownBy(Checks.of(reversed).get("result")::run)
        .hasMessageContaining("From row 1 on");
    assertThatCode(Checks.of(reversed.inAnyOrder()).get("result")::run).doesNotThrowAnyException();
  }
}
