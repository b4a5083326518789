package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.api.Adapters;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Loads and changes of attached databases. H2 is a server here, and gets the standard's SQL. */
class SparkStagingIT {
  private static final String TABLE =
      """
      CREATE TABLE dw.t (id BIGINT PRIMARY KEY, k BIGINT UNIQUE, label VARCHAR(20) DEFAULT 'none');
      INSERT INTO dw.t SELECT n * 2, n * 2, 'old' FROM numbers(1000)
      """;
  private static final String MERGE =
      """
      MERGE INTO dw.t USING (%s) AS s ON t.id = s.id
      WHEN MATCHED AND s.id %% 10 = 0 THEN DELETE
      WHEN MATCHED AND s.id %% 10 = 2 THEN UPDATE SET label = DEFAULT, id = t.id + 100000
      WHEN MATCHED THEN UPDATE SET k = s.k, label = s.label
      WHEN NOT MATCHED THEN INSERT (id, k) VALUES (s.id, s.k)
      """;

  @TempDir static Path h2Folder;
  private static org.h2.tools.Server h2;

  @TempDir Path folder;
  private Connection spark;

  /** What a statement did: its count, its warnings, and the table afterwards. */
  private record Effect(int count, List<String> warnings, List<String> rows) {}

  @BeforeAll
  static void startH2() throws SQLException {
    h2 =
        org.h2.tools.Server.createTcpServer(
                "-tcpPort", "0", "-tcpDaemon", "-ifNotExists", "-baseDir", h2Folder.toString())
            .start();
  }

  @AfterAll
  static void stopH2() {
    h2.stop();
  }

  @BeforeEach
  void open() throws SQLException {
    spark = OnSpark.open(Map.of("partitions", "3", "taskBytes", "1k"), ";buffer_rows=50");
    spark.unwrap(Adapters.class).register(Shaky.class);
  }

  @AfterEach
  void close() throws SQLException {
    spark.close();
  }

  private List<String> run(String sql) throws SQLException {
    return Sql.run(spark, sql);
  }

  private void attach(Server server, Connection penstock) throws SQLException {
    String url =
        server == Server.H2
            ? "jdbc:h2:tcp://127.0.0.1:" + h2.getPort() + "/./" + UUID.randomUUID()
            : server.freshDatabase(folder);
    Sql.run(penstock, "ATTACH '" + url + "' AS dw");
  }

  private static Effect effectOf(Connection on, String sql) throws SQLException {
    try (Statement statement = on.createStatement()) {
      int count = statement.executeUpdate(sql);
      List<String> warnings = new ArrayList<>();
      for (SQLWarning warning = statement.getWarnings();
          warning != null;
          warning = warning.getNextWarning()) {
        warnings.add(warning.getMessage().replaceAll("run_id .*", ""));
      }
      return new Effect(count, warnings, Sql.run(on, "SELECT * FROM dw.t ORDER BY 1, 2"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "H2, tables",
    "H2, types",
    "H2, loads",
    "H2, h2",
    "POSTGRES, tables",
    "POSTGRES, types",
    "POSTGRES, loads",
    "POSTGRES, postgres",
    "MARIADB, tables",
    "MARIADB, types",
    "MARIADB, loads",
    "MARIADB, mariadb"
  })
  void scriptGivesWhatItExpects(Server server, String script) throws Exception {
    try (Connection connection = OnSpark.finelyCut(";buffer_rows=16")) {
      attach(server, connection);
      SqlScript.run(
          Path.of("tests/src/test/sql/attached", script + ".sql"), connection, OnSpark.OPTION);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES", "MARIADB"})
  void changesSurviveRetriesAndEndAsTheyDoLocally(Server server) throws SQLException {
    try (Connection local = Sql.inMemory()) {
      for (Connection each : List.of(spark, local)) {
        attach(server, each);
        Sql.run(each, TABLE);
      }
      int number = 0;
      for (String change :
          List.of(
              MERGE.formatted("SELECT n AS id, -n AS k, label FROM numbers(3000)"),
              "MERGE INTO dw.t USING numbers(3000) AS s ON t.id = s.n + 7 WHEN NOT MATCHED BY SOURCE THEN UPDATE SET label = 'gone'",
              "UPDATE dw.t SET k = s.n + 5000 FROM numbers(3000) AS s WHERE s.n * 3 = t.id",
              "DELETE FROM dw.t USING numbers(3000) AS s WHERE s.n % 500 = t.id")) {
        assertThat(run("EXPLAIN " + change).get(0)).contains("through a staging table");
        String name = server + "change" + number++;
        Effect expected = effectOf(local, change);
        assertThat(expected.count()).isPositive();
        assertThat(
                effectOf(
                    spark, change.replace("numbers(3000)", "shaky(numbers(3000), '" + name + "')")))
            .as(change)
            .isEqualTo(expected);
        assertThat(Shaky.FAILED_ONCE).anyMatch(task -> task.startsWith(name));
      }
      assertThat(run("SHOW TABLES FROM dw")).containsExactly("t | table");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES", "MARIADB"})
  void rowThatIsRefusedOrChangedTwiceIsFoundByTheDriver(Server server) throws SQLException {
    attach(server, spark);
    run(TABLE);
    String twice =
        MERGE.formatted(
            "SELECT CASE n WHEN 2999 THEN 4 ELSE n END AS id, -n AS k, label FROM numbers(3000)");
    assertThatThrownBy(() -> run(twice)).hasMessageContaining("more than one source row matches");
    String taken =
        "MERGE INTO dw.t USING numbers(3000) AS s ON t.id = s.n WHEN NOT MATCHED THEN INSERT VALUES (s.n, CASE s.n WHEN 7 THEN 2 ELSE -s.n END, 'new')";
    assertThatThrownBy(() -> run(taken)).hasMessageContaining("does not take this row");
    assertThat(run("SELECT count(*), max(label) FROM dw.t")).containsExactly("1000 | old");

    Effect some = effectOf(spark, taken + " LOG ERRORS INTO dw.bad");
    assertThat(some.count()).isEqualTo(1999);
    assertThat(some.warnings().get(0)).contains("the rows of 1 of 3 tasks went through the driver");
    assertThat(effectOf(spark, twice + " LOG ERRORS INTO dw.bad").count()).isEqualTo(2999);
    assertThat(run("SELECT k, label FROM dw.t WHERE id = 4")).containsExactly("-4 | #4");
    assertThat(run("SELECT error_code FROM dw.bad ORDER BY 1"))
        .containsExactly("ROW_REFUSED", "TOO_MANY_ROWS");
  }

  @Test
  void postgresFindsTheRowsOfATableWithNoKey() throws SQLException {
    attach(Server.POSTGRES, spark);
    run("CREATE TABLE dw.t AS SELECT n % 50 AS n, 'old' AS label FROM numbers(100)");
    Effect effect =
        effectOf(spark, "UPDATE dw.t SET label = s.label FROM numbers(30) AS s WHERE s.n = t.n");
    assertThat(effect.count()).isEqualTo(60);
    assertThat(effect.warnings()).isEmpty();
    assertThat(effect.rows()).contains("30 | #30", "31 | old");
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES", "MARIADB"})
  void transactionThatMayNotSeeTheStagedRowsLosesNone(Server server) throws SQLException {
    attach(server, spark);
    run(TABLE);
    String level = server == Server.H2 ? "SESSION CHARACTERISTICS AS TRANSACTION" : "TRANSACTION";
    run(
        "BEGIN; CALL execute_sql('dw', 'SET "
            + level
            + " ISOLATION LEVEL SERIALIZABLE'); CALL execute_sql('dw', 'SELECT 1'); SELECT count(*) FROM dw.t");
    Effect effect = effectOf(spark, "INSERT INTO dw.t (id) SELECT -n FROM numbers(3000)");
    run("COMMIT");
    assertThat(effect.count()).isEqualTo(3000);
    if (server == Server.POSTGRES) {
      assertThat(effect.warnings()).singleElement().asString().contains("READ COMMITTED");
    }
    assertThat(run("SELECT count(*) FROM dw.t")).containsExactly("4000");
  }

  @Test
  void rowsArriveInOrderAndNoOtherUserSeesThemOnTheWay() throws SQLException {
    attach(Server.POSTGRES, spark);
    run(
        """
        CALL execute_sql('dw', 'CREATE DOMAIN given AS bigint NOT NULL; CREATE SEQUENCE counter;
          CREATE TABLE t (n given PRIMARY KEY, place bigint DEFAULT 1 * nextval(''counter''), hidden boolean);
          CREATE FUNCTION look() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            SELECT bool_and(relrowsecurity) INTO new.hidden FROM pg_class WHERE relname LIKE ''penstock_stage%'' AND relkind = ''r'';
            RETURN new; END $$;
          CREATE TRIGGER look BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION look()');
        INSERT INTO dw.t (n) SELECT n FROM numbers(3000)
        """);
    assertThat(run("SELECT count(*) FROM dw.t WHERE n = place AND hidden")).containsExactly("3000");
    String merge =
        "MERGE INTO dw.t USING numbers(3010) AS s ON t.n = s.n WHEN MATCHED THEN UPDATE SET place = 0 WHEN NOT MATCHED THEN INSERT (n) VALUES (s.n)";
    assertThat(effectOf(spark, merge).warnings()).isEmpty();
  }

  @Test
  void databaseInAFileIsWrittenByTheDriver() throws SQLException {
    Server.H2.attachTo(spark, folder);
    run(TABLE);
    assertThat(run("EXPLAIN INSERT INTO dw.t (id) SELECT n FROM numbers(9)").get(0))
        .contains("on the driver: only a database server");
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES", "MARIADB"})
  void stagedLoadSurvivesRetriesAndKeepsItsBadRows(Server server) throws SQLException {
    attach(server, spark);
    run(
        "CREATE TABLE dw.t (id BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY, k BIGINT UNIQUE, label VARCHAR(20))");
    String load =
        "INSERT INTO dw.t (k, label) SELECT CASE n WHEN 2501 THEN 1 ELSE n END, label FROM shaky(numbers(3000, bad_every => 400), '"
            + server
            + "%s')";
    assertThat(run("EXPLAIN " + load.formatted("")).get(0)).contains("through a staging table");
    assertThatThrownBy(() -> run(load.formatted("a").replace(", bad_every => 400", "")))
        .hasMessageContaining("numbers line 2501")
        .hasMessageContaining("does not take this row");
    assertThat(run("SELECT count(*) FROM dw.t")).containsExactly("0");
    run(load.formatted("b") + " LOG ERRORS INTO dw.bad");
    assertThat(Shaky.FAILED_ONCE).contains(server + "b0", server + "b1", server + "b2");
    assertThat(run("SELECT k FROM dw.t ORDER BY id"))
        .isEqualTo(
            LongStream.rangeClosed(1, 3000)
                .filter(n -> n % 400 != 0 && n != 2501)
                .mapToObj(Long::toString)
                .toList());
    assertThat(run("SELECT line FROM dw.bad WHERE load_committed ORDER BY line"))
        .containsExactly("400", "800", "1200", "1600", "2000", "2400", "2501", "2800");
    assertThat(run("SHOW TABLES FROM dw")).containsExactly("bad | table", "t | table");
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES", "MARIADB"})
  void stagedLoadIsPartOfItsTransaction(Server server) throws SQLException {
    attach(server, spark);
    run(
        "CREATE TABLE dw.t AS SELECT n, label, TIMESTAMP '2026-01-02 03:04:05.678901' AS at, n % 2 = 0 AS even FROM numbers(100)");
    run("BEGIN; DELETE FROM dw.t; INSERT INTO dw.t (n) SELECT n FROM numbers(7)");
    assertThat(run("SELECT count(*) FROM dw.t")).containsExactly("7");
    run("ROLLBACK");
    assertThat(run("SELECT count(*), max(at), count(*) FILTER (WHERE even) FROM dw.t"))
        .containsExactly("100 | 2026-01-02 03:04:05.678901 | 50");
    assertThat(run("SHOW TABLES FROM dw")).containsExactly("t | table");
  }

  @Test
  void typesThatOnlyPostgresHasAreStaged() throws SQLException {
    Server.POSTGRES.attachTo(spark, folder);
    run(
        "CALL execute_sql('dw', 'CREATE TYPE mood AS ENUM (''up''); CREATE TABLE \"T t\" (m mood, j jsonb, a inet)')");
    run(
        "INSERT INTO dw.\"T t\" SELECT 'up', '[' || n || ']', '10.0.0.' || n FROM numbers(300) LOG ERRORS INTO bad");
    assertThat(
            run(
                "SELECT count(*), min(j) FROM dw.\"T t\" UNION ALL SELECT count(*), CAST(min(line) AS VARCHAR) FROM bad"))
        .containsExactly("255 | [100]", "45 | 256");
  }
}
