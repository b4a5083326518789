package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jar inside another program. */
class GuestIT {
  @TempDir Path folder;

  @Test
  void worksInAnIsolatedLoaderAndLeavesItsHostAsItWas() throws Exception {
    Files.writeString(
        folder.resolve("feed.xml"),
        "<rss version='2.0'><channel><title>t</title><item><title>news</title></item></channel></rss>");
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("host.java", Launch.JAVA),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Path.of(Host.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                    .toString(),
                Host.class.getName(),
                Launch.JAR.toString(),
                "jdbc:penstock:workspace",
                "CREATE TABLE t AS SELECT value AS n FROM generate_series(1, 4)",
                "SELECT json_value('{\"a\": 7}', '$.a') FROM t",
                "SELECT title FROM rss('feed.xml')"));
    for (String format : List.of("csv", "jsonl", "xlsx", "xml", "parquet")) {
      command.add(
          "COPY (SELECT n FROM t) TO 't." + format + "'; SELECT count(*) FROM 't." + format + "'");
    }
    command.add("SELECT value FROM generate_series(1, 1000000000000)");
    try (Launch host = Launch.start(folder, command)) {
      assertThat(host.process().waitFor(2, TimeUnit.MINUTES)).as("the JVM ends").isTrue();
      assertThat(host.finish())
          .isEqualTo(new Launch.Result(0, "7\nnews\n4\n4\n4\n4\n4\n1\nt\n", ""));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void worksBesideOldLibrariesThatTheHostUses(boolean oldFirst) throws Exception {
    Files.writeString(folder.resolve("a.json"), "[{\"n\": 5}]");
    String old = Path.of("tests/target/old-libraries").toAbsolutePath() + File.separator + "*";
    String jar = Launch.JAR.toString();
    List<String> command =
        List.of(
            Launch.JAVA,
            "-XX:TieredStopAtLevel=1",
            "-cp",
            String.join(
                File.pathSeparator,
                oldFirst ? old : jar,
                oldFirst ? jar : old,
                Path.of("tests/target/test-classes").toAbsolutePath().toString()),
            OldHost.class.getName(),
            "CREATE TABLE t (n INT PRIMARY KEY); INSERT INTO t VALUES (1), (5); SELECT count(*) FROM t",
            "SELECT sum(t.n) OVER () FROM t JOIN 'a.json' a ON a.n = t.n",
            "ATTACH 'jdbc:h2:./other' AS dw; CREATE TABLE dw.u AS SELECT n FROM t; SELECT max(n) FROM dw.u",
            "SELECT json_value('{\"a\": 7}', '$.a')",
            "CREATE FUNCTION twice(s VARCHAR) RETURNS VARCHAR LANGUAGE JAVA AS $$ s + s $$; SELECT twice('ab')");
    try (Launch host = Launch.start(folder, command)) {
      assertThat(host.finish())
          .isEqualTo(
              new Launch.Result(
                  0,
                  """
                  2
                  5
                  5
                  7
                  abab
                  Guava 16{}
                  Jackson 2.6.7 [1]
                  H2 1.4.200
                  [dev.penstock.jdbc.Driver, org.h2.Driver]
                  """,
                  ""));
    }
  }

  @Test
  void h2FilePassesBetweenStockH2AndTheJar() throws Exception {
    String url = "jdbc:h2:" + folder.resolve("theirs");
    // Alone in its loader, since the tests' own H2 has our class in place of one of its own.
    URL[] h2 = {org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(h2, ClassLoader.getPlatformClassLoader())) {
      Driver stock = (Driver) loader.loadClass("org.h2.Driver").getConstructor().newInstance();
      try (Connection theirs = stock.connect(url + ";DB_CLOSE_ON_EXIT=FALSE", new Properties())) {
        Sql.run(theirs, "CREATE TABLE a (n INT PRIMARY KEY, s VARCHAR UNIQUE, c CLOB)");
        Sql.run(theirs, "INSERT INTO a VALUES (1, 'one', repeat('x', 9000))");
      }
      Launch.Result result =
          Launch.run(
              folder,
              "sql",
              "ATTACH '"
                  + url
                  + "' AS dw; INSERT INTO dw.a SELECT n + 1, 'two', c || 'y' FROM dw.a;"
                  + "CREATE TABLE dw.b (d DATE PRIMARY KEY); INSERT INTO dw.b VALUES (DATE '2026-01-02');"
                  + "CREATE TABLE ours (s VARCHAR PRIMARY KEY); INSERT INTO ours SELECT s FROM dw.a");
      assertThat(result.status()).as(result.err()).isZero();
      try (Connection theirs = stock.connect(url + ";DB_CLOSE_ON_EXIT=FALSE", new Properties())) {
        assertThat(Sql.run(theirs, "SELECT s, length(c), b.* FROM a, \"b\" b ORDER BY n"))
            .containsExactly("one | 9000 | 2026-01-02", "two | 9001 | 2026-01-02");
      }
    }
    for (String file : List.of("theirs.mv.db", "penstock-data/main.mv.db")) {
      assertThat(Files.readString(folder.resolve(file), StandardCharsets.ISO_8859_1))
          .contains("org.h2.mvstore.db.")
          .doesNotContain("shaded");
    }
    try (Connection unshaded = Sql.open(folder.resolve("penstock-data"))) {
      assertThat(Sql.run(unshaded, "SELECT s FROM ours ORDER BY s")).containsExactly("one", "two");
    }
  }

  @Test
  void postgresClassesKeepTheNamesInItsManual() throws Exception {
    String attach =
        "ATTACH '"
            + Server.POSTGRES.freshDatabase(folder)
            + "&socketFactory=org.postgresql.ssl.%s' AS dw";
    String notFound = "could not be instantiated";
    assertThat(Launch.run(folder, "sql", attach.formatted("NoSuchFactory")).err())
        .contains(notFound);
    // This one is found and used. Its sockets speak TLS at once, which the server does not.
    assertThat(Launch.run(folder, "sql", attach.formatted("NonValidatingFactory")).err())
        .contains("CANNOT_CONNECT")
        .doesNotContain(notFound);
  }

  @Test
  void fewLibrariesKeepTheirNames() throws Exception {
    List<String> classes;
    try (ZipFile jar = new ZipFile(Launch.JAR.toFile())) {
      classes =
          jar.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.endsWith(".class"))
              .map(name -> name.replaceFirst("META-INF/versions/\\d+/", "").replace('/', '.'))
              .toList();
    }
    List<String> kept =
        List.of(
            "dev.penstock.",
            "org.apache.calcite.avatica.",
            "com.microsoft.sqlserver.",
            "microsoft.sql.",
            "mssql.",
            "com.github.luben.zstd.",
            "org.jline.nativ.",
            "org.jspecify.",
            "com.rometools.",
            "org.jdom2.");
    assertThat(classes.stream().filter(name -> kept.stream().noneMatch(name::startsWith)).limit(20))
        .as("classes to relocate in src/cli/pom.xml")
        .isEmpty();
    String metaType = ".mvstore.type.MetaType.class";
    assertThat(classes.stream().filter(name -> name.endsWith(metaType)).map(String::hashCode))
        .as("H2 stores the hash codes of class names")
        .containsExactly(("org.h2" + metaType).hashCode());
  }
}
