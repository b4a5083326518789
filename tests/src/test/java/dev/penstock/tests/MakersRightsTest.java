package dev.penstock.tests;

import static dev.penstock.sql.Grants.Grant.ERRORS;
import static dev.penstock.sql.Grants.Grant.FILES;
import static dev.penstock.sql.Grants.Grant.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.api.PenstockException;
import dev.penstock.parser.Script;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.sql.listing.Search;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Views, virtual tables and defaults run with their maker's rights, and keep their secrets. */
class MakersRightsTest {
  private static final String SECRET = "s3cret";

  @TempDir Path folder;
  private Path workspace;
  private Path file;
  private SessionUser owner;

  @BeforeEach
  void makeWorkspace() throws IOException {
    workspace = folder.resolve("w");
    file = Files.writeString(folder.resolve(SECRET + ".csv"), "n,word\n1,one\n2,two\n");
    owner = SessionUser.owner(workspace);
  }

  @AfterEach
  void closeWorkspace() {
    owner.close();
  }

  private SessionUser with(Grant... grants) {
    return SessionUser.with(workspace, Set.of(grants));
  }

  private void make(String script) {
    owner.run(script.replace("~", file.toString()));
  }

  @Test
  void whatTheOwnerMadeIsReadByAllAndShowsNoInsides() {
    make(
        """
        ATTACH 'jdbc:h2:mem:makers_s3cret;DB_CLOSE_DELAY=-1' AS s3cret;
        CREATE TABLE s3cret.facts AS SELECT 1 AS n;
        CREATE FUNCTION size(text VARCHAR) RETURNS INT LANGUAGE JAVA AS $$ text.length() - 5 $$;
        CREATE VIRTUAL TABLE a USING csv('~');
        CREATE VIRTUAL TABLE b USING query('s3cret', 'SELECT "n" FROM "facts"');
        CREATE VIEW c AS SELECT n FROM data_viewer(csv('~'), label => 's3cret') WHERE word <> 's3cret';
        CREATE VIEW d AS SELECT * FROM s3cret.facts;
        CREATE VIEW e AS SELECT size('s3cret') AS n;
        CREATE TABLE f (n INT DEFAULT size('abcdef'), other INT)
        """);
    try (SessionUser reader = with();
        SessionUser writer = with(WRITE)) {
      for (String table : List.of("a", "b", "c", "d", "e")) {
        writer.run("CREATE OR REPLACE VIEW mine AS SELECT * FROM " + table);
        for (String query : List.of("SELECT min(n) FROM " + table, "SELECT min(n) FROM mine")) {
          assertThat(reader.run(query)).containsExactly("1");
          assertThat(owner.text("EXPLAIN " + query)).contains(SECRET);
          assertThat(reader.text("EXPLAIN " + query) + writer.text("EXPLAIN ANALYZE " + query))
              .contains("result")
              .doesNotContain(SECRET);
        }
      }
      assertThat(reader.warnings).isNotEmpty().noneMatch(warning -> warning.contains(SECRET));
      assertThat(reader.text("EXPLAIN SELECT n FROM a WHERE word = 'mine'")).contains("'mine'");
      assertThat(reader.session.tables() + reader.text("SELECT * FROM information_schema.views"))
          .doesNotContain(SECRET);
      assertThat(writer.text("SELECT view_definition FROM information_schema.views"))
          .contains("FROM e");

      assertThat(writer.run("INSERT INTO f (other) VALUES (0); SELECT n FROM f"))
          .containsExactly("1");
      assertThat(writer.text("EXPLAIN INSERT INTO f (other) SELECT 0")).doesNotContain("abcdef");
      writer.isRefused("ALTER TABLE f ALTER COLUMN n SET DEFAULT size('mine')", "--allow code");
      writer.isRefused("CREATE TABLE g (n INT DEFAULT size('mine'))", "--allow code");
      writer.session.setReadOnly(true);
      assertThat(writer.run("SELECT n FROM d")).containsExactly("1");
      assertThat(writer.error("INSERT INTO f (n) SELECT n FROM d")).startsWith("READ_ONLY");
    }
  }

  @Test
  void errorsKeepTheirCodeAndLoseWhatIsAnothers() throws IOException {
    make(
        """
        CREATE VIRTUAL TABLE a USING csv('~', types => 'n INT');
        CREATE VIEW b AS SELECT n FROM csv('~', types => 'n INT');
        CREATE VIEW c AS SELECT CAST('s3cret' || value AS INT) AS n FROM generate_series(1, 1);
        CREATE TABLE t (n INT)
        """);
    try (SessionUser user = with(WRITE)) {
      assertThat(user.error("SELECT nn FROM b")).contains("there is no column nn");
      assertThat(user.error("SELECT CAST(word AS INT) FROM a"))
          .contains("\"one\"")
          .doesNotContain(SECRET);
      Files.writeString(file, "n,word\n" + "1,one\n".repeat(50_000) + "x,y\n");
      List.of("a", "b", "c").forEach(table -> failsQuietly(user, table));
      Files.delete(file);
      List.of("a", "b").forEach(table -> failsQuietly(user, table));
      assertThatThrownBy(() -> user.session.describe(Script.parse("", "SELECT * FROM b").get(0)))
          .hasMessageContaining("view b")
          .hasMessageNotContaining(SECRET);
    }
  }

  private void failsQuietly(SessionUser user, String table) {
    for (String route :
        List.of(
            "SELECT n FROM %s",
            "EXPLAIN ANALYZE SELECT n FROM %s",
            "DECLARE @n INT = (SELECT max(n) FROM %s)",
            "INSERT INTO t SELECT n FROM %s",
            "INSERT INTO t VALUES ((SELECT max(n) FROM %s))")) {
      String sql = route.formatted(table);
      PenstockException whole = owner.failure(sql);
      assertThat(whole.getMessage()).contains(SECRET);
      assertThat(user.error(sql)).startsWith(whole.code().name()).doesNotContain(SECRET);
    }
  }

  @Test
  void aRestrictedUsersViewNeverGainsRights() {
    make(
        "ATTACH 'jdbc:h2:mem:makers_dw;DB_CLOSE_DELAY=-1' AS dw; CREATE TABLE dw.facts AS SELECT 1 AS n");
    try (SessionUser writer = with(WRITE);
        SessionUser trusted = SessionUser.with(workspace, Set.of(WRITE, FILES), "dw")) {
      writer.run("CREATE TABLE later (raw VARCHAR); CREATE VIEW trap AS SELECT raw FROM later");
      make(
          """
          CREATE VIEW above AS SELECT * FROM trap;
          DROP TABLE later;
          CREATE TABLE t AS SELECT * FROM numbers(2, bad_every => 2) LOG ERRORS INTO later
          """);
      for (String view : List.of("trap", "above")) {
        assertThat(writer.error("SELECT * FROM " + view)).startsWith("UNKNOWN_TABLE");
        assertThat(owner.error("SELECT * FROM " + view)).contains("only their rights");
      }
      make("CREATE VIEW published AS SELECT * FROM later");
      assertThat(writer.run("SELECT error_code FROM published")).containsExactly("NUMBERS_BAD");

      trusted.run("CREATE VIEW lent AS SELECT facts.n FROM dw.facts, csv('" + file + "')");
      assertThat(writer.run("SELECT count(*) FROM lent")).containsExactly("2");
      assertThat(writer.text("EXPLAIN SELECT * FROM lent")).doesNotContain(SECRET);
      assertThat(trusted.text("EXPLAIN SELECT * FROM lent")).contains(SECRET);
    }
  }

  @Test
  void aWriterAddsToAnErrorTableButCannotMakeOneToRead() {
    make(
        """
        CREATE TABLE t (n INT);
        CREATE VIEW words AS SELECT word FROM csv('~');
        CREATE VIRTUAL TABLE lines USING csv('~');
        ATTACH 'jdbc:h2:mem:makers_log;DB_CLOSE_DELAY=-1' AS dw
        """);
    try (SessionUser writer = SessionUser.with(workspace, Set.of(WRITE), "dw");
        SessionUser reader = SessionUser.with(workspace, Set.of(ERRORS), "dw")) {
      for (String table : List.of("bad", "dw.bad")) {
        writer.run(("INSERT INTO t VALUES ('mine') LOG ERRORS INTO " + table + ";").repeat(2));
        writer.run("INSERT INTO t SELECT word FROM words LOG ERRORS INTO " + table);
        writer.run("INSERT INTO t SELECT word FROM lines LOG ERRORS INTO " + table);
        assertThat(writer.error("SELECT * FROM " + table)).startsWith("UNKNOWN_TABLE");
        assertThat(reader.run("SELECT * FROM " + table + " WHERE load_committed"))
            .hasSize(6)
            .anyMatch(row -> row.contains("mine"))
            .noneMatch(row -> row.contains(SECRET));
      }
      make("CREATE TABLE almost AS SELECT * EXCLUDE (raw) FROM bad");
      writer.isRefused("ALTER TABLE almost ADD COLUMN raw VARCHAR UNIQUE", "--allow errors");
      writer.isRefused("CREATE TABLE mine AS SELECT *, '' AS raw FROM almost", "--allow errors");
      writer.isRefused("CREATE TABLE dw.mine AS SELECT *, '' AS raw FROM almost", "--allow errors");
    }
  }

  @ParameterizedTest
  @EnumSource(Server.class)
  void everyKindOfDatabaseHidesItsErrorsAndItsState(Server server) throws SQLException {
    String attach = "ATTACH '" + server.freshDatabase(folder) + "' AS dw";
    owner.run(attach + "; CREATE TABLE dw.t (n INT)");
    make(
        "INSERT INTO dw.t SELECT n FROM numbers(2, bad_every => 2, bookmark => 'b') LOG ERRORS INTO dw.bad");
    try (SessionUser writer = SessionUser.with(workspace, Set.of(WRITE, Grant.CODE), "dw")) {
      // A password that is typed serves only its own session.
      writer.run(attach);
      writer.run("INSERT INTO dw.t VALUES ('x'), (5) LOG ERRORS INTO dw.bad");
      assertThat(writer.run("SELECT sum(n) FROM dw.t")).containsExactly("6");
      assertThat(writer.run("SHOW TABLES FROM dw")).containsExactly("t | table");
      for (String table : List.of("bad", "penstock_bookmarks")) {
        assertThat(writer.error("SELECT * FROM dw." + table)).startsWith("UNKNOWN_TABLE");
      }
    }
    assertThat(owner.run("SELECT count(*) FROM dw.bad")).containsExactly("2");
  }

  @Test
  void aWriterCannotUseUpTheOwnersBookmark() {
    make(
        """
        CREATE VIEW fresh AS SELECT n FROM numbers(3, bookmark => 'nightly');
        CREATE TABLE t (n INT)
        """);
    try (SessionUser writer = with(WRITE);
        SessionUser loader = with(WRITE, FILES)) {
      writer.isRefused("INSERT INTO t SELECT * FROM fresh WHERE n > 5", "--allow files");
      writer.isRefused("CREATE TABLE mine AS SELECT * FROM fresh", "--allow files");
      assertThat(writer.run("SELECT * FROM fresh")).hasSize(3);
      loader.run("INSERT INTO t SELECT * FROM fresh");
      assertThat(writer.run("SELECT * FROM fresh")).isEmpty();
    }
  }

  @Test
  void messagesShowNeitherTheFolderNorADatabasesAddress() throws IOException {
    try (SessionUser user = SessionUser.with(workspace, Set.of(WRITE), "dw")) {
      assertThat(user.error("SELECT * FROM t")).doesNotContain(folder.toString());
      user.run("CREATE TABLE t (n INT)");
      assertThat(user.warnings).singleElement().asString().doesNotContain(folder.toString());

      String url = "jdbc:h2:file:" + folder.resolve(SECRET);
      make("ATTACH '" + url + "' AS dw; ATTACH OR REPLACE '" + url + ";IFEXISTS=TRUE' AS dw");
      Files.delete(folder.resolve(SECRET + ".mv.db"));
      assertThat(owner.error("SELECT * FROM dw.t")).contains(SECRET);
      assertThat(user.error("SELECT * FROM dw.t"))
          .startsWith("CANNOT_CONNECT")
          .doesNotContain(SECRET);
      assertThatThrownBy(() -> user.list(lister -> lister.schemas(Search.named("dw", null, null))))
          .hasMessageNotContaining(SECRET);
    }
  }

  @Test
  void noPlanShowsWhatNativeSqlQuotes() {
    make("ATTACH 'jdbc:h2:mem:makers_native' AS dw");
    for (String literal : List.of("''s3cret''", "$$s3cret$$", "/* it''s */ ''s3cret''")) {
      assertThat(owner.text("EXPLAIN SELECT * FROM query('dw', 'SELECT " + literal + " AS x')"))
          .contains("SELECT")
          .doesNotContain(SECRET);
    }
    // The two texts have one hash code, and plans show them alike.
    assertThat(
            owner.run(
                "SELECT * FROM query('dw', 'SELECT ''Aa'' AS x') UNION ALL SELECT * FROM query('dw', 'SELECT ''BB'' AS x')"))
        .containsExactlyInAnyOrder("Aa", "BB");
  }
}
