package dev.penstock.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;

/** {@code penstock serve} on a free port of loopback. */
record ServerProcess(Process process, String address, String password) implements AutoCloseable {
  private static final String PREFIX = "jdbc:penstock://";

  static ServerProcess start(Path workspace, int threads, String allowed) throws IOException {
    String password = UUID.randomUUID().toString();
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-jar",
            Path.of(System.getProperty("penstock.root"), "target/penstock.jar").toString(),
            "serve",
            "--port=0",
            "--allow=" + allowed,
            "--workspace=" + workspace,
            "-o",
            "threads=" + threads);
    builder.environment().put("PENSTOCK_PASSWORD", password);
    Process process = builder.redirectErrorStream(true).start();
    String line =
        process
            .inputReader(UTF_8)
            .lines()
            .filter(said -> said.contains(PREFIX))
            .findFirst()
            .orElseThrow(() -> new IllegalStateException("The server did not start."));
    return new ServerProcess(
        process, line.substring(line.indexOf(PREFIX) + PREFIX.length()), password);
  }

  String driverUrl() {
    return PREFIX + address + ";password=" + password;
  }

  /** The jar holds Avatica's driver, but does not register it. */
  String avaticaUrl() throws ClassNotFoundException {
    Class.forName("org.apache.calcite.avatica.remote.Driver");
    return "jdbc:avatica:remote:url=http://"
        + address
        + ";serialization=protobuf;fetch_size=10000;authentication=BASIC;avatica_user=penstock;avatica_password="
        + password;
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
