package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A process started from the packaged jar. */
record Launch(Process process, Path outFile, Path errFile) implements AutoCloseable {
  static final Path JAR = Path.of("target/penstock.jar").toAbsolutePath();
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** How it ended. */
  record Result(int status, String out, String err) {}

  static Launch start(Path folder, List<String> command) throws IOException {
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("PENSTOCK_") || name.startsWith("JAVA_TOOL"));
    builder.environment().put("PENSTOCK_ADAPTERS", folder.resolve("adapters").toString());
    builder.environment().put("PENSTOCK_CACHE", folder.resolve(".cache").toString());
    return new Launch(builder.start(), out, err);
  }

  /** Starts the command in a folder, so that its workspace is penstock-data there. */
  static Launch penstock(Path folder, String... arguments) throws IOException {
    return start(
        folder, Stream.concat(QuickStart.command().stream(), Stream.of(arguments)).toList());
  }

  static Result run(Path folder, String... arguments) throws Exception {
    try (Launch launch = penstock(folder, arguments)) {
      return launch.finish();
    }
  }

  Result finish() throws Exception {
    process.getOutputStream().close();
    int status = process.waitFor();
    return new Result(
        status,
        Files.readString(outFile).replace("\r\n", "\n"),
        Files.readString(errFile).replace("\r\n", "\n"));
  }

  /** Waits until the process has written this to standard error. */
  void awaitMessage(String text) throws Exception {
    while (!Files.readString(errFile).contains(text)) {
      assertThat(process.isAlive() || Files.readString(errFile).contains(text))
          .as(Files.readString(errFile))
          .isTrue();
      Thread.sleep(2);
    }
  }

  /** Kills it as kill -9 does. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
