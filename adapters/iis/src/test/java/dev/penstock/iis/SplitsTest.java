package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** However a log is cut up and shared out, it reads the same. */
class SplitsTest extends LogFolder {
  @Test
  void anySplitSizeAndThreadCountGivesTheRowsThatWereWritten() throws Exception {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      RandomLog log = new RandomLog(random, 120);
      byte[] bytes = log.text.toString().getBytes(UTF_8);
      Path path = file("u_ex.log", seed % 4 == 3 ? gzip(bytes) : bytes);
      String split = "split_bytes => " + (1 + random.nextInt(1 << (seed % 14)));
      String options = "threads=" + (1 + random.nextInt(5)) + ";buffer_rows=" + (1 + seed);
      Sql result = Sql.with(options, "SELECT " + RandomLog.COLUMNS + from(path, split, SKIP));
      assertThat(result.rows()).as("seed %s", seed).isEqualTo(log.rows);
      assertThat(result.warnings())
          .as("seed %s", seed)
          .singleElement()
          .asString()
          .contains(" " + log.badLines.size() + " bad rows")
          .containsPattern(" line " + log.badLines.get(0) + "[:,]");
    }
  }

  @Test
  void failureInOneSplitEndsTheOthers() throws Exception {
    String lines = "200\n".repeat(20_000);
    Path log = log("#Fields: sc-status\n" + lines + "#Fields: a,b\n" + lines);
    assertThat(outcome("threads=4", "SELECT sum(sc_status)" + from(log, "split_bytes => 500")))
        .contains("IIS_OTHER_FORMAT", "line 20002");
  }

  @Test
  void limitStopsEverySplit() throws Exception {
    Path log = log("#Fields: sc-status\n" + "200\n".repeat(20_000));
    String query = "SELECT log_line" + from(log, "split_bytes => 50") + "LIMIT 2";
    assertThat(Sql.with("threads=4", query).rows()).containsExactly("2", "3");
  }

  @Test
  void damagedLogsReadTheSameInPiecesOrGiveOurOwnError() throws Exception {
    byte[] noise = "\0\r\n\t \"#-:.9é\1".getBytes(ISO_8859_1);
    for (int seed = 0; seed < 25; seed++) {
      Random random = new Random(seed);
      byte[] bytes = new RandomLog(random, 60).text.toString().getBytes(UTF_8);
      for (int change = 0; change < 40; change++) {
        bytes[random.nextInt(bytes.length)] = noise[random.nextInt(noise.length)];
      }
      Path log = file("u_ex.log", bytes);
      String split = "split_bytes => " + (1 + random.nextInt(200));
      String whole = outcome("threads=1", "SELECT *" + from(log, SKIP));
      assertThat(whole).as("seed %s", seed).matches("(?s)(\\[|IIS_).*");
      assertThat(outcome("threads=3", "SELECT *" + from(log, SKIP, split)))
          .as("seed %s", seed)
          .isEqualTo(whole);
    }
  }

  private static String outcome(String options, String query) {
    try {
      return Sql.with(options, query).rows().toString();
    } catch (SQLException e) {
      return e.getMessage();
    }
  }
}
