package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What needs a process of its own: drivers from a folder, passwords from the environment,
 * compacting.
 */
class UpkeepIT {
  private static final String LOAD =
      "CREATE TABLE t AS SELECT n, repeat(label, 9) AS text FROM (SELECT value AS n, '#' || value AS label FROM generate_series(1, 60000));"
          + "DELETE FROM t WHERE n > 1000";

  @TempDir Path folder;

  @Test
  void driverComesFromTheAdaptersFolderAndPasswordFromTheEnvironment() throws Exception {
    String[] url = Server.MARIADB.freshDatabase(folder).split("&password=", -1);
    String attach =
        "ATTACH @url AS dw (PASSWORD ENV 'DW_PASSWORD'); CREATE TABLE dw.t AS SELECT 7 AS n";
    assertThat(
            Launch.run(folder, "sql", "--set", "url=" + url[0], attach.replace(" ENV", "")).err())
        .contains("there is no driver for jdbc:mariadb:", "--adapters");
    Path driver =
        Path.of(
            org.mariadb.jdbc.Driver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    Files.copy(driver, Files.createDirectory(folder.resolve("drivers")).resolve("mariadb.jar"));
    for (String sql : List.of(attach, "SELECT n FROM dw.t WHERE @url <> ''")) {
      List<String> command =
          List.of(
              "env",
              "DW_PASSWORD=" + url[1],
              Launch.JAVA,
              "-jar",
              Launch.JAR.toString(),
              "sql",
              "--adapters",
              "drivers",
              "--format",
              "csv",
              "--set",
              "url=" + url[0],
              sql);
      try (Launch launch = Launch.start(folder, command)) {
        Launch.Result result = launch.finish();
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).isEqualTo(sql.equals(attach) ? "" : "n\n7\n");
      }
    }
  }

  @Test
  void settingAVariableThatTheScriptLacksIsRefused() throws Exception {
    Launch.Result result =
        Launch.run(folder, "sql", "--set", "dya=2", "DECLARE @day INT = 1; SELECT @day");
    assertThat(result.err()).contains("@dya is set, but the script has no such variable");
    assertThat(result.out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void compactShrinksTheFileFromTheOwnerOrAGuest(boolean fromGuest) throws Exception {
    Path file = folder.resolve("penstock-data/main.mv.db");
    try (Connection owner = Sql.open(file.getParent())) {
      Sql.run(owner, LOAD);
      long before = Files.size(file);
      if (fromGuest) {
        assertThat(Launch.run(folder, "sql", "CALL compact()").err()).contains("COMPACTED");
      } else {
        Sql.run(owner, "CALL compact()");
      }
      assertThat(Files.size(file)).isLessThan(before / 10);
      assertThat(Launch.run(folder, "sql", "INSERT INTO t VALUES (0, '')").status()).isZero();
      assertThat(Sql.run(owner, "SELECT count(*) FROM t")).containsExactly("1001");
      assertThatThrownBy(() -> Sql.run(owner, "BEGIN; DELETE FROM t; CALL compact()"))
          .hasMessageContaining("inside a transaction");
    }
  }
}
