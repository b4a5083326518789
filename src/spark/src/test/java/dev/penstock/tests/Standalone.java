package dev.penstock.tests;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.launcher.JavaModuleOptions;

/** A real Spark master and worker on loopback. The worker starts a process for each executor. */
final class Standalone implements AutoCloseable {
  static final Path HOME = Path.of("target/spark").toAbsolutePath();

  final String address;
  private final Path folder;
  private final Launch master;
  private final Launch worker;

  Standalone(Path folder) throws Exception {
    this.folder = folder;
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    address = "spark://127.0.0.1:" + port;
    master = start("master.Master", "--port", Integer.toString(port));
    master.awaitMessage("ALIVE");
    worker =
        start(
            "worker.Worker",
            "--cores",
            "2",
            "--memory",
            "2g",
            "--work-dir",
            folder.resolve("work").toString(),
            address);
    worker.awaitMessage("Successfully registered");
  }

  private Launch start(String main, String... arguments) throws IOException {
    List<String> command = java(List.of("-Dspark.master.rest.enabled=false"));
    command.addAll(
        List.of("org.apache.spark.deploy." + main, "--host", "127.0.0.1", "--webui-port", "0"));
    command.addAll(List.of(arguments));
    return Launch.start(folder, command);
  }

  /** Java with Spark's jars, and with what Spark's own scripts would set. */
  static List<String> java(List<String> options) {
    List<String> command =
        new ArrayList<>(
            List.of(
                "env",
                "SPARK_HOME=" + HOME,
                "SPARK_SCALA_VERSION=2.13",
                "SPARK_LOCAL_IP=127.0.0.1",
                Launch.JAVA));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", HOME + "/jars/*"));
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(options);
    return command;
  }

  List<ProcessHandle> executors() {
    return worker.process().children().toList();
  }

  @Override
  public void close() {
    List<ProcessHandle> executors = executors();
    worker.close();
    executors.forEach(ProcessHandle::destroyForcibly);
    master.close();
  }
}
