package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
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

/** Real tools, which know nothing of Penstock, on the packaged jar: embedded, and as a server. */
class BrowsingToolsIT {
  // Held here, since a logger that is collected forgets its level.
  private static final List<Logger> CHATTY =
      List.of(Logger.getLogger("schemacrawler"), Logger.getLogger("us.fatehi"));

  @TempDir static Path folder;
  private static Path workspace;
  private static ServeProcess server;
  private static JarDriver driver;

  @BeforeAll
  static void fillAndServe() throws Exception {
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
    server = ServeProcess.start(folder, "-w", workspace.toString());
    driver = JarDriver.penstock();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static String url(EitherRoute.Route route) {
    return route == EitherRoute.Route.EMBEDDED
        ? "jdbc:penstock:" + workspace
        : "jdbc:penstock://" + server.address();
  }

  @ParameterizedTest
  @EnumSource
  void hikariLendsConnectionsToManyThreads(EitherRoute.Route route) throws Exception {
    HikariConfig config = new HikariConfig();
    config.setDataSource(driver.source(url(route), server.password()));
    config.setMaximumPoolSize(3);
    config.setReadOnly(true);
    ExecutorService threads = Executors.newFixedThreadPool(6);
    try (HikariDataSource pool = new HikariDataSource(config)) {
      Callable<List<String>> query =
          () -> {
            try (Connection connection = pool.getConnection()) {
              return Sql.run(connection, "SELECT id FROM home");
            }
          };
      for (Future<List<String>> answer : threads.invokeAll(Collections.nCopies(12, query))) {
        assertThat(answer.get()).containsExactly("7");
      }
    } finally {
      threads.shutdown();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"PROTOBUF", "JSON"})
  void avaticasOwnJarBrowsesAndQueries(Served.Protocol protocol) throws Exception {
    try (Connection connection =
        JarDriver.avatica().connect(Served.url(protocol, server.address(), server.password()))) {
      assertThat(
              Sql.values(connection.getMetaData().getTables(null, "main", "%", null), "TABLE_NAME"))
          .containsExactly("hits", "pages", "home");
      assertThat(connection.getMetaData().getSQLKeywords()).contains("ATTACH");
      PreparedStatement query =
          connection.prepareStatement(
              "SELECT url, TIMESTAMP '2026-03-01 10:00:00.5' FROM home WHERE id = ?");
      query.setInt(1, 7);
      assertThat(Sql.rows(query.executeQuery())).containsExactly("/ | 2026-03-01 10:00:00.500");
      assertThatThrownBy(() -> Sql.run(connection, "DELETE FROM pages"))
          .hasMessageContaining("NOT_ALLOWED");
      assertThat(Sql.run(connection, "SELECT count(*) FROM pages")).containsExactly("1");
    }
  }

  @ParameterizedTest
  @EnumSource
  void schemaCrawlerReadsTheWholeCatalog(EitherRoute.Route route) throws Exception {
    CHATTY.forEach(logger -> logger.setLevel(Level.WARNING));
    try (DatabaseConnectionSource source =
        DatabaseConnectionSources.fromDataSource(driver.source(url(route), server.password()))) {
      Catalog catalog =
          SchemaCrawlerUtility.getCatalog(
              source,
              SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
                  .withLimitOptions(
                      // Each routine costs it a call, and there are hundreds.
                      LimitOptionsBuilder.builder()
                          .includeRoutines(Pattern.compile(".*(abs|iis_log|map_month|execute_sql)"))
                          .toOptions())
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
          .contains(route == EitherRoute.Route.EMBEDDED ? "execute_sql" : "map_month");
    }
  }

  @ParameterizedTest
  @EnumSource
  void sqlLineBrowsesAndQueries(EitherRoute.Route route) throws Exception {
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
            url(route),
            "-n",
            "penstock",
            "-p",
            server.password(),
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
              "'42'");
      assertThat(result.out().contains("'execute_sql'"))
          .isEqualTo(route == EitherRoute.Route.EMBEDDED);
      assertThat(result.status()).isZero();
    }
  }
}
