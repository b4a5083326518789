package dev.penstock.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Destination;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Loader;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.sql.Grants.Grant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CustomDestinationTest {
  private static final List<String> STORE = new CopyOnWriteArrayList<>();

  @TempDir Path folder;
  private SessionUser owner;

  @Plugin(name = "shelf", doc = "Keeps rows.")
  record Shelf(@Property(doc = "") String key) implements Destination {
    @Override
    public Loader bind(Binder binder) {
      List<Column> columns = binder.inputs(0);
      List<String> pending = new ArrayList<>();
      return new Loader() {
        @Override
        public void write(Batch batch, Task task) {
          for (int row = 0; row < batch.size(); row++) {
            int at = row;
            String text =
                columns.stream()
                    .map(
                        column ->
                            column.name() + "=" + ValueText.literal(batch.vector(column).get(at)))
                    .collect(joining(" "));
            if (text.contains("13")) {
              batch.reject(
                  row, null, new ErrorCode("SHELF_UNLUCKY", "22000").error("unlucky.", ""));
            } else {
              pending.add(text);
            }
          }
        }

        @Override
        public void commit() {
          STORE.addAll(pending);
        }
      };
    }
  }

  @Plugin(name = "shelf", doc = "Reads them.")
  record ShelfReader(String key) implements Source {
    @Override
    public SplitReader bind(Binder binder) {
      Column line = binder.output("line", Type.VARCHAR);
      return (split, out, task) -> STORE.forEach(each -> out.set(line, each).endRow());
    }
  }

  @BeforeEach
  void create() {
    STORE.clear();
    owner = SessionUser.owner(folder);
    owner.session.components().register(Shelf.class);
    owner.run(
        "CREATE VIRTUAL TABLE loose USING shelf('hush'); CREATE VIRTUAL TABLE typed (n INTEGER, s VARCHAR(3)) USING shelf('hush')");
  }

  @AfterEach
  void close() {
    owner.close();
  }

  @Test
  void takesTheStatementsColumnsOrConvertsToItsOwn() {
    owner.run(
        """
        INSERT INTO loose SELECT 1 AS a, 'x' AS b;
        INSERT INTO loose (c) VALUES (2), (3);
        INSERT INTO typed VALUES ('4', 5);
        INSERT INTO typed BY NAME SELECT 'y' AS s;
        """);
    assertThat(STORE).containsExactly("a=1 b='x'", "c=2", "c=3", "n=4 s='5'", "n=NULL s='y'");
    assertThat(owner.error("INSERT INTO typed (s) VALUES ('long')")).contains("TEXT_TOO_LONG");
    assertThat(owner.error("INSERT INTO loose (a, b) SELECT 1")).contains("2 columns are named");
    assertThat(owner.run("DESCRIBE typed")).hasSize(2);
    assertThat(owner.text("EXPLAIN INSERT INTO loose SELECT 1 AS a"))
        .startsWith("shelf (key => 'hush')");
    assertThat(STORE).hasSize(5);
  }

  @Test
  void hasAnErrorOutputAndJoinsAFanOut() {
    assertThat(owner.error("INSERT INTO loose SELECT value FROM generate_series(12, 14)"))
        .contains("SHELF_UNLUCKY: shelf: unlucky");
    assertThat(STORE).isEmpty();

    owner.run(
        "CREATE TABLE t (n BIGINT); INSERT ALL INTO t INTO loose SELECT value AS n FROM generate_series(12, 14) LOG ERRORS INTO bad");
    assertThat(STORE).containsExactly("n=12", "n=14");
    assertThat(owner.run("SELECT component, raw, (SELECT count(*) FROM t) FROM bad"))
        .containsExactly("shelf | {\"n\":13} | 3");
  }

  @Test
  void refusesWhatItCannotDo() throws IOException {
    assertThat(owner.error("SELECT * FROM loose")).contains("cannot be read");
    assertThat(owner.error("SELECT * FROM shelf('k')"))
        .contains("is a destination", "CREATE VIRTUAL TABLE");
    assertThat(owner.error("DELETE FROM typed")).contains("only INSERT can change");
    assertThat(owner.error("CREATE VIRTUAL TABLE x USING shelf()")).contains("key is missing");
    assertThat(owner.error("CREATE VIRTUAL TABLE x (a INT) USING generate_series(1, 2)"))
        .contains("names its own columns");
    assertThat(owner.error("INSERT INTO loose SELECT n FROM numbers(3, bookmark => 'b')"))
        .contains("BOOKMARK_REFUSED");

    Path file = Files.writeString(folder.resolve("a.csv"), "a\n1\n");
    assertThat(
            owner.error(
                "CREATE VIRTUAL TABLE f USING csv('" + file + "'); INSERT INTO f VALUES (2)"))
        .contains("can only be read");
    assertThat(owner.error("CREATE VIRTUAL TABLE g USING jsonl('" + file + "')"))
        .contains("with COPY");
    assertThat(file).hasContent("a\n1\n");

    owner.run("BEGIN; INSERT INTO loose SELECT 1 AS a; ROLLBACK");
    assertThat(owner.warnings).last().asString().contains("a ROLLBACK does not reach it");
  }

  @Test
  void sourceOfTheSameNameMakesItReadable() {
    owner.session.components().register(ShelfReader.class);
    assertThat(
            owner.run(
                "CREATE VIRTUAL TABLE pair USING shelf('k'); INSERT INTO pair VALUES (7); SELECT * FROM pair"))
        .containsExactly("line='7'");
  }

  private SessionUser guest(Grant... grants) {
    SessionUser user = SessionUser.with(folder, Set.of(grants));
    user.session.components().register(Shelf.class);
    return user;
  }

  @Test
  void serversUserNeedsWriteAndExport() {
    try (SessionUser writer = guest(Grant.WRITE, Grant.FILES, Grant.HISTORY);
        SessionUser exporter = guest(Grant.EXPORT);
        SessionUser both = guest(Grant.WRITE, Grant.EXPORT, Grant.HISTORY)) {
      writer.isRefused("INSERT INTO loose SELECT 1", "--allow export");
      writer.isRefused("INSERT ALL INTO loose SELECT 1", "--allow export");
      writer.isRefused("CREATE VIRTUAL TABLE mine USING shelf('k')", "--allow export");
      exporter.isRefused("INSERT INTO loose SELECT 1", "--allow write");
      assertThat(STORE).isEmpty();

      both.run("INSERT INTO loose SELECT 1 AS a");
      assertThat(STORE).containsExactly("a=1");
      assertThat(both.text("EXPLAIN INSERT INTO loose SELECT 1"))
          .contains("shelf")
          .doesNotContain("hush");

      String listed = "SELECT origin FROM sys.components WHERE name = 'shelf'";
      exporter.isRefused(listed, "--allow history");
      assertThat(writer.run(listed)).isEmpty();
      assertThat(both.run(listed)).containsExactly("adapter");
    }
  }
}
