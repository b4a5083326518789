package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Type;
import dev.penstock.api.Upgrade;
import dev.penstock.sql.Grants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of a virtual table when its component, or its source's columns, change. */
class VersionsTest {
  @TempDir Path folder;

  private static SplitReader row(Binder binder, Object... columnsAndValues) {
    Map<Column, Object> values = new LinkedHashMap<>();
    for (int at = 0; at < columnsAndValues.length; at += 2) {
      Object value = columnsAndValues[at + 1];
      values.put(
          binder.output(
              (String) columnsAndValues[at], value instanceof String ? Type.VARCHAR : Type.INTEGER),
          value);
    }
    return (split, out, task) -> {
      values.forEach(out::set);
      out.endRow();
    };
  }

  @Plugin(name = "it", doc = "")
  record First(int minutes) implements Source {
    @Override
    public SplitReader bind(Binder binder) {
      return row(binder, "kept", minutes, "lost", 2, "retyped", 3);
    }
  }

  @Plugin(name = "it", doc = "", version = 3, upgrade = Third.Renames.class)
  record Third(int millis) implements Source {
    static final class Renames implements Upgrade {
      @Override
      public void toNext(int version, Map<String, String> arguments) {
        int old = Integer.parseInt(arguments.remove(version == 1 ? "minutes" : "seconds"));
        if (old < 0) {
          throw new IllegalArgumentException("negative");
        }
        arguments.put(version == 1 ? "seconds" : "millis", "" + old * (version == 1 ? 60 : 1000));
      }
    }

    @Override
    public SplitReader bind(Binder binder) {
      return row(binder, "added", 4, "kept", millis, "retyped", "three");
    }
  }

  @Plugin(name = "it", doc = "", version = 2)
  record Forgetful(@Property(doc = "", orElse = "0") int seconds) implements Source {
    @Override
    public SplitReader bind(Binder binder) {
      return row(binder, "kept", seconds);
    }
  }

  private SessionUser with(Class<?>... adapters) {
    SessionUser user = SessionUser.owner(folder.resolve("data"));
    Stream.of(adapters).forEach(user.session.components()::register);
    return user;
  }

  @BeforeEach
  void create() {
    try (SessionUser user = with(First.class)) {
      user.run("CREATE VIRTUAL TABLE t USING it(2); CREATE VIRTUAL TABLE odd USING it(-1)");
    }
  }

  @Test
  void newerComponentUpgradesAndRefreshSaves() {
    try (SessionUser user = with(Third.class)) {
      assertThat(user.run("SELECT kept, added FROM t")).containsExactly("120000 | 4");
      assertThat(user.warnings)
          .singleElement()
          .asString()
          .contains(
              "NEEDS_NEW_METADATA",
              "lost is gone, retyped was INTEGER and is now VARCHAR, added is new",
              "ALTER TABLE t REFRESH");
      assertThat(user.error("SELECT lost FROM t"))
          .contains("NEEDS_NEW_METADATA", "column lost of t is gone", "REFRESH");
      assertThat(user.error("SELECT retyped FROM t"))
          .contains(
              "NEEDS_NEW_METADATA", "column retyped", "was INTEGER and is now VARCHAR", "REFRESH");
      assertThat(user.error("SELECT * FROM odd"))
          .contains("UPGRADE_FAILED", "virtual table odd", "negative");

      user.run("BEGIN; ALTER TABLE t REFRESH; ROLLBACK");
      assertThat(user.error("SELECT * FROM t")).contains("NEEDS_NEW_METADATA");
      user.run("COMMENT ON TABLE t IS 'stays'; ALTER TABLE t REFRESH");
      user.warnings.clear();
      assertThat(user.run("SELECT * FROM t")).containsExactly("4 | 120000 | three");
      assertThat(user.warnings).isEmpty();
    }
    try (SessionUser user = with(First.class)) {
      for (String statement : List.of("SELECT kept FROM t", "ALTER TABLE t REFRESH")) {
        assertThat(user.error(statement))
            .contains("COMPONENT_TOO_OLD", "version 3 of it, and this is version 1");
      }
    }
  }

  @Test
  void savedArgumentIsNeverDroppedUnasked() {
    try (SessionUser user = with(Forgetful.class)) {
      assertThat(user.error("SELECT kept FROM t"))
          .contains("UPGRADE_FAILED", "has no argument minutes");
    }
    try (SessionUser user = with()) {
      assertThat(user.error("SELECT kept FROM t")).contains("its adapter, it, is not installed");
      assertThat(user.error("CREATE TABLE plain (a INT); ALTER TABLE plain REFRESH"))
          .contains("REFRESH is for virtual tables");
      user.run("DROP TABLE t");
    }
  }

  @Test
  void fileThatChangesItsColumns() throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "id,qty,note\n1,2,x\n");
    try (SessionUser user = with()) {
      user.run("CREATE VIRTUAL TABLE f USING csv('" + file + "')");
      Files.writeString(file, "id,qty,more\n1,many,y\n");
      assertThat(user.run("SELECT id, more FROM f")).containsExactly("1 | y");
      assertThat(user.error("SELECT note FROM f"))
          .contains("NEEDS_NEW_METADATA", "column note of f is gone");
      assertThat(user.error("SELECT qty FROM f")).contains("qty", "many");
      assertThat(user.run("ALTER TABLE f REFRESH; SELECT * FROM f"))
          .containsExactly("1 | many | y");
    }
  }

  @Test
  void dayWithoutRowsChangesNothing() throws IOException {
    Path csv = Files.writeString(folder.resolve("a.csv"), "a\n1\n");
    Path json = Files.writeString(folder.resolve("a.json"), "[{\"a\": 1}]");
    try (SessionUser user = with()) {
      user.run(
          "CREATE VIRTUAL TABLE c USING csv('"
              + csv
              + "'); CREATE VIRTUAL TABLE j USING json('"
              + json
              + "')");
      Files.writeString(csv, "a\n");
      Files.writeString(json, "[]");
      assertThat(user.run("SELECT * FROM c UNION ALL SELECT * FROM j")).isEmpty();
      assertThat(user.warnings).isEmpty();
      assertThat(user.text("ALTER TABLE j REFRESH; DESCRIBE j")).startsWith("a | BIGINT");
    }
  }

  @Test
  void refreshNeedsWriteAndKeepsTheMakersRights() {
    for (Set<Grants.Grant> grants : List.of(Set.<Grants.Grant>of(), Set.of(Grants.Grant.WRITE))) {
      try (SessionUser user = SessionUser.with(folder.resolve("data"), grants)) {
        user.session.components().register(Third.class);
        if (grants.isEmpty()) {
          user.isRefused("ALTER TABLE t REFRESH", "--allow write");
        } else {
          assertThat(user.run("ALTER TABLE t REFRESH; SELECT retyped FROM t"))
              .containsExactly("three");
          assertThat(user.text("EXPLAIN SELECT * FROM t")).doesNotContain("120000");
        }
      }
    }
  }
}
