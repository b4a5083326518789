package dev.penstock.server.avatica;

import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.SqlText;
import dev.penstock.server.clients.Client;
import dev.penstock.server.clients.Limits;
import dev.penstock.sql.session.Session;
import dev.penstock.store.Home;
import java.sql.Connection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.jspecify.annotations.Nullable;

/** One connection of an Avatica client: its settings, and the statements that it has made. */
final class AvaticaClient {
  // A client keeps its statements when it connects again, even to a new run of the server. If a
  // number were given twice, one of those would run the SQL of another.
  private static final AtomicInteger NUMBERS =
      new AtomicInteger(ThreadLocalRandom.current().nextInt());

  private final String name;
  private final Client client;

  private final Map<Integer, OpenStatement> statements = new ConcurrentHashMap<>();
  private volatile boolean committedByItself;
  private volatile ConnectionPropertiesImpl settings = new ConnectionPropertiesImpl();

  /** A statement, with its SQL if it is a prepared one. */
  static final class OpenStatement {
    final @Nullable SqlText sql;
    final long maxRows;
    final AtomicLong rowsSent = new AtomicLong();

    OpenStatement(@Nullable SqlText sql, long maxRows) {
      this.sql = sql;
      this.maxRows = maxRows;
    }
  }

  AvaticaClient(String name, Client client) {
    this.name = name;
    this.client = client;
  }

  String name() {
    return name;
  }

  Client client() {
    return client;
  }

  int newNumber() {
    return NUMBERS.incrementAndGet() & Integer.MAX_VALUE;
  }

  void add(int number, OpenStatement statement) {
    if (statements.size() >= Limits.STATEMENTS) {
      throw Client.tooManyStatements();
    }
    statements.put(number, statement);
  }

  Optional<OpenStatement> statement(int number) {
    return Optional.ofNullable(statements.get(number));
  }

  void close(int number) {
    statements.remove(number);
    client.end(number);
  }

  /**
   * Auto-commit, read-only, and the default catalog and schema are the only settings that a client
   * has a say in.
   */
  ConnectionPropertiesImpl sync(ConnectionPropertiesImpl wished) {
    settings =
        client.use(
            backend -> {
              Session session = backend.session();
              Home home = move(session, wished);
              Optional.ofNullable(wished.isReadOnly()).ifPresent(session::setReadOnly);
              Optional.ofNullable(wished.isAutoCommit())
                  .ifPresent(session.transactions()::setAutoCommit);
              committedByItself &= session.transactions().isAutoCommit();
              return new ConnectionPropertiesImpl(
                  session.transactions().isAutoCommit(),
                  session.isReadOnly(),
                  Connection.TRANSACTION_READ_COMMITTED,
                  home.catalog(),
                  home.schema());
            });
    return settings;
  }

  /**
   * A client sends back all that it was last told, so a schema that has not changed was not chosen.
   */
  private static Home move(Session session, ConnectionPropertiesImpl wished) {
    Home now = session.home();
    String catalog = now.catalog().equals(wished.getCatalog()) ? null : wished.getCatalog();
    String schema = now.schema().equals(wished.getSchema()) ? null : wished.getSchema();
    return catalog == null && schema == null
        ? now
        : session.moveTo(catalog, schema, new Activity());
  }

  ConnectionPropertiesImpl settings() {
    return settings;
  }

  void noteChange() {
    committedByItself = client.use(backend -> !backend.session().transactions().isOpen());
  }

  /**
   * Avatica's driver sends setAutoCommit only with its next new statement, so it may end a
   * transaction that the server never heard of. That is wrong only if there was something to undo.
   */
  void end(boolean commit) {
    boolean tooLate = committedByItself && !commit;
    committedByItself = false;
    client.use(
        backend -> {
          if (tooLate || backend.session().transactions().isOpen()) {
            backend.session().transactions().end(commit);
          }
          return commit;
        });
  }
}
