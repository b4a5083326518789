package dev.penstock.server;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import dev.penstock.engine.EngineErrors;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.remote.ServerAddress;
import dev.penstock.jdbc.wire.Wire;
import dev.penstock.server.avatica.AvaticaEndpoint;
import dev.penstock.server.clients.Clients;
import dev.penstock.server.clients.Limits;
import dev.penstock.server.clients.Passwords;
import dev.penstock.server.clients.ServerErrors;
import dev.penstock.server.console.ConsoleEndpoint;
import dev.penstock.server.driver.DriverEndpoint;
import dev.penstock.sql.Grants;
import dev.penstock.sql.session.Session;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** A running server. */
public final class PenstockServer implements AutoCloseable {
  private static final int SPARE_THREADS = 100;
  private static final int SOCKETS_PER_CONNECTION = 4;

  private final String host;
  private final Server jetty;
  private final ServerConnector connector;
  private final Clients clients;

  private PenstockServer(ServerSettings settings, Function<Grants, Session> sessions) {
    Limits limits = settings.limits();
    QueuedThreadPool threads =
        new QueuedThreadPool(limits.queries() + limits.queued() + SPARE_THREADS);
    threads.setName("serve-http");
    this.jetty = new Server(threads);
    Optional<Tls> tls = settings.keystore().map(Tls::open);
    this.host = tls.map(keys -> keys.nameFor(settings.host())).orElse(settings.host());
    this.connector = connector(jetty, settings, tls);
    this.clients = new Clients(() -> sessions.apply(settings.grants()), limits);
    jetty.addConnector(connector);
    jetty.addBean(new NetworkConnectionLimit(SOCKETS_PER_CONNECTION * limits.connections(), jetty));
    // Jetty's own error page would name its exceptions.
    jetty.setErrorHandler(
        (request, response, callback) -> {
          response.write(true, null, callback);
          return true;
        });
    Backend.Facts facts =
        new Backend.Facts(
            Wire.USER, settings.grants().allowed().contains(Grants.Grant.WRITE), false);
    Handler.Wrapper driver = DriverEndpoint.on(jetty, clients, facts);
    driver.setHandler(new AvaticaEndpoint(clients, settings.grants()));
    Passwords passwords = new Passwords(settings.password());
    Handler console = new ConsoleEndpoint(clients, passwords, settings.grants());
    jetty.setHandler(new HostCheck(new Handler.Sequence(console, new Door(passwords, driver))));
  }

  /** Starts listening. Each connection gets a session of its own, with the settings' grants. */
  public static PenstockServer start(ServerSettings settings, Function<Grants, Session> sessions) {
    if (settings.password().isBlank()) {
      throw ServerErrors.CANNOT_SERVE.error(
          "the password is empty.", "Give one, or leave it unset to have one made.");
    }
    if (settings.keystore().isEmpty() && !ServerAddress.isLoopback(settings.host())) {
      throw ServerErrors.CANNOT_SERVE.error(
          "other machines could reach "
              + settings.host()
              + ", and without TLS they could read the password and the rows.",
          "Add --keystore FILE, or leave --host out.");
    }
    PenstockServer server = new PenstockServer(settings, sessions);
    try {
      server.jetty.start();
      return server;
    } catch (Exception e) {
      server.close();
      throw ServerErrors.CANNOT_SERVE.error(
          "cannot listen on "
              + settings
              + ": "
              + requireNonNullElse(Throwables.getRootCause(e).getMessage(), "no such host")
              + ".",
          "Choose another with --host or --port.",
          e);
    }
  }

  private static ServerConnector connector(
      Server jetty, ServerSettings settings, Optional<Tls> tls) {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    ServerConnector connector =
        new ProbingConnector(
            jetty, tls.map(Tls::factory).orElse(null), new HttpConnectionFactory(http));
    connector.setHost(settings.host());
    connector.setPort(settings.port());
    return connector;
  }

  /**
   * The host as it was given, or else as the certificate names it, with the port that is in use.
   */
  public String address() {
    return HostAndPort.fromParts(host, connector.getLocalPort()).toString();
  }

  public Clients.Usage usage() {
    return clients.usage();
  }

  /** Stops every statement, undoes what is not committed, and stops listening. */
  @Override
  public void close() {
    clients.close();
    try {
      jetty.stop();
    } catch (Exception e) {
      throw EngineErrors.explain("stopping the server", e);
    }
  }
}
