package dev.penstock.tests;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Starts the jar from an archive of its classes, as the launcher does, in half the time. */
final class QuickStart {
  private static final Path FOLDER = Path.of("tests/target").toAbsolutePath();
  private static final Path ARCHIVE = FOLDER.resolve("classes.jsa");

  private QuickStart() {}

  static List<String> command() throws IOException {
    return Stream.concat(java().stream(), Stream.of("-jar", Launch.JAR.toString())).toList();
  }

  /** For a program of the tests' that has only the jar beside it. */
  static List<String> program(Class<?> main, String... arguments) throws IOException {
    String classPath = Launch.JAR + File.pathSeparator + FOLDER.resolve("test-classes");
    return Stream.of(java(), List.of("-cp", classPath, main.getName()), List.of(arguments))
        .flatMap(List::stream)
        .toList();
  }

  /** A JVM that cannot use the archive starts without it. */
  private static synchronized List<String> java() throws IOException {
    // Several JVMs run tests at once.
    try (FileChannel lock = FileChannel.open(FOLDER.resolve("classes.lock"), CREATE, WRITE)) {
      lock.lock();
      if (ARCHIVE.toFile().lastModified() <= Launch.JAR.toFile().lastModified()) {
        makeArchive();
      }
    }
    return List.of(
        Launch.JAVA,
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-XX:SharedArchiveFile=" + ARCHIVE,
        "-Xlog:cds*=off");
  }

  private static void makeArchive() throws IOException {
    Path scratch = Files.createTempDirectory(FOLDER, "rehearsal");
    Path draft = Files.createFile(scratch.resolve("classes.jsa"));
    new ProcessBuilder(
            Launch.JAVA,
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:ArchiveClassesAtExit=" + draft,
            "-jar",
            Launch.JAR.toString(),
            "run",
            "src/cli/src/main/rehearsal.sql",
            "--workspace",
            scratch.resolve("data").toString(),
            "--set",
            "out=" + scratch.resolve("out.csv"))
        .redirectErrorStream(true)
        .redirectOutput(scratch.resolve("log").toFile())
        .start()
        .onExit()
        .join();
    Files.move(draft, ARCHIVE, StandardCopyOption.REPLACE_EXISTING);
  }
}
