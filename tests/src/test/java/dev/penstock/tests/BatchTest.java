package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Prepared changes: their parameters, and batches, whose rows may go in together. */
class BatchTest extends EitherRoute {
  @TempDir Path folder;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = open("mem");
    run(
        "CREATE TABLE t (id INT IDENTITY PRIMARY KEY, n BIGINT UNIQUE, value VARCHAR(30), at TIMESTAMP)");
  }

  @AfterEach
  void close() throws Exception {
    connection.close();
    awaitRelease();
    assertThat(Sql.openSpillFiles()).isEmpty();
  }

  private List<String> run(String sql) throws SQLException {
    return Sql.run(connection, sql);
  }

  private PreparedStatement batchOf(String sql, List<?> values) throws SQLException {
    PreparedStatement change = connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS);
    for (Object value : values) {
      for (int at = 1; at <= sql.chars().filter(each -> each == '?').count(); at++) {
        change.setObject(at, value);
      }
      change.addBatch();
    }
    return change;
  }

  private static List<Integer> upTo(int last) {
    return IntStream.rangeClosed(1, last).boxed().toList();
  }

  @Test
  void manyRowsKeepTheirOrderCountsAndKeys() throws SQLException {
    PreparedStatement insert = batchOf("INSERT INTO t (n, value) VALUES (?, ?)", upTo(2345));
    assertThat(insert.executeBatch()).hasSize(2345).containsOnly(1);
    assertThat(Sql.rows(insert.getGeneratedKeys()))
        .isEqualTo(upTo(2345).stream().map(String::valueOf).toList());
    assertThat(run("SELECT count(*) FROM t WHERE id = n AND value = CAST(n AS VARCHAR)"))
        .containsExactly("2345");
  }

  @Test
  void eachValueKeepsItsOwnType() throws SQLException {
    batchOf(
            "INSERT INTO t (n, value) VALUES (?, ?)",
            List.of(Long.MAX_VALUE, 2.0, "3", new BigDecimal("4.00")))
        .executeBatch();
    assertThat(run("SELECT n, value FROM t ORDER BY id"))
        .containsExactly(Long.MAX_VALUE + " | " + Long.MAX_VALUE, "2 | 2.0", "3 | 3", "4 | 4.00");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(n) VALUES (? + (SELECT count(*) FROM t) * 9)",
        "(n) VALUES (? * 10 - 9)",
        "(n) (VALUES (? * 10 - 9))",
        "(n) SELECT coalesce(max(n) + 10, ?) FROM t"
      })
  void eachEntrySeesThoseBeforeItHoweverItIsWritten(String rest) throws SQLException {
    assertThat(batchOf("INSERT INTO t " + rest, upTo(3)).executeBatch()).containsExactly(1, 1, 1);
    assertThat(run("SELECT n FROM t ORDER BY id")).containsExactly("1", "11", "21");
  }

  @ParameterizedTest
  @ValueSource(strings = {"7", "seven"})
  void badRowAmongManyIsNamedAndThoseBeforeItStandInATransaction(String bad) throws SQLException {
    List<Object> values = new ArrayList<>(upTo(1100));
    values.set(1009, bad);
    String sql = "INSERT INTO t (n) VALUES (?)";
    assertThatThrownBy(batchOf(sql, values)::executeBatch)
        .hasMessageContaining(bad)
        .hasMessageEndingWith("stopped at entry 1010, and was rolled back.");
    assertThat(run("SELECT count(*) FROM t")).containsExactly("0");
    connection.setAutoCommit(false);
    PreparedStatement insert = batchOf(sql, values);
    assertThat(failureOf(insert).getUpdateCounts()).hasSize(1009).containsOnly(1);
    assertThat(Sql.rows(insert.getGeneratedKeys())).isEqualTo(run("SELECT id FROM t ORDER BY n"));
    assertThat(run("SELECT count(*), max(n) FROM t")).containsExactly("1009 | 1009");
  }

  private static BatchUpdateException failureOf(Statement batch) {
    return catchThrowableOfType(BatchUpdateException.class, batch::executeBatch);
  }

  @ParameterizedTest
  @EnumSource
  void attachedTableGivesTheSameAnswers(Server server) throws SQLException {
    server.attachTo(connection, folder);
    run("CREATE TABLE dw.t (n BIGINT PRIMARY KEY)");
    String sql = "INSERT INTO dw.t VALUES (?)";
    assertThat(batchOf(sql, upTo(5)).executeBatch()).containsExactly(1, 1, 1, 1, 1);
    connection.setAutoCommit(false);
    BatchUpdateException failure = failureOf(batchOf(sql, List.of(6, 7, 3, 8)));
    assertThat(failure.getSQLState()).startsWith("23");
    assertThat(failure.getUpdateCounts()).containsExactly(1, 1);
    connection.rollback();
    assertThat(run("SELECT count(*) FROM dw.t")).containsExactly("5");
  }

  @Test
  void rowsThatATriggerMayHaveHeldBackHaveNoCount() throws SQLException {
    Server.POSTGRES.attachTo(connection, folder);
    run(
        """
    CREATE TABLE dw.t (n INT);
    CALL execute_sql('dw', 'CREATE FUNCTION odd() RETURNS trigger LANGUAGE plpgsql AS
      ''BEGIN IF NEW.n % 2 = 0 THEN RETURN NULL; END IF; RETURN NEW; END'';
      CREATE TRIGGER odd BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION odd()')
    """);
    assertThat(batchOf("INSERT INTO dw.t VALUES (?)", upTo(3)).executeBatch())
        .hasSize(3)
        .containsOnly(Statement.SUCCESS_NO_INFO);
    assertThat(run("SELECT n FROM dw.t ORDER BY n")).containsExactly("1", "3");
  }

  @Test
  void tableWithoutTransactionsGetsNoRowTwice() throws SQLException {
    Server.MARIADB.attachTo(connection, folder);
    run("CALL execute_sql('dw', 'CREATE TABLE t (n INT CHECK (n <> 3)) ENGINE = MyISAM')");
    assertThat(failureOf(batchOf("INSERT INTO dw.t VALUES (?)", upTo(4))).getMessage())
        .endsWith("What earlier entries did outside its transaction stands.");
    assertThat(run("SELECT n FROM dw.t ORDER BY n")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"COMMIT", "ROLLBACK", "BEGIN", "DELETE FROM t; DELETE FROM t"})
  void entryThatWouldMakeTheCountsUntrueIsRefused(String entry) throws SQLException {
    for (boolean autoCommit : List.of(true, false)) {
      connection.setAutoCommit(autoCommit);
      Statement batch = connection.createStatement();
      batch.addBatch("INSERT INTO t (n) VALUES (1)");
      batch.addBatch(entry);
      BatchUpdateException failure = failureOf(batch);
      assertThat(failure.getMessage()).contains("WRONG_CALL");
      assertThat(failure.getUpdateCounts()).hasSize(autoCommit ? 0 : 1);
      assertThat(run("SELECT n FROM t")).hasSize(autoCommit ? 0 : 1);
    }
  }

  @Test
  void failureSaysThatAFileOfAnEarlierEntryStands() throws SQLException {
    Statement batch = connection.createStatement();
    batch.addBatch("COPY (VALUES 1) TO '" + folder.resolve("x.csv") + "'");
    batch.addBatch("INSERT INTO t (n) VALUES (1), (1)");
    assertThat(failureOf(batch).getMessage()).endsWith("outside its transaction stands.");
    assertThat(folder.resolve("x.csv")).exists();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INSERT INTO t (at, n) VALUES (?, ?), (DEFAULT, 1.5 * ?)             | TIMESTAMP BIGINT DECIMAL
          INSERT INTO t VALUES (?, ?, ?)                                      | BIGINT VARCHAR TIMESTAMP
          INSERT INTO t (at, n) SELECT ?, n FROM t WHERE id > ?               | TIMESTAMP INTEGER
          UPDATE t SET at = ?, n = n + ? WHERE id = ?                         | TIMESTAMP BIGINT INTEGER
          DELETE FROM t WHERE at BETWEEN ? AND ? OR n IN (?, 1)               | TIMESTAMP TIMESTAMP BIGINT
          MERGE INTO t USING t AS s ON t.id = ? WHEN MATCHED AND s.at < ? THEN UPDATE SET n = ? | INTEGER TIMESTAMP BIGINT
          SELECT TOP (?) n FROM t WHERE at > ?                                | INTEGER TIMESTAMP
          INSERT INTO nowhere VALUES (?)                                      | VARCHAR
          """)
  void parametersHaveTheTypesOfWhatTheyMeet(String sql, String expected) throws SQLException {
    PreparedStatement prepared = connection.prepareStatement(sql);
    ParameterMetaData parameters = prepared.getParameterMetaData();
    List<String> types = new ArrayList<>();
    for (int at = 1; at <= parameters.getParameterCount(); at++) {
      types.add(parameters.getParameterTypeName(at));
    }
    assertThat(String.join(" ", types)).isEqualTo(expected);
    assertThat(prepared.getMetaData() != null).isEqualTo(sql.startsWith("SELECT"));
  }
}
