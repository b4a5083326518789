package dev.penstock.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SplitsTest extends Fixture {
  private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");
  private static final List<String> PIECES =
      List.of("a", "é", "😀", ",", "\"", "\n", "\r\n", "\r", " ", "7,x");

  @Test
  void anyBoundaryGivesTheRowsThatWereWritten() throws Exception {
    for (int seed = 0; seed < 25; seed++) {
      Random random = new Random(seed);
      StringBuilder text =
          new StringBuilder(random.nextBoolean() ? "\uFEFF" : "").append("id,note\n");
      List<String> rows = new ArrayList<>();
      for (int id = 0; id < 30; id++) {
        String note = pieces(random, random.nextInt(6));
        text.append(id + ",\"" + note.replace("\"", "\"\"") + '"')
            .append(LINE_ENDS.get(random.nextInt(3)).repeat(1 + random.nextInt(2)));
        rows.add(id + "|" + note);
      }
      Path file = write("data.csv", text.toString());
      assertThat(Sql.rows("SELECT *" + from(file, "split_bytes => " + (1 + seed * seed / 4))))
          .as("seed %d", seed)
          .isEqualTo(rows);
    }
  }

  @Test
  void anyBoundaryGivesTheSameBadRowsAsOneThread() throws Exception {
    for (int seed = 0; seed < 25; seed++) {
      Path file = write("data.csv", "id,note\n" + pieces(new Random(seed), 300));
      String options = "separator => ',', skip => 0, on_error => 'skip'";
      Sql whole = Sql.with("threads=1", "SELECT *" + from(file, options));
      assertThat(whole.warnings()).isNotEmpty();
      assertThat(Sql.run("SELECT *" + from(file, options, "split_bytes => " + (1 + seed))))
          .as("seed %d", seed)
          .isEqualTo(whole);
    }
  }

  @Test
  void linesAreCountedAcrossSplits() throws Exception {
    Path file = write("data.csv", "a,b\r\n" + "1,\"x\r\ny\"\r\n".repeat(50) + "2\r\n");
    assertThat(Sql.error("SELECT *" + from(file, "split_bytes => 7"))).contains("line 102:");
  }

  private static String pieces(Random random, int count) {
    return random.ints(count, 0, PIECES.size()).mapToObj(PIECES::get).collect(joining());
  }
}
