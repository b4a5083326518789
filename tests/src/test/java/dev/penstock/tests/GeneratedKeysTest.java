package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The keys that an INSERT gives back. */
class GeneratedKeysTest extends EitherRoute {
  @TempDir Path folder;
  private Connection connection;
  private Statement statement;

  @BeforeEach
  void connect() throws SQLException {
    connection = open("mem;buffer_rows=64;threads=2");
    statement = connection.createStatement();
    statement.execute(
        "CREATE TABLE t (id INT IDENTITY(100, 5) PRIMARY KEY, v INT UNIQUE, note VARCHAR DEFAULT 'none')");
  }

  @AfterEach
  void leavesNothingBehind() throws Exception {
    connection.close();
    awaitRelease();
    assertThat(Sql.openSpillFiles()).isEmpty();
  }

  private List<String> keysOf(String sql) throws SQLException {
    statement.executeUpdate(sql, Statement.RETURN_GENERATED_KEYS);
    return Sql.rows(statement.getGeneratedKeys());
  }

  @Test
  void givesTheIdentityOfEachRowOrTheColumnsThatAreNamed() throws SQLException {
    assertThat(
            statement.execute("INSERT INTO t (v) VALUES (1), (2)", Statement.RETURN_GENERATED_KEYS))
        .isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(2);
    assertThat(statement.getMoreResults()).isFalse();
    ResultSet keys = statement.getGeneratedKeys();
    assertThat(keys.next()).isTrue();
    assertThat(keys.getObject("ID")).isEqualTo(100);
    assertThat(Sql.rows(keys)).containsExactly("105");
    statement.executeUpdate("INSERT INTO t (v) VALUES (3)", new String[] {"NOTE", "id"});
    assertThat(Sql.rows(statement.getGeneratedKeys())).containsExactly("none | 110");
    statement.executeUpdate("INSERT INTO t (id, v) VALUES (7, 4)", new int[] {2, 1});
    assertThat(Sql.rows(statement.getGeneratedKeys())).containsExactly("4 | 7");
  }

  @Test
  void hasNoneUnlessAnInsertWasAskedAndGeneratesSome() throws SQLException {
    assertThat(keysOf("INSERT INTO t (v) VALUES (1)")).hasSize(1);
    statement.executeUpdate("INSERT INTO t (v) VALUES (2)");
    assertThat(Sql.rows(statement.getGeneratedKeys())).isEmpty();
    assertThat(keysOf("UPDATE t SET note = 'x'")).isEmpty();
    assertThat(keysOf("CREATE TABLE plain (k VARCHAR DEFAULT 'first' PRIMARY KEY, n INT)"))
        .isEmpty();
    assertThat(keysOf("INSERT INTO plain VALUES ('given', 1)")).isEmpty();
    assertThat(keysOf("INSERT INTO plain (n) VALUES (1)")).containsExactly("first");
    assertThat(statement.execute("VALUES 1", Statement.RETURN_GENERATED_KEYS)).isTrue();
  }

  @Test
  void unknownColumnIsRefusedBeforeAnythingRuns() throws SQLException {
    assertThatThrownBy(
            () -> statement.execute("INSERT INTO t (v) VALUES (1)", new String[] {"idd"}))
        .hasMessageContainingAll("has no column idd", "Did you mean id");
    assertThatThrownBy(() -> statement.execute("INSERT INTO t (v) VALUES (1)", new int[] {4}))
        .hasMessageContaining("no column number 4");
    assertThat(Sql.run(connection, "SELECT count(*) FROM t")).containsExactly("0");
  }

  @Test
  void largeLoadGivesAKeyForEachRowThatWentIn() throws SQLException {
    statement.executeUpdate(
        "INSERT INTO t (v) SELECT CASE WHEN n % 1000 = 0 THEN 1 ELSE n END FROM numbers(20000) LOG ERRORS INTO bad",
        new String[] {"id", "v"});
    assertThat(Sql.rows(statement.getGeneratedKeys()))
        .hasSize(19_980)
        .isEqualTo(Sql.run(connection, "SELECT id, v FROM t ORDER BY v"));
    statement.executeUpdate(
        "INSERT INTO t (v) SELECT -n FROM numbers(40000)", Statement.RETURN_GENERATED_KEYS);
    assertThat(statement.getUpdateCount()).as("with keys that are never read").isEqualTo(40_000);
  }

  @Test
  void batchGivesTheKeysOfTheEntriesThatStand() throws SQLException {
    PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t (v) VALUES (?)", new String[] {"v"});
    assertThat(runBatch(insert, 1, 2, 3)).isNull();
    assertThat(Sql.rows(insert.getGeneratedKeys())).containsExactly("1", "2", "3");
    assertThat(runBatch(insert, 4, 1)).isInstanceOf(BatchUpdateException.class);
    assertThat(Sql.rows(insert.getGeneratedKeys())).isEmpty();
    connection.setAutoCommit(false);
    assertThat(runBatch(insert, 5, 1, 6)).isInstanceOf(BatchUpdateException.class);
    assertThat(Sql.rows(insert.getGeneratedKeys())).containsExactly("5");
  }

  private static Throwable runBatch(PreparedStatement insert, int... values) throws SQLException {
    for (int value : values) {
      insert.setInt(1, value);
      insert.addBatch();
    }
    return catchThrowable(insert::executeBatch);
  }

  @ParameterizedTest
  @EnumSource
  void attachedDatabaseGivesItsOwn(Server server) throws SQLException {
    server.attachTo(connection, folder);
    statement.execute(
        "CREATE TABLE dw.t (id INT IDENTITY PRIMARY KEY, v INT UNIQUE, note VARCHAR(9) DEFAULT 'none')");
    assertThat(keysOf("INSERT INTO dw.t (v) VALUES (1), (2)")).containsExactly("1", "2");
    statement.executeUpdate(
        "INSERT INTO dw.t (v) SELECT CASE WHEN n % 50 = 0 THEN 1 ELSE n + 2 END FROM numbers(200) LOG ERRORS INTO dw.bad",
        new String[] {"id", "v", "note"});
    assertThat(Sql.rows(statement.getGeneratedKeys()))
        .hasSize(196)
        .isEqualTo(Sql.run(connection, "SELECT * FROM dw.t WHERE v > 2 ORDER BY v"));
  }

  @ParameterizedTest
  @EnumSource
  void resultSaysWhichOfItsColumnsIsAnIdentity(Server server) throws SQLException {
    server.attachTo(connection, folder);
    statement.execute("CREATE TABLE dw.u (v INT, id INT IDENTITY PRIMARY KEY)");
    String query =
        "SELECT t.v, t.id AS k, t.id + 1, u.id FROM t JOIN dw.u ON t.v = u.v WHERE 0 = 1 ORDER BY 1";
    for (ResultSetMetaData shape :
        List.of(
            connection.prepareStatement(query).getMetaData(),
            statement.executeQuery(query).getMetaData())) {
      assertThat(
              List.of(
                  shape.isAutoIncrement(1),
                  shape.isAutoIncrement(2),
                  shape.isAutoIncrement(3),
                  shape.isAutoIncrement(4)))
          .containsExactly(false, true, false, server != Server.SQLITE);
    }
    assertThat(keysOf("INSERT INTO dw.u VALUES (1, 7)")).containsExactly("7");
  }
}
