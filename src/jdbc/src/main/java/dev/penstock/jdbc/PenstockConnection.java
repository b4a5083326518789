package dev.penstock.jdbc;

import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Script;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.session.Session;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/**
 * A connection: one session. {@code unwrap(Session.class)} gives that, to register components on.
 */
final class PenstockConnection extends AvaticaConnection {
  final Session session;
  private final Set<Execution> executions = ConcurrentHashMap.newKeySet();
  private volatile boolean readOnly;

  PenstockConnection(
      UnregisteredDriver driver, AvaticaFactory factory, String url, Session session) {
    // None of the caller's properties reach Avatica: some of its own name classes to load.
    super(driver, factory, url, new Properties());
    this.session = session;
  }

  static List<ParsedStatement> parse(@Nullable String sql) throws SQLException {
    if (sql == null) {
      throw Errors.of(Errors.WRONG_CALL.error("the SQL is null.", "Give the text of a statement."));
    }
    return Errors.get(() -> Script.parse("", JavaValues.requireWellFormed("the SQL", sql)));
  }

  /** The statements that {@link #close} must stop. */
  Set<Execution> executions() {
    return executions;
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    checkOpen();
    List<ParsedStatement> statements = parse(sql);
    if (statements.size() != 1) {
      throw Errors.of(
          Errors.WRONG_CALL.error(
              "a PreparedStatement takes one statement, not " + statements.size() + ".",
              "Prepare each by itself."));
    }
    return factory.newPreparedStatement(
        this, null, new ParsedSignature(sql, statements.get(0)), type, concurrency, holdability);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    if (generatedKeys != java.sql.Statement.NO_GENERATED_KEYS) {
      throw Errors.unsupported("returning generated keys");
    }
    return prepareStatement(sql);
  }

  @Override
  public void setAutoCommit(boolean on) throws SQLException {
    checkOpen();
    Errors.run(() -> session.setAutoCommit(on));
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    checkOpen();
    return session.isAutoCommit();
  }

  @Override
  public void commit() throws SQLException {
    checkOpen();
    Errors.run(() -> session.end(true));
  }

  @Override
  public void rollback() throws SQLException {
    checkOpen();
    Errors.run(() -> session.end(false));
  }

  @Override
  public void setReadOnly(boolean on) throws SQLException {
    checkOpen();
    readOnly = on;
    session.setPermissions(on ? Permissions.READ_ONLY : Permissions.ALL);
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    checkOpen();
    return readOnly;
  }

  /**
   * Tools ask for other levels by habit. They get the one that there is, and are told so if they
   * ask.
   */
  @Override
  public int getTransactionIsolation() throws SQLException {
    checkOpen();
    return Connection.TRANSACTION_READ_COMMITTED;
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return type.isInstance(session) ? type.cast(session) : super.unwrap(type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(session) || super.isWrapperFor(type);
  }

  @Override
  public void close() throws SQLException {
    if (isClosed()) {
      return;
    }
    super.close();
    executions.forEach(Execution::cancel);
    for (AvaticaStatement statement : List.copyOf(statementMap.values())) {
      statement.close();
    }
    Errors.run(session::close);
  }
}
