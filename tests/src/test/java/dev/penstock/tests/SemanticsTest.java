package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Queries that stock Calcite answers wrongly, or that a change here easily could. */
class SemanticsTest {
  @ParameterizedTest
  @CsvFileSource(resources = "/semantics.tsv", delimiter = '\t', quoteCharacter = '^')
  void givesTheRightAnswer(String query, String answer) throws SQLException {
    try (Connection connection = Sql.inMemory()) {
      if (answer.equals("ERROR")) {
        assertThatThrownBy(() -> Sql.run(connection, query))
            .isInstanceOfSatisfying(
                SQLException.class, e -> assertThat(e.getSQLState()).matches("2[12].*"));
      } else {
        assertThat(String.join(";", Sql.run(connection, query)).replace(" | ", "|"))
            .isEqualTo(answer);
      }
    }
  }
}
