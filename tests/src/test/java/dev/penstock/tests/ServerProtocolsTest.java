package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import dev.penstock.sql.Grants;
import dev.penstock.tests.Served.Protocol;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What works alike through our driver and through Avatica's, in both of its encodings. */
@ParameterizedClass
@EnumSource(Protocol.class)
class ServerProtocolsTest {
  private static final String EVERY_TYPE =
      "CREATE TABLE t (a BOOLEAN, b TINYINT, c SMALLINT, d INT, e BIGINT, f DECIMAL(38,2), g REAL, h DOUBLE, i VARCHAR, j VARBINARY, k DATE, l TIME, m TIMESTAMP)";

  @Parameter Protocol protocol;
  @TempDir Path folder;
  private Served served;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    served = Served.start(folder, Served.settings(Served.WRITING, Served.USUAL));
    connection = served.connect(protocol);
  }

  @AfterEach
  void leavesNothingBehind() throws Exception {
    try {
      connection.close();
      served.awaitUsage(0, 0);
    } finally {
      served.close();
    }
    assertThat(Sql.engineThreads()).isEmpty();
  }

  private List<String> run(String sql) throws SQLException {
    return Sql.run(connection, sql);
  }

  @Test
  void everyTypeGoesInAndComesBack() throws SQLException {
    run(EVERY_TYPE);
    List<Object> values =
        List.of(
            true,
            (byte) -128,
            (short) 300,
            -7,
            Long.MIN_VALUE,
            new BigDecimal("123456789012345678901234567890.10"),
            0.1f,
            0.1,
            "a😀\n\"€",
            new byte[] {0, -1},
            Date.valueOf("1969-07-20"),
            Time.valueOf("23:59:58"),
            Timestamp.valueOf("1969-12-31 23:59:59.123"));
    try (PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO t VALUES (?" + ", ?".repeat(values.size() - 1) + ")")) {
      for (int column = 1; column <= values.size(); column++) {
        insert.setObject(column, values.get(column - 1));
      }
      assertThat(insert.executeUpdate()).isEqualTo(1);
      for (int column = 1; column <= values.size(); column++) {
        insert.setNull(column, Types.NULL);
      }
      assertThat(insert.executeUpdate()).isEqualTo(1);
    }
    ResultSet row =
        connection.createStatement().executeQuery("SELECT * FROM t ORDER BY a NULLS LAST");
    assertThat(row.next()).isTrue();
    assertThat(
            List.<Object>of(
                row.getBoolean(1),
                row.getByte(2),
                row.getShort(3),
                row.getObject(4),
                row.getObject(5),
                row.getBigDecimal(6),
                row.getFloat(7),
                row.getDouble(8),
                row.getObject(9),
                row.getObject(10),
                row.getObject(11),
                row.getObject(12),
                row.getObject(13)))
        .containsExactlyElementsOf(values);
    assertThat(Sql.rows(row)).containsExactly("NULL" + " | NULL".repeat(values.size() - 1));
  }

  @Test
  void timesReadAsTextKeepWhatTheProtocolCanCarry() throws SQLException {
    // 02:30 on this day does not exist in New York, where the tests run.
    assertThat(
            run(
                "SELECT DATE '0001-01-01', TIME '01:02:03.456789', TIMESTAMP '2024-03-10 02:30:00.123456'"))
        .containsExactly(
            protocol == Protocol.OURS
                ? "0001-01-01 | 01:02:03.456789 | 2024-03-10 02:30:00.123456"
                : "0001-01-01 | 01:02:03.456 | 2024-03-10 02:30:00.123");
    String intervals = "SELECT INTERVAL '36' HOUR, INTERVAL '14' MONTH";
    try (Connection embedded = Sql.inMemory()) {
      assertThat(run(intervals)).isEqualTo(Sql.run(embedded, intervals));
    }
  }

  @Test
  void infinityArrivesAndNanIsNeverANumber() throws SQLException {
    Statement statement = connection.createStatement();
    ResultSet row = statement.executeQuery("SELECT CAST('-Infinity' AS DOUBLE)");
    assertThat(row.next() ? row.getDouble(1) : 0).isEqualTo(Double.NEGATIVE_INFINITY);
    String nan = "SELECT CAST('NaN' AS DOUBLE)";
    if (protocol == Protocol.JSON) {
      assertThatThrownBy(() -> run(nan)).hasMessageContaining("serialization=protobuf");
    } else {
      assertThat(run(nan)).containsExactly("NaN");
    }
  }

  @Test
  void longResultComesWholeAndInOrder() throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement("SELECT value FROM generate_series(1, ?)")) {
      query.setInt(1, 20_001);
      query.setFetchSize(5000);
      assertThat(Sql.rows(query.executeQuery()))
          .isEqualTo(IntStream.rangeClosed(1, 20_001).mapToObj(String::valueOf).toList());
    }
    try (Statement statement = connection.createStatement()) {
      statement.setMaxRows(2);
      assertThat(
              Sql.rows(
                  statement.executeQuery("SELECT value FROM generate_series(1, 1000000000000)")))
          .containsExactly("1", "2");
    }
  }

  @Test
  void failureAfterTheFirstRowsIsNotTakenForTheEnd() {
    assertThatThrownBy(() -> run("SELECT 1 / (5000 - value) FROM generate_series(1, 6000)"))
        .hasMessageContaining("DIVISION_BY_ZERO");
  }

  @Test
  void transactionIsHiddenUntilItsCommitAndUndoneByAClose() throws Exception {
    run("CREATE TABLE t (n INT)");
    try (Connection writer = served.connect(protocol)) {
      writer.setAutoCommit(false);
      Sql.run(writer, "INSERT INTO t VALUES (1)");
      writer.rollback();
      Sql.run(writer, "INSERT INTO t VALUES (2)");
      assertThat(run("SELECT n FROM t")).isEmpty();
      writer.commit();
      Sql.run(writer, "INSERT INTO t VALUES (3)");
    }
    served.awaitUsage(1, 0);
    assertThat(run("SELECT n FROM t")).containsExactly("2");
    connection.setReadOnly(true);
    assertThatThrownBy(() -> run("DELETE FROM t")).hasMessageContaining("READ_ONLY");
  }

  @Test
  void batchLandsWholeOrNotAtAll() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.addBatch("CREATE TABLE t (n INT PRIMARY KEY)");
      statement.addBatch("INSERT INTO t VALUES (1), (2)");
      assertThat(statement.executeBatch()).containsExactly(0, 2);
    }
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
      addAll(insert, 3, 4);
      assertThat(insert.executeBatch()).containsExactly(1, 1);
      addAll(insert, 5, 1);
      assertThatThrownBy(insert::executeBatch).hasMessageContaining("n = 1");
    }
    assertThat(run("SELECT n FROM t ORDER BY n")).containsExactly("1", "2", "3", "4");
  }

  private static void addAll(PreparedStatement insert, int... values) throws SQLException {
    for (int value : values) {
      insert.setInt(1, value);
      insert.addBatch();
    }
  }

  @Test
  void tablesAndColumnsCanBeBrowsed() throws SQLException {
    run("CREATE TABLE t (amount DECIMAL(10,2) DEFAULT 0 NOT NULL); CREATE VIEW v AS SELECT 1 AS n");
    DatabaseMetaData metadata = connection.getMetaData();
    assertThat(Sql.rows(metadata.getCatalogs())).containsExactly("main");
    assertThat(Sql.rows(metadata.getSchemas())).contains("main | main");
    assertThat(Sql.rows(metadata.getTableTypes())).contains("TABLE", "VIEW");
    assertThat(Sql.values(metadata.getTypeInfo(), "TYPE_NAME")).contains("VARBINARY");
    assertThat(
            Sql.values(metadata.getTables(null, "main", "%", new String[] {"VIEW"}), "TABLE_NAME"))
        .containsExactly("v");
    assertThat(
            Sql.values(
                metadata.getColumns(null, null, "t", null),
                "TYPE_NAME",
                "COLUMN_SIZE",
                "DECIMAL_DIGITS",
                "COLUMN_DEF",
                "IS_NULLABLE"))
        .containsExactly("DECIMAL | 10 | 2 | 0 | NO");
    assertThat(metadata.getStringFunctions()).containsIgnoringCase("ucase");
    assertThat(
            connection
                .prepareStatement("SELECT amount AS paid FROM t")
                .getMetaData()
                .getColumnName(1))
        .isEqualTo("paid");
  }

  @Test
  void errorHasItsStateAndNothingOfTheServersCode() {
    assertThatThrownBy(() -> run("SELECT nope"))
        .isInstanceOfSatisfying(
            SQLException.class,
            error -> {
              assertThat(error.getSQLState()).isEqualTo("42703");
              assertThat(Throwables.getStackTraceAsString(error))
                  .doesNotContain("dev.penstock.server", "dev.penstock.sql", "jetty");
            });
  }

  @Test
  void requestPastTheLimitIsRefusedAndTheConnectionGoesOn() throws SQLException {
    try (PreparedStatement query = connection.prepareStatement("SELECT length(?)")) {
      query.setString(1, "x".repeat(1 << 20));
      assertThat(Sql.rows(query.executeQuery())).containsExactly("1048576");
      query.setString(1, "x".repeat(24 << 20));
      assertThatThrownBy(query::executeQuery).hasMessageContaining("more than 16 MB");
    }
    assertThat(run("VALUES 1")).containsExactly("1");
  }

  @Test
  void grantsReachTheSession() throws SQLException {
    run("CREATE TABLE t AS SELECT 1 AS n");
    try (Served reading = Served.start(folder, Served.settings(Grants.NONE, Served.USUAL));
        Connection reader = reading.connect(protocol)) {
      reader.setReadOnly(false);
      assertThatThrownBy(() -> Sql.run(reader, "DELETE FROM t"))
          .hasMessageContaining("--allow write");
      assertThatThrownBy(() -> run("SELECT * FROM csv('a.csv')"))
          .hasMessageContaining("--allow files");
      assertThat(Sql.run(reader, "SELECT n FROM t")).containsExactly("1");
    }
  }

  @Test
  void hasTemporaryTablesAndADefaultSchema() throws SQLException {
    run("CREATE TEMPORARY TABLE mine AS SELECT 1");
    connection.setSchema("information_schema");
    assertThat(run("SELECT table_schema FROM tables WHERE table_name = 'mine'"))
        .containsExactly("temp");
    assertThat(connection.getSchema()).isEqualTo("information_schema");
    assertThat(run("SELECT * FROM mine")).containsExactly("1");
  }
}
