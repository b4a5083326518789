package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Fails the disk under a load at each point in turn. The old state or the new is left. */
class DiskSweepIT {
  private static final Path PRLIMIT = Path.of("/usr/bin/prlimit");

  private static final String ROWS =
      "SELECT n, repeat('x', 2000) AS pad FROM numbers(%d, bad_every => 4, bookmark => 'b')";
  private static final String STATE =
      """
      SELECT (SELECT count(pad) FROM t), (SELECT max(n) FROM t WHERE n > 0),
        (SELECT count(*) FROM bad WHERE load_committed), min(n)
      FROM numbers(99, bookmark => 'b')
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          INSERT INTO t %s LOG ERRORS INTO bad; false; 18
          CREATE OR REPLACE TABLE t AS %s LOG ERRORS INTO bad KEEP BOOKMARKS; true; 15
          MERGE INTO t USING (%s) s ON t.n = s.n - 4 WHEN MATCHED THEN UPDATE SET n = s.n \
            WHEN NOT MATCHED THEN INSERT VALUES (s.n, s.pad) LOG ERRORS INTO bad; false; 15
          """)
  void everyWriteAndSyncOfTheWorkspace(String form, boolean staysBroken, int rowsAfter)
      throws Exception {
    assertThat(sweep(form, rowsAfter, "write|truncate", staysBroken))
        .contains("write DATABASE_FAILED", "write OUTCOME_UNKNOWN");
    // The number of writes varies from run to run, so one count for both could step over a sync.
    assertThat(sweep(form, rowsAfter, "sync", staysBroken)).contains("sync OUTCOME_UNKNOWN");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          INSERT INTO t %s WHERE n NOT IN (SELECT n FROM t) LOG ERRORS INTO bad; 18
          CREATE OR REPLACE TABLE t AS %s LOG ERRORS INTO bad KEEP BOOKMARKS; 15
          MERGE INTO t USING (%s) s ON t.n = s.n - 4 WHEN MATCHED THEN UPDATE SET n = s.n \
            WHEN NOT MATCHED THEN INSERT VALUES (s.n, s.pad) LOG ERRORS INTO bad; 15
          """)
  void everyReadOfTheWorkspace(String form, int rowsAfter) throws Exception {
    assertThat(sweep(form, rowsAfter, "read", false)).contains("read OUTCOME_UNKNOWN");
  }

  /** Gives each kind of call that failed, with the code of the error that followed. */
  private Set<String> sweep(String form, int rowsAfter, String calls, boolean staysBroken)
      throws Exception {
    Path start = Files.createTempDirectory(folder, "start");
    try (Connection connection = Sql.open(start)) {
      Sql.run(connection, "CREATE TABLE t (n BIGINT UNIQUE, pad VARCHAR)");
      Sql.run(connection, "INSERT INTO t " + ROWS.formatted(4) + " LOG ERRORS INTO bad");
    }

    String load = form.formatted(ROWS.formatted(24));
    String before = "3 | 3 | 1 | 5";
    String after = rowsAfter + " | 23 | 6 | 25";
    Set<String> outcomes = new TreeSet<>();
    String failed = "none yet";
    for (int call = 1; !failed.isEmpty(); call++) {
      Path workspace = Files.createTempDirectory(folder, "round");
      for (String name : List.of("format", "main.mv.db")) {
        Files.copy(start.resolve(name), workspace.resolve(name));
      }
      String error = "";
      String found;
      try (Connection connection = Sql.open(workspace)) {
        Sql.run(connection, "SHOW TABLES");
        FailingDisk disk = FailingDisk.under(workspace, calls, call, staysBroken);
        try {
          Sql.run(connection, load);
        } catch (SQLException e) {
          error = e.getMessage();
        }
        failed = disk.mend();
        found = Sql.run(connection, STATE).get(0);
      }
      String code = error.split(":", 2)[0];
      String round = "call " + call + ", a " + failed + ", with " + error;
      outcomes.add(failed + " " + code);
      assertThat(code).as(round).isIn("", "DATABASE_FAILED", "OUTCOME_UNKNOWN");
      assertThat(found)
          .as(round)
          .isIn(code.isEmpty() ? after : before, code.equals("DATABASE_FAILED") ? before : after);
      assertThat(Sql.openFiles()).as(round).noneMatch(name -> name.startsWith(folder.toString()));
      // After a failed read or write the file is opened anew, so that state came from it already.
      if (!failed.equals("read") && !failed.equals("write")) {
        try (Connection connection = Sql.open(workspace)) {
          assertThat(Sql.run(connection, STATE)).as("reopened, " + round).containsExactly(found);
        }
      }
    }
    assertThat(Sql.openSpillFiles()).isEmpty();
    return outcomes;
  }

  @Test
  void anAttachedH2FileThatCrashedInACommitOpensWhole() throws Exception {
    Set<String> seenByH2Alone = new TreeSet<>();
    for (int call = 1; call <= 6; call++) {
      Path crashed = Files.createDirectory(folder.resolve("crashed" + call));
      Connection writer = openH2(crashed);
      Sql.run(writer, "CREATE TABLE t (n INT, pad VARCHAR); CHECKPOINT");
      writer.setAutoCommit(false);
      Sql.run(
          writer,
          "INSERT INTO t SELECT x, repeat('x', 2000) FROM system_range(1, 300); CHECKPOINT");
      FailingDisk.under(crashed, "write|truncate|sync", call, true);
      assertThatThrownBy(writer::commit).isInstanceOf(SQLException.class);
      ((SessionLocal) ((JdbcConnection) writer).getSession()).getDatabase().shutdownImmediately();

      Path copy = Files.createDirectory(folder.resolve("copy" + call));
      Files.copy(crashed.resolve("main.mv.db"), copy.resolve("main.mv.db"));
      try (Connection plain = openH2(copy);
          Connection connection = Sql.inMemory()) {
        seenByH2Alone.addAll(Sql.run(plain, "SELECT count(pad) FROM t"));
        Sql.run(
            connection, "ATTACH 'jdbc:h2:" + crashed.resolve("main") + "' AS dw (USER 'penstock')");
        assertThat(Sql.run(connection, "SELECT count(pad) FROM dw.t").get(0)).isIn("0", "300");
      }
    }
    assertThat(seenByH2Alone).anyMatch(count -> !count.equals("0") && !count.equals("300"));
  }

  private static Connection openH2(Path folder) throws Exception {
    String url =
        "jdbc:h2:file:" + folder.toRealPath().resolve("main") + ";WRITE_DELAY=0;TRACE_LEVEL_FILE=0";
    return new JdbcConnection(url, null, "penstock", "", false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "csv.gz", "jsonl", "xml", "parquet", "xlsx"})
  void everyStepThatEndsAnExport(String ending) throws Exception {
    Path file = Files.writeString(folder.resolve("out." + ending), "old");
    List<String> failed = new ArrayList<>();
    try (Connection connection = Sql.inMemory()) {
      for (int call = 1; Files.size(file) == "old".length(); call++) {
        String error = "";
        try {
          Sql.run(
              connection,
              "COPY (SELECT * FROM numbers(9, bad_every => 4)) TO '%s' (FORMAT failing_export, nth %d) LOG ERRORS INTO bad"
                  .formatted(file, call));
        } catch (SQLException e) {
          error = e.getMessage();
        }
        String step = FailingExport.lastFailure();
        failed.add(step);
        assertThat(Sql.run(connection, "SELECT line FROM bad WHERE load_committed"))
            .as(step)
            .hasSize(step.isEmpty() ? 2 : 0);
        if (step.isEmpty()) {
          assertThat(error).isEmpty();
          assertThat(Sql.run(connection, "SELECT count(*) FROM '" + file + "'"))
              .containsExactly("7");
        } else {
          assertThat(error).as(step).startsWith("FILE_UNWRITABLE");
          assertThat(file).as(step).hasContent("old");
        }
        assertThat(folder.toFile().list()).as(step).containsExactly("out." + ending);
        assertThat(Sql.openFiles())
            .as(step)
            .noneMatch(name -> name.startsWith(folder.toString()) || name.contains(".spill"));
      }
    }
    assertThat(failed).startsWith("write").endsWith("sync", "rename", "");
  }

  /** The system itself refuses the writes, past a limit on the size of this process's files. */
  @ParameterizedTest
  @ValueSource(strings = {"csv", "csv.gz", "parquet", "xlsx"})
  void everyWriteOfAnExport(String format) throws Exception {
    assumeTrue(Files.isExecutable(PRLIMIT), "needs Linux's prlimit");
    Path file = folder.resolve("out." + format);
    String export =
        "COPY (SELECT n, CAST(sin(n) AS VARCHAR) || cos(n) AS pad FROM numbers(%d, 3000, bad_every => 1000)) TO '"
            + file
            + "' LOG ERRORS INTO bad";
    try (Connection connection = Sql.inMemory()) {
      Sql.run(connection, export.formatted(8000));
      long size = Files.size(file);
      Sql.run(connection, export.formatted(1) + "; TRUNCATE bad");
      byte[] old = Files.readAllBytes(file);
      // Files are written 128 KB at a time. A date inside can change a packed size by a few bytes.
      for (long room = size - 6; room >= 0; room = room == 0 ? -1 : Math.max(0, room - 100_000)) {
        String usual = prlimit("--fsize", "--output=SOFT", "--noheadings");
        prlimit("--fsize=" + room + ":");
        try {
          assertThatThrownBy(() -> Sql.run(connection, export.formatted(8000)))
              .as("with room for %d of %d bytes", room, size)
              .hasMessageStartingWith("FILE_UNWRITABLE");
        } finally {
          prlimit("--fsize=" + usual + ":");
        }
        assertThat(file).hasBinaryContent(old);
        assertThat(folder.toFile().list()).containsExactly("out." + format);
        assertThat(Sql.openFiles())
            .noneMatch(name -> name.startsWith(folder.toString()) || name.contains(".spill"));
      }
      assertThat(Sql.run(connection, "SELECT line FROM bad WHERE load_committed")).isEmpty();
    }
  }

  private static String prlimit(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addAll(0, List.of(PRLIMIT.toString(), "--pid=" + ProcessHandle.current().pid()));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(said).isZero();
    return said.strip();
  }
}
