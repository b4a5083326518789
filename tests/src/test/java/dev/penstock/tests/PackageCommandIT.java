package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What needs a process of its own: the environment, and a kill inside another database's commit.
 */
class PackageCommandIT {
  @TempDir Path folder;

  @Test
  void settingsWinInTheirOrder() throws Exception {
    List<String> layers =
        List.of(
            "declared", "tabled", "first", "second", "environment", "parent", "argument", "set");
    // The variable that is named after a layer is given a value by that one and by all that are
    // weaker.
    BiFunction<String, String, List<String>> from =
        (layer, pattern) ->
            layers.subList(layers.indexOf(layer), layers.size()).stream()
                .map(name -> pattern.formatted(name, layer))
                .toList();
    try (Connection connection = Sql.open(folder.resolve("penstock-data"))) {
      Sql.run(
          connection,
          "CREATE TABLE settings (PackagePath, ConfiguredValue, ConfiguredValueType) AS VALUES "
              + String.join(
                  ",",
                  from.apply(
                      "tabled", "('\\Package.Variables[User::v_%s].Value', '%s', 'String')")));
    }
    Files.writeString(
        folder.resolve("child.sql"),
        "CONFIGURE FROM settings;"
            + String.join("", from.apply("declared", "DECLARE @v_%s VARCHAR = '%s';"))
            + "SELECT "
            + String.join(" || ' ' || ", from.apply("declared", "@v_%s"))
            + " AS winners;");
    Files.writeString(
        folder.resolve("parent.sql"),
        "BEGIN "
            + String.join("", from.apply("parent", "DECLARE @v_%s VARCHAR = '%s';"))
            + "CALL run_package('child.sql', "
            + String.join(",", from.apply("argument", "v_%s => '%s'"))
            + "); END;");
    Files.write(folder.resolve("a.properties"), from.apply("first", "v_%s = %s"));
    Files.writeString(
        folder.resolve("b.dtsConfig"),
        "<DTSConfiguration>"
            + String.join(
                "",
                from.apply(
                    "second",
                    "<Configuration Path='\\Package.Variables[User::v_%s].Value'><ConfiguredValue>%s</ConfiguredValue></Configuration>"))
            + "</DTSConfiguration>");
    ProcessBuilder command =
        new ProcessBuilder(new ArrayList<>(QuickStart.command()))
            .directory(folder.toFile())
            .redirectErrorStream(true);
    command
        .command()
        .addAll(
            List.of(
                "run parent.sql -w penstock-data --format csv --set v_set=set --config a.properties --config b.dtsConfig"
                    .split(" ")));
    layers
        .subList(4, 8)
        .forEach(
            name ->
                command
                    .environment()
                    .put("PENSTOCK_VAR_V_" + name.toUpperCase(Locale.ROOT), "environment"));
    assertThat(new String(command.start().getInputStream().readAllBytes(), UTF_8))
        .contains(String.join(" ", layers));
  }

  @Test
  void checkReportsAndSetsItsStatus() throws Exception {
    Files.writeString(
        folder.resolve("p.sql"), "TASK a AS SELECT * FROM typo;\nTASK b AFTER c AS VALUES 1;");
    Launch.Result result = Launch.run(folder, "check", "p.sql", "--graph");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).startsWith("flowchart TD\n");
    assertThat(result.err())
        .contains(
            "p.sql line 1, column 25", "p.sql line 2, column 14", "2 statements, 2 problems.");
    assertThat(folder.resolve("penstock-data")).doesNotExist();
  }

  /** One load is killed in a commit that then lands, and the next in one that does not. */
  @ParameterizedTest
  @ValueSource(strings = {"", ", bookmark => 'b' || @r"})
  void killInsideACommitToPostgresLoadsOnce(String bookmark) throws Exception {
    String url = Server.POSTGRES.freshDatabase(folder);
    Files.writeString(
        folder.resolve("p.sql"),
        """
        DECLARE @url VARCHAR SECRET;
        ATTACH @url AS dw;
        TASK load AS FOR r IN (VALUES 1, 2) DO INSERT INTO dw.t SELECT @r FROM iis_log('%s'%s); END FOR;
        """
            .formatted(Path.of("sql-examples/data/logs").toAbsolutePath(), bookmark));
    String[] command = {"run", "p.sql", "--resume", "--set", "url=" + url};
    try (Connection server = DriverManager.getConnection(url)) {
      Sql.run(
          server,
          """
          CREATE TABLE t (n int);
          CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(NEW.n); RETURN NULL; END';
          CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON t INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION stall();
          SELECT pg_advisory_lock(1), pg_advisory_lock(2)
          """);
      for (int load = 1; load <= 2; load++) {
        String stalled =
            "FROM pg_locks JOIN pg_database d ON d.oid = database WHERE datname = current_database() AND locktype = 'advisory' AND NOT granted AND objid = "
                + load;
        try (Launch run = Launch.penstock(folder, command)) {
          while (Sql.run(server, "SELECT pid " + stalled).isEmpty()) {
            assertThat(run.process().isAlive()).as(Files.readString(run.errFile())).isTrue();
            Thread.sleep(10);
          }
        }
        if (load == 2) {
          assertThat(Sql.run(server, "SELECT pg_terminate_backend(pid, 60000) " + stalled))
              .containsExactly("t");
        }
        Sql.run(server, "SELECT pg_advisory_unlock(" + load + ")");
      }
      assertThat(Sql.run(server, "SELECT n, count(*) FROM t GROUP BY n")).containsExactly("1 | 60");
      Launch.Result last = Launch.run(folder, command);
      assertThat(last.status()).as(last.err()).isZero();
      assertThat(Sql.run(server, "SELECT n, count(*) FROM t GROUP BY n ORDER BY n"))
          .containsExactly("1 | 60", "2 | 60");
      assertThat(Sql.run(server, "SELECT * FROM penstock_bookmarks WHERE bookmark LIKE ' run%'"))
          .isEmpty();
    }
    try (Connection connection = Sql.open(folder.resolve("penstock-data"))) {
      assertThat(Sql.run(connection, "SELECT status FROM sys.runs"))
          .containsExactly("interrupted", "interrupted", "succeeded");
      assertThat(Sql.run(connection, "SELECT name FROM sys.bookmarks"))
          .hasSize(bookmark.isEmpty() ? 0 : 2);
    }
  }
}
