package dev.penstock.cli;

import dev.penstock.jdbc.wire.Wire;
import dev.penstock.server.clients.Limits;
import dev.penstock.sql.Grants;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Option;

/** The options of {@code penstock serve}. */
final class ServeOptions {
  @Option(
      names = "--host",
      paramLabel = "HOST",
      description =
          "The address to listen on. Default: 127.0.0.1. One that other machines can reach needs --keystore.")
  String host = "127.0.0.1";

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "Default: " + Wire.DEFAULT_PORT + ". With 0, any that is free.")
  int port = Wire.DEFAULT_PORT;

  @Option(
      names = "--keystore",
      paramLabel = "FILE",
      description = "A .pfx or .p12 file for TLS, whose password is in PENSTOCK_KEYSTORE_PASSWORD.")
  Optional<Path> keystore = Optional.empty();

  @Option(
      names = "--allow",
      paramLabel = "GRANT",
      split = ",",
      description =
          "What users may do besides reading main: write, temp, files, export, code, errors, history.")
  Set<Grants.Grant> allowed = new HashSet<>();

  @Option(
      names = "--database",
      paramLabel = "NAME",
      split = ",",
      description = "An attached database that users may see.")
  Set<String> databases = new HashSet<>();

  @Option(
      names = "--max-queries",
      paramLabel = "N",
      description = "The statements that run at once. Default: " + Limits.DEFAULT_QUERIES + ".")
  int queries = Limits.DEFAULT_QUERIES;

  @Option(
      names = "--idle-timeout",
      paramLabel = "SECONDS",
      description =
          "How long a result or uncommitted work may be left alone. Default: "
              + Limits.DEFAULT_IDLE_SECONDS
              + ".")
  int idleSeconds = Limits.DEFAULT_IDLE_SECONDS;
}
