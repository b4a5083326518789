package dev.penstock.iis;

import static dev.penstock.testing.Sql.error;
import static dev.penstock.testing.Sql.rows;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Type;
import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KnownTimesTest extends LogFolder {
  private static final String FIELDS = "#Fields: date time sc-status\n";
  private static final String IN_MAY = "WHERE date >= DATE '2024-05-01'";

  /** A log that was closed long ago. */
  private Path old(String name, String... days) throws IOException {
    String lines = Stream.of(days).map(day -> "2024-" + day + " 10:00:00 200\n").collect(joining());
    return aged(file(name, FIELDS + lines));
  }

  private static Path aged(Path file) throws IOException {
    return Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000_000_000L));
  }

  /** SQL cannot show which files a statement opens. */
  private List<String> filesReadForMay() {
    Condition inMay =
        new Condition.Compare(
            "date", Condition.Operator.GREATER_OR_EQUAL, LocalDate.of(2024, 5, 1));
    List<Column> columns = List.of(new Column(0, "date", Type.DATE));
    return new LogReader(source(folder, 1 << 20), List.of(), columns, List.of(inMay))
        .splits(loneTask()).stream()
            .map(split -> Path.of(split.location()).getFileName().toString())
            .toList();
  }

  @Test
  void onlyAWholeReadOfASettledFileRulesItOut() throws Exception {
    old("april.log", "04-01", "04-30");
    old("joined.log", "04-01", "05-02", "04-02");
    Files.setLastModifiedTime(
        old("live.log", "04-01"), FileTime.from(Instant.now().plusSeconds(600)));
    old("may.log", "05-01");
    assertThat(filesReadForMay()).hasSize(4);
    for (int run = 0; run < 2; run++) {
      assertThat(rows("SELECT date" + from(folder, "split_bytes => 20") + IN_MAY))
          .containsExactly("2024-05-02", "2024-05-01");
      assertThat(filesReadForMay()).containsExactly("joined.log", "live.log", "may.log");
    }
    old("april.log", "04-01", "05-30", "04-30");
    assertThat(rows("SELECT count(*)" + from(folder) + IN_MAY)).containsExactly("3");
  }

  @Test
  void readThatStopsEarlyProvesNothing() throws Exception {
    Path log =
        aged(log(FIELDS + "2024-04-01 10:00:00 200\n".repeat(500) + "2024-05-01 10:00:00 200\n"));
    Sql.run(
        "SELECT date" + from(log, "split_bytes => 200") + "WHERE date < DATE '2024-05-01' LIMIT 1");
    assertThat(rows("SELECT date" + from(log) + IN_MAY)).containsExactly("2024-05-01");
  }

  @Test
  void noBadRowIsHidden() throws Exception {
    Path value = aged(file("a.log", FIELDS + "2024-04-01 10:00:00 2OO\n"));
    assertThat(rows("SELECT date" + from(value) + IN_MAY)).isEmpty();
    assertThat(error("SELECT sc_status" + from(value) + IN_MAY)).contains("2OO");
    Path line = aged(file("b.log", FIELDS + "2024-04-01 10:00:00 200\nstray\n"));
    assertThat(rows("SELECT date" + from(line, SKIP) + IN_MAY)).isEmpty();
    assertThat(error("SELECT date" + from(line) + IN_MAY)).contains("IIS_BAD_LINE");
  }

  @Test
  void everyComparisonGivesWhatTheEngineGives() throws Exception {
    old("a.log", "04-02", "04-04");
    old("b.log", "04-03");
    aged(file("c.log", "#Time Format: Local\n" + FIELDS + "2024-04-03 11:00:00 200\n- - 200\n"));
    Random random = new Random(1);
    List<String> operators = List.of("=", "<>", "<", "<=", ">", ">=");
    for (int round = 0; round < 40; round++) {
      String day = "2024-04-0" + (1 + random.nextInt(5));
      String operator = operators.get(round % operators.size());
      String query =
          "SELECT logged_at"
              + from(folder, "time_zone => '+0" + random.nextInt(2) + ":00'")
              + (random.nextBoolean()
                  ? "WHERE logged_at " + operator + " TIMESTAMP '" + day + " 10:00:00'"
                  : "WHERE date " + operator + " DATE '" + day + "'")
              + (round % 5 == 0 ? " OR date IS NULL" : "");
      assertThat(rows(query)).as(query).isEqualTo(Sql.with("pushdown=false", query).rows());
    }
  }

  private static void inWorkspace(Path workspace, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:penstock:" + workspace);
        Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        assertThat(statement.getResultSet().next()).isTrue();
      }
    }
  }

  @Test
  void notesAreKeptOnlyInAWorkspaceThatExists(@TempDir Path parent) throws Exception {
    old("april.log", "04-01", "04-30");
    Path workspace = parent.resolve("data");
    String query = "SELECT count(*)" + from(folder) + IN_MAY;
    inWorkspace(workspace, query);
    assertThat(workspace).doesNotExist();
    inWorkspace(workspace, "CREATE TABLE t (n INTEGER)");
    old("may.log", "05-01");
    inWorkspace(workspace, query);
    assertThat(
            new TimeNotes(workspace.resolve("notes"))
                .find(folder.resolve("may.log") + "\0".repeat(4)))
        .hasValueSatisfying(
            note -> {
              assertThat(note.findings().rulesOut(List.of(), List.of(after(5, 1)))).isTrue();
              assertThat(note.findings().rulesOut(List.of(), List.of(after(4, 30)))).isFalse();
            });
  }

  private static Condition after(int month, int day) {
    return new Condition.Compare(
        "date", Condition.Operator.GREATER, LocalDate.of(2024, month, day));
  }

  private static TimeNotes.Note note(String version) {
    return new TimeNotes.Note(version, new Findings(Set.of("date")));
  }

  @Test
  void twoWritersKeepEachOthersNotesAndTheOldestGo() {
    TimeNotes one = new TimeNotes(folder);
    TimeNotes other = new TimeNotes(folder);
    IntStream.range(0, 50_000).forEach(file -> one.add("a" + file, note("1")));
    other.add("b", note("2"));
    one.save();
    other.save();
    TimeNotes later = new TimeNotes(folder);
    assertThat(Stream.of("a0", "a1", "b").map(file -> later.find(file).isPresent()))
        .containsExactly(false, true, true);
  }

  @Test
  void damagedNotesAreNeverBelieved() throws Exception {
    TimeNotes notes = new TimeNotes(folder);
    notes.add("a", note("the version"));
    notes.save();
    Path file = folder.resolve("iis-times.gz");
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= 4;
      Files.write(file, changed);
      assertThat(new TimeNotes(folder).find("a").map(TimeNotes.Note::version).orElse("the version"))
          .isEqualTo("the version");
      Files.write(file, Arrays.copyOf(whole, at));
      assertThat(new TimeNotes(folder).find("a")).isEmpty();
    }
  }
}
