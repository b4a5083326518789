package dev.penstock.tests;

import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A base for tests that change files between loads under one bookmark. */
abstract class GrowingFolder {
  /** The three sources, each writing a row as a number and a text. */
  enum Format {
    IIS(
        "iis_log",
        ".log",
        "#Software: IIS\n#Fields: sc-bytes cs-uri-stem\n",
        "%d %s\n",
        "sc_bytes, cs_uri_stem"),
    CSV("csv", ".csv", "id,note\n", "%d,%s\n", "id, note"),
    JSON("json", ".jsonl", "", "{\"id\":%d,\"note\":\"%s\"}\n", "id, note");

    final String source;
    final String ending;
    final String header;
    final String pattern;
    final String columns;

    Format(String source, String ending, String header, String pattern, String columns) {
      this.source = source;
      this.ending = ending;
      this.header = header;
      this.pattern = pattern;
      this.columns = columns;
    }

    String row(int id, String note) {
      return String.format(Locale.ROOT, pattern, id, note);
    }

    String rows(int first, int last) {
      return IntStream.rangeClosed(first, last)
          .mapToObj(id -> row(id, "/n" + id))
          .collect(joining());
    }

    String file(int first, int last) {
      return header + rows(first, last);
    }
  }

  @TempDir Path folder;
  Connection connection;

  /** Those of the last load. */
  final List<String> warnings = new ArrayList<>();

  @BeforeEach
  void connect() throws SQLException {
    connection = DriverManager.getConnection("jdbc:penstock:mem;threads=2;buffer_rows=3");
    Sql.run(connection, "CREATE TABLE t (id BIGINT, note VARCHAR)");
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  /** Loads the folder, and gives the number of new rows. */
  int load(Format format, String... arguments) throws SQLException {
    return insert("SELECT " + format.columns + " FROM " + call(format, arguments));
  }

  String call(Format format, String... arguments) {
    return format.source
        + "('"
        + folder
        + "', bookmark => 'b'"
        + Stream.of(arguments).map(text -> ", " + text).collect(joining())
        + ")";
  }

  int insert(String query) throws SQLException {
    warnings.clear();
    try (Statement statement = connection.createStatement()) {
      int count = statement.executeUpdate("INSERT INTO t " + query);
      for (SQLWarning next = statement.getWarnings(); next != null; next = next.getNextWarning()) {
        warnings.add(next.getMessage().replace(folder + File.separator, ""));
      }
      return count;
    }
  }

  List<String> table() throws SQLException {
    return Sql.run(connection, "SELECT id, note FROM t ORDER BY id, note");
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  static void append(Path file, String text) throws IOException {
    Files.writeString(file, text, StandardOpenOption.APPEND);
  }

  static void age(Path file, Duration by) throws IOException {
    Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(by)));
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  static byte[] zip(String entry, byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(packed)) {
      out.putNextEntry(new ZipEntry(entry));
      out.write(bytes);
    }
    return packed.toByteArray();
  }
}
