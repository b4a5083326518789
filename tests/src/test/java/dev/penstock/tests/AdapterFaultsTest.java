package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.api.Adapters;
import dev.penstock.api.BadRow;
import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Plugin;
import dev.penstock.api.Pushdown;
import dev.penstock.api.Rows;
import dev.penstock.api.Source;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An adapter that throws or misbehaves fails its statement, by name, and all is released. */
class AdapterFaultsTest {
  private static final AtomicInteger OPEN = new AtomicInteger();
  private static final Semaphore ASLEEP = new Semaphore(0);

  @TempDir Path workspace;
  private Connection connection;

  @Plugin(name = "rogue", doc = "Misbehaves as it is told.")
  record Rogue(String how) implements Source {
    Rogue {
      failIn("constructor", how);
    }

    private static void failIn(String step, String how) {
      if (step.equals(how)) {
        throw new AssertionError("boom");
      }
    }

    @Override
    public SplitReader bind(Binder binder) {
      failIn("bind", how);
      if (how.equals("no columns")) {
        return (split, out, task) -> {};
      }
      Column number = binder.output("n", Type.INTEGER.withNullable(false));
      Column text = binder.output(how.equals("twins") ? "N" : "s", Type.varchar(3));
      return how.equals("null") ? null : new Reader(how, number, text);
    }
  }

  private record Reader(String how, Column number, Column text) implements SplitReader {
    @Override
    public Pushdown accepts(Condition condition) {
      Rogue.failIn("accepts", how);
      return Pushdown.NO;
    }

    @Override
    public void acquire(Task task) {
      OPEN.incrementAndGet();
      Rogue.failIn("acquire", how);
    }

    @Override
    public List<Split> splits(Task task) {
      return how.equals("splits") ? null : List.of(Split.WHOLE);
    }

    @Override
    public void read(Split split, Rows out, Task task) throws Exception {
      for (int row = 1; row <= 5; row++) {
        try {
          out.set(number, row).endRow();
        } catch (RuntimeException e) {
          if (!how.equals("swallows")) {
            throw new IOException("wrapped", e);
          }
        }
      }
      switch (how) {
        case "recursion" -> read(split, task);
        case "own error" ->
            throw new ErrorCode("ROGUE_DOWN", "58000").error("the service is down.", "");
        case "range" -> out.set(number, 1L << 40).endRow();
        case "fraction" -> out.set(number, (Object) 1.5).endRow();
        case "not null" -> out.endRow();
        case "length" -> out.set(number, 1).set(text, "four").endRow();
        case "no endRow" -> out.set(number, 1);
        case "bytes" -> {
          Batch batch = out.batch();
          batch.vector(number).setLong(0, 1);
          batch.vector(text).setBytes(0, new byte[] {(byte) 0xe9}, 0, 1);
          out.emit(1);
        }
        case "half a row" -> {
          out.set(text, "old")
              .reject(new BadRow(ErrorCode.BAD_ARGUMENT.error("bad.", ""), "", 0, null, null));
          out.set(number, 6).endRow();
        }
        case "interrupts" -> {
          Thread.currentThread().interrupt();
          IntStream.range(0, 5000).forEach(row -> out.set(number, 0).endRow());
        }
        case "sleeps" -> {
          ASLEEP.release();
          Thread.sleep(600_000);
        }
        default -> Rogue.failIn("read", how);
      }
    }

    private void read(Split split, Task task) {
      read(split, task);
    }

    @Override
    public void release() {
      OPEN.decrementAndGet();
    }
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = DriverManager.getConnection("jdbc:penstock:mem;buffer_rows=2");
    connection.unwrap(Adapters.class).register(Rogue.class);
    Sql.run(connection, "CREATE TABLE t (n BIGINT, s VARCHAR)");
  }

  @AfterEach
  void nothingIsLeft() throws Exception {
    connection.close();
    assertThat(OPEN).hasValue(0);
    assertThat(Sql.engineThreads()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          constructor | rogue failed at AdapterFaultsTest.java line
          bind        | rogue failed at AdapterFaultsTest.java line
          accepts     | rogue failed at AdapterFaultsTest.java line
          acquire     | rogue failed at AdapterFaultsTest.java line
          read        | java.lang.AssertionError: boom
          recursion   | java.lang.StackOverflowError
          splits      | java.lang.NullPointerException
          own error   | ROGUE_DOWN: rogue: the service is down.
          null        | rogue returned null from bind
          no columns  | rogue declared no columns
          twins       | rogue declared the column N twice
          range       | rogue put 1099511627776 in column n, which is INTEGER
          fraction    | column n is INTEGER, which takes Long and not Double
          not null    | rogue put NULL in column n, which is INTEGER NOT NULL
          length      | rogue put text of 4 characters in column s, which is VARCHAR(3)
          bytes       | rogue put bytes that are not UTF-8 in column s
          no endRow   | rogue set values, and did not call endRow
          """)
  void faultFailsTheStatementByName(String how, String message) throws SQLException {
    assertThatThrownBy(
            () ->
                Sql.run(connection, "INSERT INTO t SELECT * FROM rogue('" + how + "') WHERE n > 1"))
        .hasMessageContainingAll("rogue", message);
    assertThat(Sql.run(connection, "SELECT count(*) FROM t")).containsExactly("0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"swallows", "wraps"})
  void whatHappensDownstreamCannotBeHidden(String how) throws SQLException {
    assertThatThrownBy(
            () ->
                Sql.run(
                    connection, "INSERT INTO t (n) SELECT 6 / (n - 3) FROM rogue('" + how + "')"))
        .hasMessageStartingWith("DIVISION_BY_ZERO");
    assertThat(Sql.run(connection, "SELECT count(*) FROM t")).containsExactly("0");
    assertThat(Sql.run(connection, "SELECT n FROM rogue('" + how + "') LIMIT 1"))
        .containsExactly("1");
  }

  @Test
  void rejectedRowLeavesNothingInTheNext() throws SQLException {
    assertThat(
            Sql.run(
                connection, "SELECT * FROM rogue('half a row', on_error => 'skip') WHERE n > 5"))
        .containsExactly("6 | NULL");
  }

  @Test
  void interruptsStayOutOfTheDatabase() throws Exception {
    try (Connection onDisk = Sql.open(workspace);
        Statement statement = onDisk.createStatement()) {
      onDisk.unwrap(Adapters.class).register(Rogue.class);
      statement.execute("CREATE TABLE t AS SELECT * FROM rogue('interrupts')");

      Future<?> cancelling =
          ForkJoinPool.commonPool()
              .submit(
                  () -> {
                    ASLEEP.acquire();
                    statement.cancel();
                    return null;
                  });
      assertThatThrownBy(() -> statement.execute("INSERT INTO t SELECT * FROM rogue('sleeps')"))
          .hasMessageStartingWith("CANCELLED");
      cancelling.get();
      assertThat(Sql.run(onDisk, "INSERT INTO t VALUES (1, 'a'); SELECT count(*) FROM t"))
          .containsExactly("5006");
    }
  }

  @Test
  void registrationHoldsForOneConnection() throws SQLException {
    assertThat(Sql.run(connection, "SELECT kind, origin FROM sys.components WHERE name = 'rogue'"))
        .containsExactly("source | registered");
    try (Connection other = Sql.inMemory()) {
      assertThatThrownBy(() -> Sql.run(other, "SELECT * FROM rogue('')"))
          .hasMessageContaining("no source");
      assertThatThrownBy(() -> other.unwrap(Adapters.class).register(String.class))
          .hasMessageContaining("is not an adapter");
    }
  }
}
