package dev.penstock.json;

import static java.util.stream.Collectors.joining;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Gives tests files to read. */
abstract class JsonFolder {
  @TempDir Path folder;

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** A call of the source on this text, in which an apostrophe stands for a double quote. */
  String json(String text, String... arguments) throws IOException {
    return call(write("in.json", text.replace('\'', '"')), arguments);
  }

  static String call(Object path, String... arguments) {
    return Stream.concat(Stream.of(Sql.quote(path)), Stream.of(arguments))
        .collect(joining(", ", "json(", ")"));
  }

  static Sql all(String table) throws SQLException {
    return Sql.run("SELECT * FROM " + table);
  }

  static String error(String table) {
    return Sql.error("SELECT * FROM " + table);
  }
}
