package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.server.PenstockServer;
import dev.penstock.server.ServerSettings;
import dev.penstock.server.clients.Clients;
import dev.penstock.server.clients.Limits;
import dev.penstock.sql.Grants;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.session.SessionOptions;
import dev.penstock.store.Workspace;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A server in this process, on a free port of loopback. */
record Served(PenstockServer server) implements AutoCloseable {
  static final String PASSWORD = "open-sesame";
  static final Limits USUAL =
      Limits.of(Limits.DEFAULT_QUERIES, Duration.ofSeconds(Limits.DEFAULT_IDLE_SECONDS));
  static final Grants WRITING = new Grants(Set.of(Grants.Grant.WRITE), Set.of());

  /** The ways in which a client can talk to it. */
  enum Protocol {
    OURS,
    PROTOBUF,
    JSON
  }

  static ServerSettings settings(Grants grants, Limits limits) {
    return new ServerSettings("127.0.0.1", 0, PASSWORD, Optional.empty(), grants, limits);
  }

  static Served start(Path workspace, ServerSettings settings) {
    return new Served(
        PenstockServer.start(
            settings,
            grants ->
                new Session(Workspace.at(workspace), SessionOptions.parse(Map.of()), grants)));
  }

  /** Its users can do all that the workspace's owner can. */
  static Served unrestricted(
      Supplier<Workspace> workspace, Map<String, String> options, Limits limits) {
    return new Served(
        PenstockServer.start(
            settings(WRITING, limits),
            grants -> new Session(workspace.get(), SessionOptions.parse(options))));
  }

  static String url(Protocol protocol, String address, String password) {
    return protocol == Protocol.OURS
        ? "jdbc:penstock://" + address + ";password=" + password
        : "jdbc:avatica:remote:url=http://"
            + address
            + ";authentication=BASIC;avatica_user=penstock;avatica_password="
            + password
            + ";serialization="
            + protocol;
  }

  String url(Protocol protocol) {
    return url(protocol, server.address(), PASSWORD);
  }

  Connection connect(Protocol protocol) throws SQLException {
    return DriverManager.getConnection(url(protocol));
  }

  int port() {
    return URI.create("//" + server.address()).getPort();
  }

  /** A server hears of a close a moment after its client has gone on. */
  void awaitUsage(int connections, int statements) throws InterruptedException {
    Clients.Usage expected = new Clients.Usage(connections, statements);
    await(() -> server.usage().equals(expected));
    assertThat(server.usage()).isEqualTo(expected);
  }

  /** Returns once the condition holds, or after so long that it never will. */
  static void await(BooleanSupplier condition) throws InterruptedException {
    long end = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (!condition.getAsBoolean() && System.nanoTime() < end) {
      Thread.sleep(2);
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
