package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import schemacrawler.inclusionrule.IncludeAll;
import schemacrawler.schema.Catalog;
import schemacrawler.schema.Routine;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LimitOptionsBuilder;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.utility.SchemaCrawlerUtility;
import sqlline.SqlLine;
import us.fatehi.utility.datasource.DatabaseConnectionSource;
import us.fatehi.utility.datasource.DatabaseConnectionSources;
import us.fatehi.utility.datasource.MultiUseUserCredentials;

/** Real tools, which know nothing of Penstock. */
class BrowsingToolsIT {
  // Held here, since a logger that is collected forgets its level.
  private static final List<Logger> CHATTY =
      List.of(Logger.getLogger("schemacrawler"), Logger.getLogger("us.fatehi"));

  @TempDir Path folder;
  private Path workspace;

  @BeforeEach
  void fill() throws SQLException {
    workspace = folder.resolve("w");
    try (Connection connection = Sql.open(workspace)) {
      Server.H2.attachTo(connection, folder);
      Sql.run(
          connection,
          """
          CREATE VIRTUAL TABLE hits USING iis_log('sql-examples/data/logs');
          CREATE TABLE pages (id INT PRIMARY KEY, url VARCHAR(200) NOT NULL DEFAULT '/');
          CREATE INDEX by_url ON pages (url);
          CREATE VIEW home AS SELECT * FROM pages WHERE url = '/';
          COMMENT ON COLUMN pages.url IS 'Without the host';
          INSERT INTO pages VALUES (7, '/');
          CREATE TABLE dw.facts (n INT)
          """);
    }
  }

  @Test
  void schemaCrawlerReadsTheWholeCatalog() throws Exception {
    CHATTY.forEach(logger -> logger.setLevel(Level.WARNING));
    try (DatabaseConnectionSource source =
        DatabaseConnectionSources.newDatabaseConnectionSource(
            "jdbc:penstock:" + workspace, new MultiUseUserCredentials("any", "any"))) {
      Catalog catalog =
          SchemaCrawlerUtility.getCatalog(
              source,
              SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
                  .withLimitOptions(
                      LimitOptionsBuilder.builder().includeRoutines(new IncludeAll()).toOptions())
                  .withLoadOptions(
                      LoadOptionsBuilder.builder()
                          .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                          .toOptions()));
      assertThat(catalog.getTables())
          .extracting(Table::getFullName)
          .containsExactlyInAnyOrder("main.main.hits", "main.main.pages", "main.main.home");
      Table pages =
          catalog.getTables().stream()
              .filter(table -> table.getName().equals("pages"))
              .findFirst()
              .orElseThrow();
      assertThat(pages.getPrimaryKey().getConstrainedColumns())
          .extracting("name")
          .containsExactly("id");
      assertThat(pages.getIndexes())
          .extracting("name")
          .containsExactlyInAnyOrder("pages_pkey", "by_url");
      assertThat(pages.lookupColumn("url").orElseThrow())
          .extracting("size", "nullable", "defaultValue", "remarks")
          .containsExactly(200, false, "'/'", "Without the host");
      assertThat(catalog.getRoutines())
          .extracting(Routine::getName)
          .contains("iis_log", "execute_sql");
    }
  }

  @Test
  void sqlLineBrowsesAndQueries() throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("browse.sql"),
            """
            !dbinfo
            !tables
            !columns pages
            !primarykeys pages
            !indexes pages
            !typeinfo
            !procedures
            SELECT id * 6 AS answer FROM main.main.home;
            """);
    // In a process of its own, since it brings another version of JLine.
    Path tool = Path.of(SqlLine.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<String> command =
        List.of(
            Launch.JAVA,
            "-XX:TieredStopAtLevel=1",
            "-Duser.home=" + folder,
            "-cp",
            tool + File.pathSeparator + Launch.JAR,
            "sqlline.SqlLine",
            "-u",
            "jdbc:penstock:" + workspace,
            "-n",
            "",
            "-p",
            "",
            "--outputformat=csv",
            "--run=" + script);
    try (Launch launch = Launch.start(folder, command)) {
      Launch.Result result = launch.finish();
      assertThat(result.err()).doesNotContain("Error", "Exception");
      assertThat(result.out())
          .contains(
              "'main','main','hits','TABLE'",
              "'Without the host'",
              "'pages_pkey'",
              "'by_url'",
              "'VARBINARY'",
              "'execute_sql'",
              "'42'");
      assertThat(result.status()).isZero();
    }
  }
}
