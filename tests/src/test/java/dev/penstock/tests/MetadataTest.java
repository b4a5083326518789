package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetadataTest extends EitherRoute {
  @TempDir Path folder;
  private Connection connection;
  private DatabaseMetaData metadata;

  @BeforeEach
  void connect() throws SQLException {
    connection = open("mem");
    metadata = connection.getMetaData();
    run(
        """
        CREATE TABLE day_totals (
          id INT IDENTITY, day DATE, amount DECIMAL(10,2) DEFAULT 0, note VARCHAR(20) UNIQUE,
          PRIMARY KEY (id, day));
        CREATE VIEW dayXtotals AS SELECT id FROM day_totals
        """);
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private List<String> run(String sql) throws SQLException {
    return Sql.run(connection, sql);
  }

  private List<String> tables(String pattern) throws SQLException {
    return Sql.values(metadata.getTables(null, "main", pattern, null), "TABLE_NAME");
  }

  private List<String> remarks(String table) throws SQLException {
    List<String> found = Sql.values(metadata.getTables(null, null, table, null), "REMARKS");
    found.addAll(
        Sql.values(metadata.getColumns(null, null, table, null), "COLUMN_NAME", "REMARKS"));
    return found;
  }

  @Test
  void tablesComeByTypeAndNameUnderNamesThatSqlTakes() throws SQLException {
    run("CREATE TABLE zoo (n INT)");
    List<String> names =
        Sql.values(
            metadata.getTables(null, null, "%", null), "TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME");
    assertThat(names)
        .startsWith("main | information_schema | columns")
        .contains("main | information_schema | views", "main | sys | bookmarks")
        .endsWith("main | main | day_totals", "main | main | zoo", "main | main | dayXtotals");
    assertThat(run("SELECT table_catalog, table_schema, table_name FROM information_schema.tables"))
        .containsExactlyInAnyOrderElementsOf(names);
    for (String name : names) {
      List<String> parts = Splitter.on(" | ").splitToList(name);
      try (Statement statement = connection.createStatement()) {
        assertThat(
                labels(
                    statement.executeQuery(
                        "SELECT * FROM \"" + String.join("\".\"", parts) + "\"")))
            .isEqualTo(
                Sql.values(
                    metadata.getColumns(null, parts.get(1), parts.get(2).replace("_", "\\_"), null),
                    "COLUMN_NAME"));
      }
    }
    assertThat(Sql.values(metadata.getTables("", null, null, new String[] {"VIEW"}), "TABLE_NAME"))
        .containsExactly("dayXtotals");
    assertThat(Sql.rows(metadata.getTables("other", null, null, null))).isEmpty();
    assertThat(Sql.rows(metadata.getSchemas()))
        .containsExactly("information_schema | main", "main | main", "sys | main");
    assertThat(Sql.rows(metadata.getTableTypes()))
        .containsExactly("LOCAL TEMPORARY", "SYSTEM TABLE", "TABLE", "VIEW");
  }

  @Test
  void patternsHaveEscapesAndPlainNamesDoNot() throws SQLException {
    run("CREATE TABLE \"a\\b%\" (n INT PRIMARY KEY); CREATE TABLE \"$1\\\" (n INT)");
    assertThat(tables("day_totals")).containsExactly("day_totals", "dayXtotals");
    assertThat(tables("DAY\\_%")).containsExactly("day_totals");
    assertThat(tables("a\\\\b\\%")).containsExactly("a\\b%");
    assertThat(tables("a\\b%")).containsExactly("a\\b%");
    assertThat(tables("$1\\")).containsExactly("$1\\");
    assertThat(tables("")).isEmpty();
    assertThat(Sql.rows(metadata.getPrimaryKeys(null, null, "a\\b%"))).hasSize(1);
    assertThat(Sql.rows(metadata.getPrimaryKeys(null, null, "day%"))).isEmpty();
  }

  @Test
  void columnsHaveSizesAndDefaults() throws SQLException {
    assertThat(
            Sql.values(
                metadata.getColumns(null, null, "day\\_totals", null),
                "COLUMN_NAME",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "DECIMAL_DIGITS",
                "IS_NULLABLE",
                "COLUMN_DEF",
                "IS_AUTOINCREMENT"))
        .containsExactly(
            "id | INTEGER | 10 | 0 | NO | null | YES",
            "day | DATE | 10 | null | NO | null | NO",
            "amount | DECIMAL | 10 | 2 | YES | 0 | NO",
            "note | VARCHAR | 20 | null | YES | null | NO");
    assertThat(
            Sql.values(metadata.getColumns(null, null, "day\\_totals", "no%"), "ORDINAL_POSITION"))
        .containsExactly("4");
  }

  @Test
  void everyListedTypeIsDescribedAlikeByTablesResultsAndParameters() throws SQLException {
    List<String> types = Sql.values(metadata.getTypeInfo(), "TYPE_NAME");
    assertThat(types).hasSize(13);
    for (String type : types) {
      run("CREATE OR REPLACE TABLE t (c " + type + ")");
      try (ResultSet listed = metadata.getColumns(null, null, "t", "c");
          PreparedStatement query = connection.prepareStatement("SELECT c FROM t WHERE c = ?")) {
        listed.next();
        ResultSetMetaData result = query.getMetaData();
        ParameterMetaData parameter = query.getParameterMetaData();
        assertThat(
                List.of(
                    type,
                    listed.getInt("DATA_TYPE"),
                    listed.getInt("COLUMN_SIZE"),
                    listed.getInt("DECIMAL_DIGITS")))
            .isEqualTo(
                List.of(
                    result.getColumnTypeName(1),
                    result.getColumnType(1),
                    result.getPrecision(1),
                    result.getScale(1)))
            .isEqualTo(
                List.of(
                    parameter.getParameterTypeName(1),
                    parameter.getParameterType(1),
                    parameter.getPrecision(1),
                    parameter.getScale(1)));
        assertThat(result.isNullable(1)).isEqualTo(listed.getInt("NULLABLE"));
      }
    }
  }

  @Test
  void keysAndIndexesAreListed() throws SQLException {
    run("CREATE INDEX by_amount ON day_totals (amount, day)");
    assertThat(
            Sql.values(
                metadata.getPrimaryKeys("main", "main", "day_totals"),
                "COLUMN_NAME",
                "KEY_SEQ",
                "PK_NAME"))
        .containsExactly("day | 2 | day_totals_pkey", "id | 1 | day_totals_pkey");
    assertThat(
            Sql.values(
                metadata.getIndexInfo(null, null, "day_totals", false, false),
                "INDEX_NAME",
                "NON_UNIQUE",
                "COLUMN_NAME"))
        .containsExactly(
            "day_totals_note_key | false | note",
            "day_totals_pkey | false | id",
            "day_totals_pkey | false | day",
            "by_amount | true | amount",
            "by_amount | true | day");
    assertThat(Sql.rows(metadata.getIndexInfo(null, null, "day_totals", true, false))).hasSize(3);
    assertThat(
            Sql.values(
                metadata.getBestRowIdentifier(null, null, "day_totals", 0, false), "COLUMN_NAME"))
        .containsExactly("id", "day");
  }

  @Test
  void tablesWhoseSourcesAreGoneAreStillListed() throws Exception {
    Path file = Files.writeString(folder.resolve("a.csv"), "city,n\nOslo,1\n");
    run("CREATE VIRTUAL TABLE cities USING csv('" + file + "'); DROP TABLE day_totals");
    Files.delete(file);
    assertThat(
            Sql.values(metadata.getColumns(null, "main", null, null), "TABLE_NAME", "COLUMN_NAME"))
        .containsExactly("cities | city", "cities | n", "dayXtotals | id");
    assertThat(Sql.values(metadata.getTables(null, null, "cities", null), "TABLE_TYPE"))
        .containsExactly("TABLE");
  }

  @Test
  void brokenTableOfADatabaseIsAWarningOnTheListing() throws SQLException {
    String database = "jdbc:h2:file:" + folder.resolve("dw");
    try (Connection direct = DriverManager.getConnection(database)) {
      Sql.run(direct, "CREATE TABLE whole (n INT); CREATE FORCE VIEW broken AS SELECT * FROM gone");
    }
    run("ATTACH '" + database + "' AS dw");
    ResultSet columns = metadata.getColumns("dw", "PUBLIC", null, null);
    assertThat((Throwable) columns.getWarnings()).hasMessageContaining("BROKEN is left out");
    assertThat(Sql.values(columns, "TABLE_NAME")).containsExactly("WHOLE");
  }

  @Test
  void commentsFollowTheirTableAndGoWithIt() throws SQLException {
    run(
        """
        CREATE TABLE t (a INT, b INT, c INT);
        COMMENT ON TABLE T IS 'it''s t'; COMMENT ON COLUMN t.A IS 'first'; COMMENT ON COLUMN t.b IS 'second';
        COMMENT ON COLUMN t.c IS 'third'; COMMENT ON COLUMN t.c IS NULL;
        ALTER TABLE t RENAME COLUMN a TO z; ALTER TABLE t DROP COLUMN b; ALTER TABLE t ADD b INT;
        ALTER TABLE t RENAME TO u; TRUNCATE u;
        BEGIN; COMMENT ON TABLE u IS 'undone'; DROP TABLE u; ROLLBACK
        """);
    assertThat(remarks("u")).containsExactly("it's t", "z | first", "c | null", "b | null");
    run("CREATE OR REPLACE TABLE u AS SELECT 1 AS z; CREATE TABLE t (a INT)");
    assertThat(remarks("u")).containsExactly("it's t", "z | first");
    assertThat(remarks("t")).containsExactly("null", "a | null");
    run("DROP TABLE u; CREATE VIEW u AS SELECT 1 AS z; COMMENT ON VIEW u IS 'a view'");
    assertThat(remarks("u")).containsExactly("a view", "z | null");
  }

  @Test
  void commentsAreStoredAndBrowsingMakesNoWorkspace() throws SQLException {
    Path workspace = folder.resolve("w");
    try (Connection first = open(workspace.toString())) {
      assertThat(Sql.rows(first.getMetaData().getColumns(null, "main", null, null))).isEmpty();
      assertThat(workspace).doesNotExist();
      Sql.run(first, "CREATE TABLE t (a INT); COMMENT ON TABLE t IS 'kept'");
    }
    try (Connection second = open(workspace.toString())) {
      assertThat(Sql.values(second.getMetaData().getTables(null, null, "t", null), "REMARKS"))
          .containsExactly("kept");
    }
  }

  @Test
  void routinesAreListedWithTheirParameters() throws SQLException {
    run("CREATE FUNCTION twice(n INTEGER) RETURNS BIGINT LANGUAGE JAVA AS $$ return 2L * n; $$");
    assertThat(Sql.values(metadata.getFunctions(null, "main", null), "FUNCTION_NAME"))
        .containsExactly("twice");
    assertThat(
            Sql.values(
                metadata.getFunctionColumns(null, null, "twice", null),
                "COLUMN_NAME",
                "COLUMN_TYPE",
                "TYPE_NAME"))
        .containsExactly("result | 4 | BIGINT", "n | 1 | INTEGER");
    assertThat(
            Sql.values(metadata.getFunctions(null, "sys", null), "FUNCTION_NAME", "FUNCTION_TYPE"))
        .contains("abs | 1", "csv | 2", "map_month | 2", "median | 1", "now | 1", "sum | 1");
    assertThat(
            Sql.values(
                metadata.getFunctionColumns(null, null, "iis\\_log", null),
                "COLUMN_NAME",
                "IS_NULLABLE"))
        .startsWith("path | NO")
        .endsWith("on_error | YES", "bookmark | YES");
    assertThat(Sql.values(metadata.getProcedures(null, null, null), "PROCEDURE_NAME"))
        .contains("execute_sql");
    assertThat(
            Sql.values(
                metadata.getProcedureColumns(null, null, "execute\\_sql", null), "TYPE_NAME"))
        .containsExactly("VARCHAR", "VARCHAR");
  }

  @Test
  void listingsPassThePermissions() throws SQLException {
    run("ATTACH 'jdbc:h2:file:" + folder.resolve("dw") + "' AS dw");
    assertThat(
            Sql.values(metadata.getTablePrivileges(null, "main", null), "TABLE_NAME", "PRIVILEGE"))
        .containsExactly(
            "dayXtotals | SELECT",
            "day_totals | DELETE",
            "day_totals | INSERT",
            "day_totals | SELECT",
            "day_totals | UPDATE");
    connection.setReadOnly(true);
    assertThat(
            Sql.values(metadata.getColumnPrivileges(null, null, "day_totals", "id"), "PRIVILEGE"))
        .containsExactly("SELECT");
    assertThat(Sql.rows(metadata.getCatalogs())).containsExactly("dw", "main");
    assertThatThrownBy(() -> run("COMMENT ON TABLE day_totals IS 'x'"))
        .hasMessageContaining("read-only");
  }

  @Test
  void everyGetterAnswersAndListingsHaveTheColumnsOfAnotherDriver() throws Exception {
    try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:")) {
      for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
        Object[] arguments =
            Stream.of(method.getParameterTypes())
                .map(
                    type ->
                        type == int.class
                            ? (Object) 0
                            : type == boolean.class
                                ? (Object) false
                                : type == String.class ? "day_totals" : null)
                .toArray();
        Object answer = method.invoke(metadata, arguments);
        assertThat(answer).as(method.getName()).isNotNull();
        if (answer instanceof ResultSet ours
            && !method.getName().equals("getClientInfoProperties")) {
          assertThat(labels(ours))
              .as(method.getName())
              .isEqualTo(labels((ResultSet) method.invoke(h2.getMetaData(), arguments)));
        }
      }
    }
  }

  private static List<String> labels(ResultSet result) throws SQLException {
    try (result) {
      List<String> labels = new ArrayList<>();
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        labels.add(result.getMetaData().getColumnLabel(column).replace("RESERVED_", "RESERVED"));
      }
      return labels;
    }
  }

  @Test
  void listedEscapeFunctionsExist() throws SQLException {
    String names =
        String.join(
            ",",
            metadata.getNumericFunctions(),
            metadata.getStringFunctions(),
            metadata.getTimeDateFunctions(),
            metadata.getSystemFunctions());
    List<String> shapes =
        List.of(
            "1",
            "",
            "1, 1",
            "'a'",
            "'a', 'a', 'a'",
            "CURRENT_TIMESTAMP",
            "'a', 1, 1, 'b'",
            "'a' IN 'a'",
            "YEAR FROM CURRENT_DATE",
            "SQL_TSI_DAY, 1, CURRENT_DATE",
            "SQL_TSI_DAY, CURRENT_DATE, CURRENT_DATE");
    assertThat(names.split(",", -1))
        .filteredOn(
            name ->
                shapes.stream().noneMatch(shape -> runs("SELECT {fn " + name + "(" + shape + ")}")))
        .isEmpty();
  }

  private boolean runs(String query) {
    try {
      return run(query).size() == 1;
    } catch (SQLException e) {
      return false;
    }
  }

  @Test
  void claimsAboutTransactionsAndLimitsHold() throws SQLException {
    assertThat(metadata.supportsOpenCursorsAcrossCommit()).isTrue();
    assertThat(metadata.supportsOpenCursorsAcrossRollback()).isTrue();
    assertThat(metadata.dataDefinitionCausesTransactionCommit()).isFalse();
    run("CREATE TABLE t (n BIGINT)");
    for (String ending : List.of("ROLLBACK", "COMMIT")) {
      run(
          "BEGIN; INSERT INTO t SELECT value FROM generate_series(1, 30000); CREATE TABLE u (n INT)");
      try (Statement statement = connection.createStatement();
          ResultSet rows = statement.executeQuery("SELECT n FROM t")) {
        run(ending);
        assertThat(Sql.rows(rows)).hasSize(30000);
      }
    }
    String longest = "n".repeat(metadata.getMaxTableNameLength());
    run("CREATE TABLE " + longest + " (" + longest + " INT)");
    assertThatThrownBy(() -> run("CREATE TABLE x" + longest + " (n INT)"))
        .isInstanceOf(SQLException.class);
    assertThat(metadata.supportsConvert(Types.CHAR, Types.DATE)).isTrue();
    assertThat(metadata.supportsConvert(Types.DATE, Types.INTEGER)).isFalse();
  }
}
