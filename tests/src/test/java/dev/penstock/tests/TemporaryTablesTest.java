package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.sql.Grants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who sees a temporary table, for how long, and who may make one. Its SQL is in temporary.sql. */
class TemporaryTablesTest {
  @TempDir Path folder;

  /** The files of temporary tables that this process has open, where the system lists them. */
  private static List<String> temporaryFiles() throws IOException {
    return Sql.openFiles().stream().filter(name -> name.contains("temporary.mv.db")).toList();
  }

  @Test
  void belongsToOneConnectionMakesNoWorkspaceAndLeavesNoFile() throws Exception {
    Path workspace = folder.resolve("w");
    List<String> files;
    try (Connection one = Sql.open(workspace);
        Connection other = Sql.open(workspace)) {
      Sql.run(one, "CREATE TEMP TABLE t AS SELECT * FROM numbers(50000)");
      Sql.run(other, "CREATE TEMP TABLE t AS VALUES 1");
      assertThat(Sql.run(one, "SELECT count(*) FROM t")).containsExactly("50000");
      assertThat(
              Sql.values(
                  one.getMetaData().getTables(null, null, "t", null), "TABLE_SCHEM", "TABLE_TYPE"))
          .containsExactly("temp | LOCAL TEMPORARY");
      files = temporaryFiles();
      assertThat(files).hasSize(Sql.openFiles().isEmpty() ? 0 : 2);
      assertThat(files)
          .as("no name that a kill would leave")
          .allMatch(name -> name.endsWith("(deleted)"));
    }
    assertThat(workspace).doesNotExist();
    files.forEach(name -> assertThat(Path.of(name).getParent()).doesNotExist());
    assertThat(temporaryFiles()).isEmpty();
    try (Connection later = Sql.open(workspace)) {
      assertThat(Sql.run(later, "SHOW TABLES")).isEmpty();
    }
  }

  @Test
  void servesTableausProbeAndFilterThroughAServerThatTakesNoWrites() throws Exception {
    try (Connection owner = Sql.open(folder);
        Served served =
            Served.start(
                folder,
                Served.settings(new Grants(Set.of(Grants.Grant.TEMP), Set.of()), Served.USUAL));
        Connection tool = served.connect(Served.Protocol.OURS)) {
      Sql.run(owner, "CREATE TABLE hits AS SELECT * FROM numbers(9)");
      tool.setReadOnly(true);
      tool.setAutoCommit(false);
      Sql.run(
          tool, "CREATE LOCAL TEMPORARY TABLE \"#Filter\" (\"n\" INTEGER) ON COMMIT PRESERVE ROWS");
      try (PreparedStatement insert =
          tool.prepareStatement("INSERT INTO \"#Filter\" (\"n\") VALUES (?)")) {
        for (int n : List.of(2, 7)) {
          insert.setInt(1, n);
          insert.addBatch();
        }
        insert.executeBatch();
      }
      tool.commit();
      Sql.run(tool, "CREATE INDEX \"i\" ON \"#Filter\" (\"n\")");
      assertThat(
              Sql.run(
                  tool,
                  "SELECT sum(\"hits\".\"n\") FROM \"main\".\"hits\" \"hits\" INNER JOIN \"#Filter\" \"f\" ON \"hits\".\"n\" = \"f\".\"n\" HAVING count(1) > 0"))
          .containsExactly("9");
      Sql.run(tool, "DROP TABLE \"#Filter\"");
    }
  }

  @Test
  void grantReachesNoOtherTable() {
    try (SessionUser owner = SessionUser.owner(folder);
        SessionUser reader = SessionUser.with(folder, Set.of());
        SessionUser user = SessionUser.with(folder, Set.of(Grants.Grant.TEMP))) {
      owner.run("CREATE TABLE t AS SELECT 1 AS n; CREATE INDEX i ON t (n)");
      reader.isRefused("CREATE TEMP TABLE mine (n INT)", "--allow temp");
      reader.isRefused("CREATE TABLE temp.mine (n INT)", "--allow temp");
      user.run(
          "DROP TABLE IF EXISTS mine; CREATE TEMP TABLE mine AS SELECT * FROM t; UPDATE mine SET n = 2");
      user.run(
          "CREATE INDEX own ON mine (n); DROP INDEX own; INSERT INTO mine VALUES ('x') LOG ERRORS INTO temp.bad");
      for (String sql :
          List.of(
              "UPDATE mine SET n = 5 FROM t AS mine",
              "DELETE mine FROM t AS mine",
              "INSERT ALL INTO mine INTO t SELECT 5",
              "INSERT INTO mine SELECT 5 LOG ERRORS INTO main.bad",
              "DROP TABLE mine, t",
              "DROP INDEX i",
              "DROP TABLE IF EXISTS t",
              "DROP TABLE IF EXISTS absent, t",
              "CREATE TABLE mine (n INT)",
              "CREATE OR REPLACE TABLE mine AS SELECT 1",
              "EXPLAIN ANALYZE INSERT INTO t SELECT * FROM mine")) {
        user.isRefused(sql, "--allow write");
      }
      user.isRefused("INSERT INTO mine SELECT 1 FROM csv('a.csv')", "--allow files");
      assertThat(user.error("ALTER TABLE mine RENAME TO main.other"))
          .contains("out of the schema temp");
      assertThat(owner.run("SELECT * FROM t")).containsExactly("1");
      assertThat(owner.run("SHOW TABLES")).containsExactly("t | table");
    }
  }

  @Test
  void packageHasItsOwn() throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("p.sql"),
            "CREATE TEMP TABLE s AS SELECT * FROM t; INSERT INTO t SELECT n + 1 FROM s");
    try (Connection connection = Sql.inMemory()) {
      Sql.run(
          connection,
          "CREATE TABLE t AS SELECT 1 AS n; CREATE TEMP TABLE t AS SELECT 50 AS n; CALL run_package('"
              + script
              + "')");
      assertThat(Sql.run(connection, "SELECT n FROM main.t")).containsExactly("1", "2");
      assertThat(Sql.run(connection, "SHOW TABLES FROM temp"))
          .containsExactly("t | temporary table");
    }
    assertThat(temporaryFiles()).isEmpty();
  }
}
