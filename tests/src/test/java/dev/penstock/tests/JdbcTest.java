package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JdbcTest extends EitherRoute {
  private static final String ENDLESS = "numbers(1000000000000000, per_split => 100000000000000)";

  private Connection connection;
  private Statement statement;

  @BeforeEach
  void connect() throws SQLException {
    connection = open("mem");
    statement = connection.createStatement();
  }

  @AfterEach
  void leavesNoThreadBehind() throws Exception {
    connection.close();
    assertThat(Sql.engineThreads()).isEmpty();
  }

  @Test
  void reportsUpdateCountsAndResultsAsJdbcSays() throws SQLException {
    assertThat(statement.executeUpdate("CREATE TABLE t (n BIGINT)")).isZero();
    assertThat(statement.executeUpdate("INSERT INTO t SELECT n FROM numbers(25)")).isEqualTo(25);
    assertThat(statement.execute("CREATE TABLE u AS SELECT * FROM t WHERE n > 20")).isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(5);
    assertThat(statement.execute("SELECT count(*) FROM u;")).isTrue();
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
    ResultSet result = statement.getResultSet();
    assertThat(Sql.rows(result)).containsExactly("5");
    assertThat(statement.getMoreResults()).isFalse();
    assertThat(result.isClosed()).isTrue();
  }

  @Test
  void wrongKindOfExecuteRunsNothing() throws SQLException {
    assertThatThrownBy(() -> statement.executeQuery("CREATE TABLE t (n INT)"))
        .hasMessageContaining("gives no rows");
    assertThatThrownBy(() -> statement.executeUpdate("SELECT 1"))
        .hasMessageContaining("gives rows");
    assertThat(Sql.run(connection, "SHOW TABLES")).isEmpty();
  }

  @Test
  void streamsAResultThatHasNoEnd() throws SQLException {
    try (ResultSet result = statement.executeQuery("SELECT n FROM " + ENDLESS)) {
      for (long expected = 1; expected <= 100_000; expected++) {
        assertThat(result.next() ? result.getLong(1) : 0).isEqualTo(expected);
      }
    }
  }

  @Test
  void maxRowsStopsTheFlow() throws SQLException {
    try (PreparedStatement query = connection.prepareStatement("SELECT n FROM " + ENDLESS)) {
      query.setMaxRows(3);
      assertThat(Sql.rows(query.executeQuery())).containsExactly("1", "2", "3");
    }
  }

  @Test
  void cancelUndoesALoadAndTheStatementStaysUsable() throws Exception {
    statement.execute("CREATE TABLE t (n BIGINT)");
    FutureTask<Integer> load =
        new FutureTask<>(
            () ->
                statement.executeUpdate(
                    "INSERT INTO t SELECT n FROM " + ENDLESS + " WHERE n < 5000"));
    new Thread(load).start();
    while (!load.isDone()) {
      Thread.sleep(200);
      statement.cancel();
    }
    assertThatThrownBy(load::get).hasMessageContaining("CANCELLED");
    assertThat(Sql.rows(statement.executeQuery("SELECT count(*) FROM t"))).containsExactly("0");
  }

  @Test
  void timeOutStopsAnAggregate() throws SQLException {
    statement.setQueryTimeout(1);
    assertThatThrownBy(() -> statement.executeQuery("SELECT count(*) FROM " + ENDLESS))
        .isInstanceOf(SQLTimeoutException.class);
    assertThat(Sql.rows(statement.executeQuery("VALUES 1"))).containsExactly("1");
  }

  @Test
  void closingTheConnectionStopsAnOpenResult() throws SQLException {
    ResultSet result = statement.executeQuery("SELECT n FROM " + ENDLESS);
    connection.close();
    assertThat(result.isClosed()).isTrue();
    assertThat(statement.isClosed()).isTrue();
  }

  @Test
  void parametersAreValuesWhereverAConstantCanStand() throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement("SELECT n, ? FROM numbers(?) WHERE n >= ? LIMIT ?")) {
      query.setString(1, "'); DROP TABLE t; --");
      query.setInt(2, 10);
      query.setDouble(3, 1.5);
      query.setLong(4, 2);
      assertThat(Sql.rows(query.executeQuery()))
          .containsExactly("2 | '); DROP TABLE t; --", "3 | '); DROP TABLE t; --");
      query.setNull(1, Types.VARCHAR);
      query.setString(3, "10");
      assertThat(Sql.rows(query.executeQuery())).containsExactly("10 | NULL");
      query.clearParameters();
      assertThatThrownBy(query::executeQuery).hasMessageContaining("parameter 1 has no value");
    }
  }

  @Test
  void valuesSurviveATableWhateverTheZone() throws SQLException {
    statement.execute(
        "CREATE TABLE t (a BOOLEAN, b INT, c BIGINT, d DECIMAL(38,2), e REAL, f DOUBLE, g VARCHAR, h VARBINARY, i DATE, j TIME, k TIMESTAMP)");
    // 02:30 on this day does not exist in New York, where the tests run.
    List<Object> values =
        List.of(
            true,
            -7,
            Long.MIN_VALUE,
            new BigDecimal("123456789012345678901234567890.12"),
            0.1f,
            0.1,
            "a😀\n€",
            new byte[] {0, -1},
            LocalDate.of(1, 1, 1),
            LocalTime.of(23, 59, 59, 999_999_000),
            LocalDateTime.of(2024, 3, 10, 2, 30, 0, 123_456_000));
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")) {
      for (int column = 0; column < values.size(); column++) {
        insert.setObject(column + 1, values.get(column));
      }
      assertThat(insert.executeUpdate()).isEqualTo(1);
    }
    ResultSet result = statement.executeQuery("SELECT * FROM t");
    assertThat(result.next()).isTrue();
    for (int column = 0; column < values.size(); column++) {
      assertThat((Object) result.getObject(column + 1, values.get(column).getClass()))
          .isEqualTo(values.get(column));
      assertThat(result.getObject(column + 1).getClass().getName())
          .isEqualTo(result.getMetaData().getColumnClassName(column + 1));
    }
    assertThat(result.getString("k")).isEqualTo("2024-03-10 02:30:00.123456");
    assertThat(result.getDate("i")).isEqualTo(Date.valueOf("0001-01-01"));
    Calendar utc = Calendar.getInstance(TimeZone.getTimeZone("UTC"));
    assertThat(result.getTimestamp("k", utc).toInstant()).isEqualTo("2024-03-10T02:30:00.123456Z");
  }

  @Test
  void oldTimestampParametersKeepMicroseconds() throws SQLException {
    try (PreparedStatement query = connection.prepareStatement("SELECT ?")) {
      query.setTimestamp(1, Timestamp.valueOf("2024-07-01 10:00:00.123456"));
      assertThat(Sql.rows(query.executeQuery())).containsExactly("2024-07-01 10:00:00.123456");
    }
  }

  @Test
  void getterRefusesAValueThatDoesNotFit() throws SQLException {
    ResultSet result =
        statement.executeQuery(
            "SELECT 3000000000 AS big, '12' AS digits, CAST(NULL AS INT) AS nothing");
    assertThatThrownBy(() -> result.getInt(1)).hasMessageContaining("not on a row");
    result.next();
    assertThatThrownBy(() -> result.getInt("big"))
        .isInstanceOf(SQLDataException.class)
        .hasMessageContaining("column big");
    assertThat(result.getInt("DIGITS")).isEqualTo(12);
    assertThat(result.wasNull()).isFalse();
    assertThat(result.getInt("nothing")).isZero();
    assertThat(result.wasNull()).isTrue();
  }

  @Test
  void describesAQueryBeforeItRuns() throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement("SELECT label AS name, n * 1.5 FROM numbers(3) WHERE n > ?")) {
      ResultSetMetaData columns = query.getMetaData();
      assertThat(
              List.of(
                  columns.getColumnName(1),
                  columns.getColumnLabel(2),
                  columns.getColumnTypeName(2)))
          .containsExactly("name", "n * 1.5", "DECIMAL");
      assertThat(query.getParameterMetaData().getParameterType(1)).isEqualTo(Types.BIGINT);
    }
  }

  @Test
  void batchLandsWholeOrNotAtAll() throws SQLException {
    statement.execute("CREATE TABLE t (n INT PRIMARY KEY)");
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
      for (int value : new int[] {1, 2}) {
        insert.setInt(1, value);
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).containsExactly(1, 1);
      for (int value : new int[] {3, 1}) {
        insert.setInt(1, value);
        insert.addBatch();
      }
      assertThatThrownBy(insert::executeBatch)
          .isInstanceOf(BatchUpdateException.class)
          .hasMessageContaining("n = 1");
    }
    assertThat(Sql.run(connection, "SELECT n FROM t")).containsExactly("1", "2");
  }

  @Test
  void errorsCarryTheirSqlState() {
    assertThatThrownBy(() -> statement.execute("SELECT nope"))
        .isInstanceOfSatisfying(
            SQLSyntaxErrorException.class, e -> assertThat(e.getSQLState()).isEqualTo("42703"));
    assertThatThrownBy(() -> statement.execute("SELECT 1 / 0"))
        .isInstanceOfSatisfying(
            SQLDataException.class, e -> assertThat(e.getSQLState()).isEqualTo("22012"));
  }

  @Test
  void manualCommitKeepsOrUndoes() throws SQLException {
    connection.setAutoCommit(false);
    statement.execute("CREATE TABLE t AS SELECT n FROM numbers(3)");
    connection.commit();
    statement.execute("INSERT INTO t VALUES (4); CREATE TABLE u (n INT)");
    connection.rollback();
    assertThat(Sql.run(connection, "SELECT max(n) FROM t")).containsExactly("3");
    assertThat(Sql.run(connection, "SHOW TABLES")).containsExactly("t | table");
  }

  @Test
  void resultStaysReadableAcrossWritesAndCommits() throws SQLException {
    connection.setAutoCommit(false);
    statement.execute(
        "CREATE TABLE t AS SELECT n, repeat('x', 200) AS filler FROM numbers(60000, 60000)");
    ResultSet result = connection.createStatement().executeQuery("SELECT * FROM t");
    statement.execute("INSERT INTO t (n) VALUES (0)");
    connection.commit();
    assertThat(Sql.rows(result)).hasSize(60000);
  }

  @Test
  void readOnlyIsEnforced() throws SQLException {
    statement.execute("CREATE TABLE t (n INT)");
    connection.setReadOnly(true);
    for (String write :
        List.of(
            "INSERT INTO t VALUES (1)",
            "EXPLAIN ANALYZE INSERT INTO t VALUES (1)",
            "DROP TABLE t",
            "CREATE VIEW v AS SELECT 1",
            "CALL warn('x')")) {
      assertThatThrownBy(() -> statement.execute(write)).hasMessageStartingWith("READ_ONLY");
    }
    assertThat(Sql.run(connection, "SELECT count(*) FROM t")).containsExactly("0");
  }

  @Test
  void missingSqlAndBrokenTextAreRefused() throws SQLException {
    assertThatThrownBy(() -> statement.execute(null)).hasMessageContaining("the SQL is null");
    assertThatThrownBy(() -> connection.prepareStatement(null))
        .hasMessageContaining("the SQL is null");
    String whole = "a" + Character.toString(0x1F600);
    String cut = whole.substring(0, 2);
    assertThatThrownBy(() -> statement.execute("SELECT '" + cut + "'"))
        .hasMessageContaining("U+D83D, at index 9");
    try (PreparedStatement echo = connection.prepareStatement("SELECT ?")) {
      assertThatThrownBy(() -> echo.setString(1, cut)).hasMessageContaining("U+D83D, at index 1");
      echo.setString(1, whole);
      assertThat(Sql.rows(echo.executeQuery())).containsExactly(whole);
    }
  }

  @Test
  void eachMemoryWorkspaceIsPrivate() throws SQLException {
    statement.execute("CREATE TABLE t (n INT)");
    try (Connection other = open("mem")) {
      assertThat(Sql.run(other, "SHOW TABLES")).isEmpty();
    }
  }

  @Test
  void wrongUrlOptionIsNamed() {
    assertThatThrownBy(
            () -> DriverManager.getConnection(url("mem").replaceFirst(";|$", ";thraeds=2;")))
        .hasMessageContaining(
            route == Route.EMBEDDED ? "Did you mean threads?" : "has no option thraeds");
    assertThatThrownBy(() -> open("mem;memory=lots")).hasMessageContaining("512m");
  }
}
