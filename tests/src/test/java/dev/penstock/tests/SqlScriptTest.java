package dev.penstock.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each {@link SqlScript} of tests/src/test/sql under several settings. */
class SqlScriptTest {
  private static final List<String> SETTINGS =
      List.of(
          "",
          ";threads=1;buffer_rows=3",
          ";threads=4;buffer_rows=3;memory=1k",
          ";threads=3;pushdown=false");

  static List<Arguments> scripts() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("tests/src/test/sql"))) {
      return files
          .filter(Files::isRegularFile)
          .sorted()
          .flatMap(file -> SETTINGS.stream().map(settings -> Arguments.of(file, settings)))
          .toList();
    }
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("scripts")
  void givesWhatTheScriptExpects(Path file, String settings) throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:penstock:mem" + settings)) {
      SqlScript.run(file, connection, settings);
    }
  }
}
