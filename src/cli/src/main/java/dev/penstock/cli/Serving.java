package dev.penstock.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.wire.Wire;
import dev.penstock.server.PenstockServer;
import dev.penstock.server.ServerSettings;
import dev.penstock.server.clients.Limits;
import dev.penstock.sql.Grants;
import dev.penstock.sql.listing.Lister;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.session.SessionOptions;
import dev.penstock.store.Workspace;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** Runs the server until the process is told to end. */
final class Serving {
  private static final int PASSWORD_BYTES = 18;
  private static final int MOST_QUERIES = 10_000;
  private static final int LAST_PORT = 65_535;

  private final Terminal terminal;
  private final ServeOptions options;

  Serving(Terminal terminal, ServeOptions options) {
    this.terminal = terminal;
    this.options = options;
  }

  /** What is wrong with the options, if anything. */
  Optional<String> misuse() {
    if (options.port < 0 || options.port > LAST_PORT) {
      return Optional.of("--port takes a number from 0 to " + LAST_PORT + ".");
    }
    if (options.queries < 1 || options.queries > MOST_QUERIES) {
      return Optional.of("--max-queries takes a number from 1 to " + MOST_QUERIES + ".");
    }
    return options.idleSeconds < 1
        ? Optional.of("--idle-timeout takes 1 second or more.")
        : Optional.empty();
  }

  /** Returns only if the server cannot start. */
  boolean run(Path workspace, SessionOptions settings) {
    Optional<String> given =
        Optional.ofNullable(System.getenv("PENSTOCK_PASSWORD")).filter(text -> !text.isEmpty());
    String password = given.orElseGet(Serving::newPassword);
    PenstockServer server;
    try {
      checkWorkspace(workspace, settings);
      server =
          PenstockServer.start(
              settings(password), grants -> new Session(Workspace.at(workspace), settings, grants));
    } catch (PenstockException e) {
      terminal.tell(String.valueOf(e.getMessage()));
      return false;
    }
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server), "penstock-signal"));
    announce(server, workspace, given.isPresent() ? "the one in PENSTOCK_PASSWORD" : password);
    new Semaphore(0).acquireUninterruptibly();
    return true;
  }

  private static String newPassword() {
    byte[] random = new byte[PASSWORD_BYTES];
    new SecureRandom().nextBytes(random);
    return HexFormat.of().formatHex(random);
  }

  private ServerSettings settings(String password) {
    String keystorePassword = requireNonNullElse(System.getenv("PENSTOCK_KEYSTORE_PASSWORD"), "");
    return new ServerSettings(
        options.host,
        options.port,
        password,
        options.keystore.map(file -> new ServerSettings.Keystore(file, keystorePassword)),
        new Grants(options.allowed, options.databases),
        Limits.of(options.queries, Duration.ofSeconds(options.idleSeconds)));
  }

  /** A mistyped name would otherwise show only as tables that are missing. */
  private void checkWorkspace(Path folder, SessionOptions settings) {
    Workspace workspace = Workspace.at(folder);
    try (Session owner = new Session(workspace, settings)) {
      if (!workspace.exists()) {
        terminal.tell(
            "The workspace "
                + folder.toAbsolutePath().normalize()
                + " does not exist yet, so it has no tables.");
      }
      List<String> catalogs =
          owner.list(new Activity(), Lister::catalogs).rows().stream()
              .map(row -> String.valueOf(row.get(0)))
              .toList();
      for (String database : options.databases) {
        if (catalogs.stream().noneMatch(database::equalsIgnoreCase)) {
          throw ErrorCode.BAD_ARGUMENT.error(
              "no database is attached as " + database + ".",
              catalogs.size() == 1
                  ? "Attach it first, with ATTACH 'jdbc:...' AS " + database + " in penstock sql."
                  : Names.suggestion(database, catalogs));
        }
      }
    }
  }

  private void announce(PenstockServer server, Path workspace, String password) {
    boolean tls = options.keystore.isPresent();
    String address = server.address();
    String grants =
        Stream.concat(
                options.allowed.stream().sorted().map(grant -> grant.word()),
                options.databases.stream().sorted().map(name -> "database " + name))
            .collect(joining(", "));
    terminal.tell(
        String.join(
            "\n",
            "Serving " + workspace.toAbsolutePath().normalize() + ". Ctrl-C stops it.",
            "  Console   " + (tls ? "https://" : "http://") + address + "/",
            "  JDBC      jdbc:penstock://" + address + (tls ? ";tls=true" : ""),
            "  Avatica   " + (tls ? "https://" : "http://") + address,
            "  User      " + Wire.USER,
            "  Password  " + password,
            "  Allowed   reading main"
                + (grants.isEmpty() ? " (--allow grants more)" : ", " + grants)));
  }

  private void stop(PenstockServer server) {
    terminal.tell("Stopping...");
    server.close();
    Runtime.getRuntime().halt(0);
  }
}
