package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.Location;
import dev.penstock.api.Task;
import dev.penstock.testing.Sql;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;

/** A base for tests that write their own logs. */
abstract class LogFolder {
  static final String SKIP = "on_error => 'skip'";
  static final String IIS = "#Software: Microsoft Internet Information Services 10.0\n";

  @TempDir Path folder;

  Path log(String text) throws IOException {
    return file("u_ex.log", text.getBytes(UTF_8));
  }

  Path file(String name, String text) throws IOException {
    return file(name, text.getBytes(UTF_8));
  }

  Path file(String name, byte[] bytes) throws IOException {
    Path path = folder.resolve(name);
    Files.createDirectories(path.getParent());
    return Files.write(path, bytes);
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  /** An archive of files, given as name, content, name, content. */
  static byte[] zip(String... files) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(packed)) {
      out.setLevel(0);
      for (int at = 0; at < files.length; at += 2) {
        out.putNextEntry(new ZipEntry(files[at]));
        out.write(files[at + 1].getBytes(UTF_8));
      }
    }
    return packed.toByteArray();
  }

  /** A FROM clause that reads a log. */
  static String from(Path path, String... arguments) {
    return Stream.concat(Stream.of(Sql.quote(path)), Stream.of(arguments))
        .collect(joining(", ", " FROM iis_log(", ") "));
  }

  static <T> T fake(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  /** The task of a process that shares nothing with another. */
  static Task loneTask() {
    return fake(
        Task.class,
        (self, method, given) ->
            method.getName().equals("shared")
                ? ((Supplier<?>) given[1]).get()
                : method.isDefault() ? InvocationHandler.invokeDefault(self, method, given) : null);
  }

  static IisLog source(Path path, int splitBytes) {
    return new IisLog(
        new Location(path.toString()),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        splitBytes);
  }
}
