package dev.penstock.utility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileListTest {
  @TempDir Path folder;

  private String files(String glob) {
    return "files(" + Sql.quote(folder + "/" + glob) + ")";
  }

  @Test
  void listsMatchesWithTimesInUtc() throws Exception {
    Path file = Files.writeString(folder.resolve("a.CSV"), "12345");
    Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2026-07-01T10:20:30Z")));
    Files.writeString(folder.resolve("b.txt"), "");
    Sql result = Sql.run("SELECT * FROM " + files("*.csv"));
    assertThat(result.columns()).containsExactly("path", "name", "size", "modified");
    assertThat(result.rows()).containsExactly(file + "|a.CSV|5|2026-07-01 10:20:30");
    assertThat(Sql.rows("SELECT name FROM " + files(""))).containsExactly("a.CSV", "b.txt");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "*.csv", "**/*.csv", "20??/x.csv"})
  void noMatchIsAnEmptyTable(String glob) throws SQLException {
    assertThat(Sql.rows("SELECT * FROM " + files(glob))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"drop", "drop/*.csv", "drop\\*.csv", "drop/**/*.csv"})
  void missingFolderIsAnError(String glob) {
    assertThat(Sql.error("SELECT * FROM " + files(glob))).contains("FILE_NOT_FOUND", "drop");
  }
}
