package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a script cannot show of an error table, as it keeps one statement open. */
class ErrorTableTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"dw.t, main.bad", "main.t, dw.bad"})
  void rowsAreMarkedByACommitAfterTheirStatementIsClosed(String table, String errors)
      throws SQLException {
    try (Connection connection = Sql.inMemory()) {
      Server.H2.attachTo(connection, folder);
      Sql.run(connection, "CREATE TABLE " + table + " (n INT)");
      connection.setAutoCommit(false);
      Sql.run(
          connection, "INSERT INTO " + table + " VALUES ('1'), ('x') LOG ERRORS INTO " + errors);
      connection.commit();
      assertThat(Sql.run(connection, "SELECT load_committed FROM " + errors))
          .containsExactly("true");
    }
  }
}
