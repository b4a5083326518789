package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The calls that tools make around their queries. */
class JdbcCallsTest extends EitherRoute {
  private static final String ENDLESS = "numbers(1000000000000000, per_split => 100000000000000)";

  private Connection connection;
  private Statement statement;

  @BeforeEach
  void connect() throws SQLException {
    connection = open("mem;buffer_rows=3");
    statement = connection.createStatement();
  }

  @AfterEach
  void leavesNoThreadBehind() throws Exception {
    connection.close();
    assertThat(Sql.engineThreads()).isEmpty();
  }

  @Test
  void knowsItsPlaceAcrossBuffers() throws SQLException {
    statement.setMaxRows(7);
    ResultSet result = statement.executeQuery("SELECT n, 'v' || n, nullif(n, 3) FROM " + ENDLESS);
    assertThat(result.isBeforeFirst()).isTrue();
    assertThat(result.isLast()).isFalse();
    for (int row = 1; row <= 7; row++) {
      assertThat(result.next()).isTrue();
      assertThat(
              List.of(
                  result.isBeforeFirst(),
                  result.isFirst(),
                  result.isLast(),
                  result.isLast(),
                  result.isAfterLast()))
          .containsExactly(false, row == 1, row == 7, row == 7, false);
      assertThat(result.getRow()).isEqualTo(row);
      assertThat(result.getString(2)).isEqualTo("v" + row);
      assertThat(result.getObject(3)).isEqualTo(row == 3 ? null : (Object) (long) row);
    }
    assertThat(result.next()).isFalse();
    assertThat(List.of(result.isBeforeFirst(), result.isLast(), result.isAfterLast()))
        .containsExactly(false, false, true);
    assertThat(result.getRow()).isZero();

    ResultSet empty = statement.executeQuery("SELECT n FROM numbers(3) WHERE 1 = 0");
    assertThat(List.of(empty.isBeforeFirst(), empty.next(), empty.isAfterLast()))
        .containsOnly(false);
  }

  @Test
  void requestsThatCannotBeMetAreLoweredWithAWarning() throws SQLException {
    Statement scrolling =
        connection.createStatement(ResultSet.TYPE_SCROLL_SENSITIVE, ResultSet.CONCUR_UPDATABLE);
    assertThat((Throwable) connection.getWarnings()).hasMessageContaining("no later changes");
    ResultSet result = scrolling.executeQuery("VALUES 1");
    assertThat(result.getType()).isEqualTo(ResultSet.TYPE_SCROLL_INSENSITIVE);
    assertThat(result.getConcurrency()).isEqualTo(ResultSet.CONCUR_READ_ONLY);
    connection.clearWarnings();
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    connection.setHoldability(ResultSet.CLOSE_CURSORS_AT_COMMIT);
    assertThat((Throwable) connection.getWarnings()).hasMessageContaining("READ COMMITTED");
    assertThat((Throwable) connection.getWarnings().getNextWarning())
        .hasMessageContaining("stay open");
    assertThat(connection.getHoldability()).isEqualTo(ResultSet.HOLD_CURSORS_OVER_COMMIT);
  }

  @Test
  void settingsAreKeptOrRefused() throws SQLException {
    connection.setClientInfo("ApplicationName", "a tool");
    connection.setNetworkTimeout(Runnable::run, 5000);
    connection.setTypeMap(connection.getTypeMap());
    connection.setSchema("MAIN");
    assertThat(connection.getClientInfo("ApplicationName")).isEqualTo("a tool");
    assertThat(connection.getNetworkTimeout()).isEqualTo(5000);
    assertThatThrownBy(() -> connection.setSchema("other")).hasMessageContaining("UNKNOWN_SCHEMA");
    assertThat(connection.getSchema()).isEqualTo("main");
    statement.setQueryTimeout(Integer.MAX_VALUE);
    statement.setFetchSize(2);
    statement.setEscapeProcessing(false);
    ResultSet result =
        statement.executeQuery(connection.nativeSQL("SELECT n FROM numbers(9) {limit 5}"));
    assertThat(result.getFetchSize()).isEqualTo(2);
    assertThat(Sql.rows(result)).hasSize(5);
    assertThat(statement.getQueryTimeout()).isEqualTo(Integer.MAX_VALUE);
  }

  @Test
  void maximumFieldSizeCutsTextAndBytesAndNothingElse() throws SQLException {
    String sql =
        "SELECT 'abcdef', 'añ€', 'a😀', 'ab', CAST(NULL AS VARCHAR), 1234567, x'0102030405' FROM numbers(7)";
    statement.setMaxFieldSize(4);
    assertThat(statement.getMaxFieldSize()).isEqualTo(4);
    ResultSet cut = statement.executeQuery(sql);
    for (int row = 0; row < 7; row++) {
      assertThat(cut.next()).isTrue();
      assertThat(
              List.of(
                  cut.getObject(1),
                  cut.getString(2),
                  cut.getString(3),
                  cut.getString(4),
                  cut.getString(6)))
          .containsExactly("abcd", "añ", "a", "ab", "1234567");
      assertThat(cut.getString(5)).isNull();
      assertThat(cut.getBytes(7)).containsExactly(1, 2, 3, 4);
    }
    statement.setMaxFieldSize(0);
    assertThat(Sql.rows(statement.executeQuery("VALUES 'abcdef'"))).containsExactly("abcdef");
  }

  @Test
  void textAndBytesCanBeReadAsLargeObjects() throws SQLException {
    ResultSet row = statement.executeQuery("SELECT 'añb', x'0102', CAST(NULL AS VARCHAR)");
    row.next();
    assertThat(row.getClob(1).getSubString(2, 2)).isEqualTo("ñb");
    assertThat(row.getObject(2, Blob.class).getBytes(1, 2)).containsExactly(1, 2);
    assertThat(row.getClob(3)).isNull();
  }

  @Test
  void interruptedThreadStillFindsItsConnectionValid() throws SQLException {
    Thread.currentThread().interrupt();
    boolean valid = connection.isValid(30);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(valid).isTrue();
  }

  @Test
  void callsAProcedureAndKeepsItsWarning() throws SQLException {
    try (CallableStatement call = connection.prepareCall("{call warn(?)}")) {
      call.setString(1, "mind the gap");
      assertThat(call.execute()).isFalse();
      assertThat((Throwable) call.getWarnings()).hasMessageContaining("mind the gap");
      call.clearWarnings();
      assertThat((Throwable) call.getWarnings()).isNull();
      assertThatThrownBy(() -> call.registerOutParameter(1, Types.INTEGER))
          .isInstanceOf(SQLFeatureNotSupportedException.class);
    }
  }

  @Test
  void parametersInEscapesKeepTheirOrder() throws SQLException {
    PreparedStatement query =
        connection.prepareStatement("SELECT {fn locate(?, ?)} FROM numbers(5) {limit ?}");
    query.setString(1, "c");
    query.setString(2, "abc");
    query.setInt(3, 2);
    assertThat(Sql.rows(query.executeQuery())).containsExactly("3", "3");
    assertThatThrownBy(() -> connection.prepareStatement("SELECT {fn insert('abc', ?, 1, ?)}"))
        .hasMessageContaining("overlay");
    assertThatThrownBy(() -> query.executeQuery("VALUES 1"))
        .hasMessageContaining("takes no other SQL");
  }

  @Test
  void batchGivesOneCountForEachEntry() throws SQLException {
    statement.addBatch("CREATE TABLE t (n INT PRIMARY KEY)");
    statement.addBatch("INSERT INTO t VALUES (1), (2)");
    statement.addBatch("DELETE FROM t WHERE n = 1");
    assertThat(statement.executeBatch()).containsExactly(0, 2, 1);
    assertThat(statement.executeBatch()).isEmpty();
    assertThatThrownBy(() -> statement.execute("INSERT INTO t VALUES (2)"))
        .isInstanceOf(SQLIntegrityConstraintViolationException.class);
  }

  @Test
  void closingAnEarlierResultLeavesTheStatementOpen() throws SQLException {
    statement.closeOnCompletion();
    ResultSet earlier = statement.executeQuery("VALUES 1");
    ResultSet later = statement.executeQuery("VALUES 2");
    earlier.close();
    assertThat(Sql.rows(later)).containsExactly("2");
    later.close();
    assertThat(statement.isClosed()).isTrue();
  }

  @Test
  void timeOutCoversEveryStatementOfACall() throws SQLException {
    statement.setQueryTimeout(1);
    assertThatThrownBy(() -> statement.execute("SELECT n FROM " + ENDLESS + "; VALUES 1"))
        .isInstanceOf(SQLTimeoutException.class);
  }

  @Test
  void cancelEndsAResultThatIsBeingRead() throws SQLException {
    ResultSet result = statement.executeQuery("SELECT n FROM " + ENDLESS);
    statement.cancel();
    assertThatThrownBy(() -> Sql.rows(result)).hasMessageStartingWith("CANCELLED");
    assertThat(Sql.rows(statement.executeQuery("VALUES 1"))).containsExactly("1");
  }

  @Test
  void abortStopsARunningQuery() throws Exception {
    FutureTask<ResultSet> query =
        new FutureTask<>(() -> statement.executeQuery("SELECT count(*) FROM " + ENDLESS));
    new Thread(query).start();
    while (Thread.getAllStackTraces().keySet().stream()
        .noneMatch(thread -> thread.getName().equals("penstock-query"))) {
      Thread.sleep(5);
    }
    List<Runnable> later = new ArrayList<>();
    connection.abort(later::add);
    assertThat(connection.isValid(0)).isFalse();
    assertThatThrownBy(query::get)
        .hasMessageContaining(route == Route.EMBEDDED ? "CANCELLED" : "CONNECTION_LOST");
    later.forEach(Runnable::run);
    assertThatThrownBy(connection::createStatement)
        .isInstanceOfSatisfying(
            SQLNonTransientConnectionException.class,
            e -> assertThat(e.getSQLState()).isEqualTo("08003"));
  }

  @Test
  void closingEarlyFreesThreadsAndFiles(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("long.csv"), "n,label\n" + "1,some text\n".repeat(1_000_000));
    for (int level = 0; level < 3; level++) {
      try (Connection own = open("mem;threads=1")) {
        Statement reading = own.createStatement();
        ResultSet result = reading.executeQuery("SELECT * FROM csv('" + file + "')");
        assertThat(result.next()).isTrue();
        List.<AutoCloseable>of(result, reading, own).get(level).close();
        assertThat(Sql.engineThreads()).isEmpty();
        assertThat(Sql.openFiles()).noneMatch(name -> name.endsWith("long.csv"));
      }
    }
  }

  @Test
  void closingTheConnectionClosesResultsOfTheMetadata() throws SQLException {
    ResultSet tables = connection.getMetaData().getTables(null, null, null, null);
    connection.close();
    assertThat(tables.isClosed()).isTrue();
  }

  @Test
  void everyListedFunctionCanStartAnExpression() throws SQLException {
    List<String> names =
        Sql.values(connection.getMetaData().getFunctions(null, null, "%"), "FUNCTION_NAME");
    assertThat(names).contains("left", "levenshtein");
    for (String name : names) {
      Throwable failure =
          catchThrowable(() -> connection.prepareStatement("SELECT " + name + "(1)").close());
      assertThat(String.valueOf(failure))
          .doesNotContainIgnoringCase('"' + name + "\" was not expected");
    }
  }
}
