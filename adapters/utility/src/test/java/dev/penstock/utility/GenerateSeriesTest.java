package dev.penstock.utility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerateSeriesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1, 7 | 1 2 3 4 5 6 7
      3, 3 | 3
      3, 2 | ''
      0, 10, 4 | 0 4 8
      2, -2, -2 | 2 0 -2
      1, 5, -1 | ''
      9223372036854775806, 9223372036854775807 | 9223372036854775806 9223372036854775807
      -9223372036854775807, -9223372036854775808, -1 | -9223372036854775807 -9223372036854775808
      -9223372036854775808, 9223372036854775807, 9223372036854775807 | -9223372036854775808 -1 9223372036854775806
      9223372036854775807, -9223372036854775808, -9223372036854775808 | 9223372036854775807 -1
      """)
  void includesBothEnds(String arguments, String values) throws SQLException {
    assertThat(String.join(" ", Sql.rows("SELECT value FROM generate_series(" + arguments + ")")))
        .isEqualTo(values);
  }

  @Test
  void splitsLeaveNoGap() throws SQLException {
    Sql result =
        Sql.with(
            "threads=2",
            "SELECT count(*), sum(value), min(value), max(value) FROM generate_series(1, 393217, 2)");
    assertThat(result.rows()).containsExactly("196609|" + 196_609L * 196_609 + "|1|393217");
  }

  @Test
  void startsAtOnceOnEveryBigint() throws SQLException {
    assertThat(
            Sql.rows(
                "SELECT * FROM generate_series(-9223372036854775808, 9223372036854775807) LIMIT 2"))
        .containsExactly("-9223372036854775808", "-9223372036854775807");
  }

  @Test
  void refusesStepOfZero() {
    assertThat(Sql.error("SELECT * FROM generate_series(1, 2, 0)")).contains("step is 0");
  }
}
