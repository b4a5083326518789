package dev.penstock.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SampleTest {
  private static List<Long> sample(String options, int rows, String arguments) throws SQLException {
    return Sql.with(
            options, "SELECT * FROM sample(generate_series(1, " + rows + "), " + arguments + ")")
        .rows()
        .stream()
        .map(Long::valueOf)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"percent => 0.5", "rows => 1000"})
  void aSeedFixesTheRowsWhateverTheThreadsAndBuffers(String size) throws SQLException {
    List<Long> rows = sample("threads=1", 200_000, size + ", seed => 1");
    assertThat(rows).hasSizeBetween(880, 1120).isSorted().doesNotHaveDuplicates();
    assertThat(rows.stream().filter(value -> value <= 100_000).count()).isBetween(420L, 580L);
    assertThat(sample("threads=4;buffer_rows=77", 200_000, size + ", seed => 1")).isEqualTo(rows);
    assertThat(sample("threads=1", 200_000, size + ", seed => 2")).isNotEqualTo(rows);
    assertThat(sample("threads=1", 200_000, size)).isNotEqualTo(sample("threads=1", 200_000, size));
  }

  @Test
  void everyPositionCanBeDrawn() throws SQLException {
    Set<Long> drawn = new HashSet<>();
    for (int seed = 0; seed < 20; seed++) {
      List<Long> rows = sample("threads=1", 3, "rows => 1, seed => " + seed);
      assertThat(rows).hasSize(1);
      drawn.addAll(rows);
    }
    assertThat(drawn).containsExactlyInAnyOrder(1L, 2L, 3L);
  }

  @ParameterizedTest
  @CsvSource({"rows => 0, 0", "rows => 7, 7", "rows => 2000000000, 10", "0, 0", "100, 10"})
  void sizesAtTheEdges(String size, int rows) throws SQLException {
    assertThat(sample("buffer_rows=3", 10, size)).hasSize(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "seed => 1 | either percent or rows",
        "percent => 1, rows => 1 | either percent or rows",
        "1000 | write rows => 1000",
        "rows => -1 | Give 0 or more"
      })
  void refuses(String arguments, String message) {
    assertThat(Sql.error("SELECT * FROM sample((SELECT 1), " + arguments + ")")).contains(message);
  }
}
