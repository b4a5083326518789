package dev.penstock.tests;

import static dev.penstock.sql.Grants.Grant.ERRORS;
import static dev.penstock.sql.Grants.Grant.EXPORT;
import static dev.penstock.sql.Grants.Grant.FILES;
import static dev.penstock.sql.Grants.Grant.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.api.SqlFunction;
import dev.penstock.parser.Script;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.sql.listing.Search;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each grant allows, by every route, and that a refused statement touches nothing. */
class GrantsTest {
  /** The places where a query can stand in a statement that needs no grant. */
  private static final List<String> READING_ROUTES =
      List.of(
          "%s",
          "SELECT (SELECT count(*) FROM (%s))",
          "SELECT 1 WHERE FALSE AND EXISTS (%s)",
          "WITH unused AS (%s) SELECT 1",
          "SELECT * FROM generate_series(1, (SELECT count(*) FROM (%s)))",
          "SELECT * FROM row_count((%s))",
          "DECLARE @n BIGINT = (SELECT count(*) FROM (%s))",
          "DECLARE @m BIGINT = 0; SET @m = (SELECT count(*) FROM (%s))",
          "EXPLAIN %s",
          "EXPLAIN ANALYZE %s",
          "DESCRIBE %s");

  private static final List<String> WRITING_ROUTES =
      List.of(
          "CREATE TABLE made AS %s",
          "CREATE VIEW made AS %s",
          "CREATE TABLE made (n INT DEFAULT (SELECT count(*) FROM (%s)))",
          "CREATE VIRTUAL TABLE made USING generate_series(1, (SELECT count(*) FROM (%s)))",
          "INSERT INTO t VALUES ((SELECT 10 + count(*) FROM (%s)), 'x')",
          "INSERT ALL INTO t SELECT 10 + count(*), 'x' FROM (%s)",
          "INSERT FIRST WHEN EXISTS (%s) THEN INTO t SELECT 10, 'x'",
          "UPDATE t SET note = 'x' WHERE EXISTS (%s)",
          "MERGE INTO t USING (%s) AS s ON TRUE WHEN MATCHED THEN DELETE",
          "COMMENT ON TABLE t IS (SELECT CAST(count(*) AS VARCHAR) FROM (%s))");

  @TempDir static Path folder;
  private static SessionUser owner;
  private static String before;

  /** An adapter's functions, of which one says nothing about itself. */
  public static final class Functions {
    @SqlFunction(doc = "Unmarked.")
    public static int unmarked(int n) {
      return n;
    }

    @SqlFunction(doc = "Marked.", selfContained = true)
    public static int marked(int n) {
      return n;
    }
  }

  @BeforeAll
  static void makeWorkspace() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "n\n1\n2\n");
    Files.writeString(
        folder.resolve("a.rss"),
        "<rss version='2.0'><channel><item><title>one</title></item></channel></rss>");
    owner = SessionUser.owner(folder.resolve("w"));
    owner.run(
        here(
            """
            CREATE TABLE t (id INT PRIMARY KEY, note VARCHAR);
            INSERT INTO t VALUES (1, 'a');
            CREATE INDEX by_note ON t (note);
            CREATE VIEW v AS SELECT * FROM t;
            CREATE FUNCTION twice(n INT) RETURNS INT LANGUAGE JAVA AS $$ 2 * n $$;
            CREATE TABLE loaded (n BIGINT, label VARCHAR);
            INSERT INTO loaded SELECT * FROM numbers(3, bad_every => 3, bookmark => 'nightly')
              LOG ERRORS INTO rejects;
            CREATE TABLE rejects_copy AS SELECT 1 AS extra, * FROM rejects;
            CREATE INDEX by_raw ON rejects (raw);
            ATTACH 'jdbc:h2:mem:grants_dw;DB_CLOSE_DELAY=-1' AS dw;
            CREATE TABLE dw.facts (n INT PRIMARY KEY);
            CREATE TABLE dw.rejects AS SELECT * FROM rejects;
            ATTACH 'jdbc:h2:mem:grants_payroll;DB_CLOSE_DELAY=-1' AS payroll;
            CREATE TABLE payroll.pay (n BIGINT, label VARCHAR);
            INSERT INTO payroll.pay SELECT * FROM numbers(1, bookmark => 'wages');
            CREATE TABLE "payroll.pay" AS SELECT 7 AS n
            """));
    before = state();
  }

  private static String state() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList()
          + owner.session.tables().toString()
          + owner.list(lister -> lister.routines().functions(Search.named(null, "main", null)))
          + Stream.of(
                  "SELECT * FROM t",
                  "SELECT * FROM loaded",
                  "SELECT * FROM rejects",
                  "SELECT * FROM dw.facts",
                  "SELECT * FROM dw.rejects",
                  "SELECT * FROM payroll.pay",
                  "SELECT * FROM sys.bookmarks",
                  "SELECT * FROM information_schema.tables",
                  "SHOW TABLES FROM dw",
                  "SHOW TABLES FROM payroll",
                  "SHOW DATABASES")
              .map(owner::run)
              .toList();
    }
  }

  @AfterEach
  void nothingWasTouched() throws IOException {
    assertThat(state()).isEqualTo(before);
  }

  @AfterAll
  static void closeWorkspace() {
    owner.close();
  }

  private static String here(String sql) {
    return sql.replace("~", folder.toString());
  }

  private static SessionUser with(Grant... grants) {
    return user(Set.of(grants));
  }

  private static SessionUser without(Grant grant) {
    return user(EnumSet.complementOf(EnumSet.of(grant)));
  }

  private static SessionUser user(Set<Grant> grants) {
    SessionUser user = SessionUser.with(folder.resolve("w"), grants, "DW", "spare");
    user.session.components().register(Functions.class);
    return user;
  }

  private static Stream<String> routesTo(String query) {
    return Stream.concat(READING_ROUTES.stream(), WRITING_ROUTES.stream())
        .map(route -> route.formatted(here(query)));
  }

  @Test
  void withNoGrantOneReadsAndComputes() {
    try (SessionUser user = with()) {
      READING_ROUTES.forEach(route -> user.run(route.formatted("SELECT * FROM v")));
      assertThat(user.run("BEGIN; COMMIT; SELECT marked(id), url_decode('%41') FROM t"))
          .containsExactly("1 | A");
      assertThat(user.run("SELECT month_name FROM map_month(generate_series(2, 2), 'value')"))
          .containsExactly("Feb");
      assertThat(user.run("SELECT n FROM \"payroll.pay\"")).containsExactly("7");
      assertThat(user.run("SELECT count(*) FROM dw.facts")).containsExactly("0");
      assertThat(user.session.isReadOnly()).isTrue();
      user.session.setReadOnly(false);
      user.isRefused("DELETE FROM t", "--allow write");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          FILES   | SELECT * FROM csv('~/a.csv')
          FILES   | SELECT * FROM '~/a.csv'
          FILES   | SELECT * FROM TABLE(files('~/*'))
          FILES   | SELECT * FROM numbers(1)
          CODE    | SELECT twice(1) AS n
          CODE    | SELECT unmarked(1) AS n
          CODE    | SELECT * FROM audit(t)
          CODE    | SELECT * FROM numbered(t)
          CODE    | SELECT * FROM query('dw', 'SELECT 1 AS n')
          HISTORY | SELECT * FROM sys.bookmarks
          HISTORY | SELECT * FROM main.sys.bookmarks
          """)
  void aQueryNeedsItsGrantByEveryRouteAndNoOther(Grant grant, String query) {
    try (SessionUser lacking = without(grant);
        SessionUser holding = with(grant)) {
      String flag = "--allow " + grant.word();
      routesTo(query).forEach(sql -> lacking.isRefused(sql, flag));
      lacking.isRefused(here("COPY (" + query + ") TO '~/out.csv'"), flag);
      assertThatThrownBy(() -> lacking.session.describe(Script.parse("", here(query)).get(0)))
          .hasMessageContaining(flag);
      assertThat(holding.run(here(query))).isNotEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          WRITE  | INSERT INTO t VALUES (2, 'b')
          WRITE  | EXPLAIN ANALYZE INSERT INTO t VALUES (2, 'b')
          WRITE  | INSERT ALL INTO t SELECT 2, 'b'
          WRITE  | UPDATE t SET note = 'b'
          WRITE  | DELETE FROM t
          WRITE  | MERGE INTO t USING v ON t.id = v.id WHEN MATCHED THEN DELETE
          WRITE  | INSERT INTO dw.facts VALUES (1)
          WRITE  | DELETE FROM dw.facts
          WRITE  | TRUNCATE TABLE t
          WRITE  | CREATE TABLE made (n INT)
          WRITE  | CREATE OR REPLACE VIEW v AS SELECT 1 AS n
          WRITE  | CREATE VIRTUAL TABLE made USING generate_series(1, 2)
          WRITE  | ALTER TABLE t ADD COLUMN more INT
          WRITE  | ALTER TABLE t RENAME TO made
          WRITE  | CREATE INDEX by_id ON t (id)
          WRITE  | DROP INDEX by_note
          WRITE  | DROP VIEW v
          WRITE  | COMMENT ON TABLE t IS 'x'
          CODE   | CREATE FUNCTION made() RETURNS INT LANGUAGE JAVA AS $$ 1 $$
          CODE   | DROP FUNCTION twice
          CODE   | ATTACH 'jdbc:h2:mem:grants_spare' AS spare
          CODE   | DETACH dw
          CODE   | CALL execute_sql('dw', 'INSERT INTO "facts" VALUES (1)')
          CODE   | {call execute_sql('dw', 'INSERT INTO "facts" VALUES (1)')}
          CODE   | CALL compact()
          """)
  void aChangeNeedsItsGrantAndNoOther(Grant grant, String statement) {
    try (SessionUser lacking = without(grant);
        SessionUser holding = with(grant)) {
      lacking.isRefused(statement, "--allow " + grant.word());
      holding.session.setReadOnly(true);
      assertThat(holding.failure(statement).code().name()).isEqualTo("READ_ONLY");
      holding.session.setReadOnly(false);
      assertThat(holding.session.isReadOnly()).isFalse();
      holding.run("BEGIN; " + statement + "; ROLLBACK");
    }
  }

  @Test
  void copyNeedsExportAndItsErrorTableNeedsWrite() throws IOException {
    String copy = here("COPY (SELECT * FROM t) TO '~/out.csv'");
    try (SessionUser lacking = without(EXPORT);
        SessionUser holding = with(EXPORT)) {
      lacking.isRefused(copy, "--allow export");
      lacking.isRefused("EXPLAIN ANALYZE " + copy, "--allow export");
      holding.isRefused(copy + " LOG ERRORS INTO made", "--allow write");
      assertThat(folder.resolve("out.csv")).doesNotExist();
      holding.run(copy);
      assertThat(Files.readAllLines(folder.resolve("out.csv"))).containsExactly("id,note", "1,a");
      Files.delete(folder.resolve("out.csv"));
    }
  }

  @Test
  void someStatementsNeedTwoGrants() {
    try (SessionUser writer = with(WRITE);
        SessionUser reader = with(FILES);
        SessionUser both = with(WRITE, FILES)) {
      for (String statement :
          List.of(
              here("CREATE VIRTUAL TABLE made USING csv('~/a.csv')"),
              "RESET BOOKMARK 'nightly'",
              "TRUNCATE TABLE loaded RESET BOOKMARKS")) {
        writer.isRefused(statement, "--allow files");
        reader.isRefused(statement, "--allow write");
        both.run("BEGIN; " + statement + "; ROLLBACK");
      }
      both.isRefused("RESET BOOKMARK (SELECT min(name) FROM sys.bookmarks)", "--allow history");
      assertThat(both.error("RESET BOOKMARK 'nightli'")).doesNotContain("nightly");
      assertThat(reader.run(here("SELECT title FROM rss('~/a.rss')"))).containsExactly("one");
      for (String argument : List.of("authorization_env", "query_env", "headers_env")) {
        String call = here("rss('~/a.rss', " + argument + " => 'PENSTOCK_UNSET')");
        both.isRefused("SELECT * FROM " + call, "--allow code");
        both.isRefused("CREATE VIRTUAL TABLE made USING " + call, "--allow code");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rejects", "main.main.REJECTS_COPY", "dw.rejects"})
  void anErrorTableIsAbsentWithoutItsGrant(String table) {
    try (SessionUser lacking = without(ERRORS);
        SessionUser holding = with(ERRORS)) {
      Stream.concat(
              routesTo("SELECT * FROM " + table),
              Stream.of(
                      "DESCRIBE %s",
                      "SELECT * FROM row_count(%s)",
                      "INSERT INTO %s (raw) VALUES ('x')",
                      "UPDATE %s SET line = 1 WHERE raw LIKE '3%%'",
                      "DELETE FROM %s",
                      "MERGE INTO %s AS e USING t ON e.line = t.id WHEN MATCHED THEN DELETE",
                      "TRUNCATE TABLE %s",
                      "DROP TABLE %s")
                  .map(statement -> statement.formatted(table)))
          .forEach(sql -> assertThat(lacking.error(sql)).as(sql).startsWith("UNKNOWN_TABLE"));
      lacking.run("DROP TABLE IF EXISTS " + table);
      lacking.isRefused("CREATE OR REPLACE TABLE " + table + " (n INT)", "--allow errors");
      assertThat(holding.run("SELECT error_code FROM " + table)).containsExactly("NUMBERS_BAD");
    }
  }

  @Test
  void anErrorTableCannotBeAlteredOrFound() {
    try (SessionUser user = without(ERRORS)) {
      for (String statement :
          List.of(
              "ALTER TABLE rejects RENAME TO made",
              "ALTER TABLE rejects DROP COLUMN run_id",
              "ALTER TABLE rejects RENAME COLUMN raw TO cooked",
              "CREATE UNIQUE INDEX probe ON rejects (raw)",
              "COMMENT ON TABLE rejects IS 'x'",
              "DROP INDEX by_raw ON rejects")) {
        assertThat(user.error(statement)).startsWith("UNKNOWN_TABLE");
      }
      assertThat(user.error("DROP INDEX by_raw")).startsWith("UNKNOWN_INDEX");
      user.isRefused("ALTER TABLE t RENAME TO rejects", "--allow errors");
      assertThat(shownTo(user)).doesNotContainIgnoringCase("rejects").contains("loaded", "facts");
    }
    try (SessionUser user = with(ERRORS)) {
      assertThat(shownTo(user)).contains("rejects_copy", "Did you mean rejects?");
    }
  }

  /** Everything that names tables, databases and functions. */
  private static String shownTo(SessionUser user) {
    List<String> shown = new ArrayList<>();
    Stream.of(
            "SHOW TABLES",
            "SHOW TABLES FROM dw",
            "SHOW DATABASES",
            "SELECT * FROM information_schema.tables",
            "SELECT * FROM information_schema.columns")
        .forEach(sql -> shown.add(user.text(sql)));
    Stream.of("SELECT * FROM rejectz", "SELECT * FROM dw.rejectz", "SELECT * FROM payrol.x")
        .forEach(sql -> shown.add(user.error(sql)));
    for (String catalog : List.of("main", "dw", "payroll")) {
      Search all = Search.named(catalog, null, null);
      shown.add(user.list(lister -> lister.schemas(all)));
      shown.add(user.list(lister -> lister.tables(all, null)));
      shown.add(user.list(lister -> lister.tablePrivileges(all)));
      shown.add(user.list(lister -> lister.routines().functions(all)));
      shown.add(user.list(lister -> lister.routines().procedures(all)));
    }
    shown.add(user.list(lister -> lister.catalogs()) + user.session.tables());
    return String.join("\n", shown).replaceAll("payroll[._]pay", "");
  }

  @Test
  void listingsHoldOnlyWhatCanBeUsed() {
    try (SessionUser user = with()) {
      assertThat(shownTo(user))
          .contains("generate_series", "url_decode", "SELECT")
          .doesNotContain("bookmarks", "twice", "unmarked", "iis_log", "audit", "compact", "INSERT")
          .doesNotContain("SESSIONS", "jdbc:");
      assertThat(user.error("SELECT * FROM dw.information_schema.sessions"))
          .startsWith("UNKNOWN_TABLE");
    }
    try (SessionUser user = user(EnumSet.allOf(Grant.class))) {
      assertThat(shownTo(user))
          .contains("bookmarks", "twice", "unmarked", "iis_log", "audit", "compact", "INSERT")
          .doesNotContain("payroll", "jdbc:");
      assertThat(user.run("SHOW DATABASES")).containsExactly("dw | null | null");
    }
  }

  @Test
  void aDatabaseThatIsNotNamedIsLikeOneThatIsNotThere() {
    try (SessionUser user = user(EnumSet.allOf(Grant.class))) {
      Stream.concat(
              routesTo("SELECT * FROM payroll.pay"),
              Stream.of(
                  "SELECT * FROM payroll.public.pay",
                  "SELECT * FROM \"$attached\".payroll.public.pay",
                  "SELECT * FROM \"$default\".payroll.pay",
                  "SELECT payroll.pay.n FROM payroll.public.pay",
                  "SELECT * FROM query('payroll', 'SELECT 1')",
                  "CALL execute_sql(database => 'payroll', sql => 'DROP TABLE pay')",
                  "SHOW TABLES FROM payroll",
                  "DESCRIBE payroll.pay",
                  "DELETE FROM payroll.pay",
                  "DROP TABLE payroll.pay",
                  "ALTER TABLE payroll.pay RENAME TO made",
                  "CREATE TABLE payroll.made (n INT)",
                  "INSERT INTO t VALUES (2, 'b') LOG ERRORS INTO payroll.made",
                  "ATTACH OR REPLACE 'jdbc:h2:mem:grants_spare' AS payroll",
                  "DETACH payroll"))
          .forEach(
              sql ->
                  assertThat(user.error(sql).replace("payroll", "nothere"))
                      .isEqualTo(
                          user.error(sql.replace("payroll", "nothere").replace("@m", "@k"))));
      assertThat(user.error("SELECT * FROM payroll.pay")).startsWith("UNKNOWN_DATABASE");
      assertThat(user.run("SELECT name FROM sys.bookmarks")).containsExactly("nightly");
      assertThat(user.error("RESET BOOKMARK 'wages'")).startsWith("UNKNOWN_BOOKMARK");
      user.isRefused("SELECT * FROM numbers(1, bookmark => 'wages')", "--database");
      user.isRefused("ATTACH 'jdbc:h2:mem:grants_spare' AS other", "--database other");
    }
  }

  @Test
  void noFunctionOfCalciteTellsOfTheMachineOrReadsXml() {
    try (SessionUser user = with()) {
      for (String call :
          List.of(
              "user",
              "current_user",
              "system_user",
              "session_user",
              "current_path",
              "current_role",
              "user()",
              "current_user()",
              "system_user()",
              "\"SYSTEM_USER\"()",
              "{fn system_user()}",
              "extractvalue('<a/>', '/a')",
              "xmltransform('<a/>', '<a/>')")) {
        assertThat(user.error("SELECT " + call)).matches("(?s)(UNKNOWN_|SYNTAX_).*");
      }
      assertThat(user.run("SELECT {fn user()}")).containsExactly("");
    }
  }
}
