package dev.penstock.xml;

import static java.util.stream.Collectors.joining;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Gives tests files to read. */
abstract class XmlFolder {
  @TempDir Path folder;

  /** A call of the source on this text. */
  String xml(String text, String... arguments) throws IOException {
    return call(Files.writeString(folder.resolve("in.xml"), text), arguments);
  }

  static String call(Object path, String... arguments) {
    return Stream.concat(Stream.of(Sql.quote(path)), Stream.of(arguments))
        .collect(joining(", ", "xml(", ")"));
  }

  static Sql all(String table) throws SQLException {
    return Sql.run("SELECT * FROM " + table);
  }

  static String error(String table) {
    return Sql.error("SELECT * FROM " + table);
  }
}
