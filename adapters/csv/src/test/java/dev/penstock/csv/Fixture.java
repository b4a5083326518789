package dev.penstock.csv;

import static java.util.stream.Collectors.joining;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Writes files into a folder of the test's own, and reads them through SQL. */
abstract class Fixture {
  @TempDir Path folder;

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  static String from(Object path, String... arguments) {
    return Stream.concat(Stream.of(Sql.quote(path)), Stream.of(arguments))
        .collect(joining(", ", " FROM csv(", ")"));
  }

  Sql read(String text, String... arguments) throws IOException, SQLException {
    return Sql.run("SELECT *" + from(write("data.csv", text), arguments));
  }

  String error(String text, String... arguments) throws IOException {
    return Sql.error("SELECT *" + from(write("data.csv", text), arguments));
  }

  /** The names and then the rows, with slashes between. */
  String table(String text, String... arguments) throws IOException, SQLException {
    return table(read(text, arguments));
  }

  static String table(Sql result) {
    return String.join("|", result.columns()) + " / " + String.join(" / ", result.rows());
  }
}
