package dev.penstock.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.Adapters;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.LocalBackend;
import dev.penstock.jdbc.backend.SqlText;
import dev.penstock.sql.statement.KeyRequest;
import dev.penstock.store.Home;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/**
 * A connection: one session. If that is in this process, {@code unwrap(Session.class)} gives it,
 * and {@code unwrap(Adapters.class)} the place to register adapters.
 */
final class PenstockConnection extends ConnectionSettings {
  final Backend backend;
  private final Set<Execution> executions = ConcurrentHashMap.newKeySet();
  private final Set<StreamResultSet> results = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile boolean autoCommit = true;
  private volatile boolean readOnly;
  private volatile Home home = Home.MAIN;

  PenstockConnection(
      UnregisteredDriver driver, AvaticaFactory factory, String url, Backend backend) {
    super(driver, factory, url);
    this.backend = backend;
    if (backend instanceof LocalBackend local) {
      local
          .session()
          .components()
          .problems()
          .forEach(problem -> warn(problem.error().code(), problem.error().problem()));
    }
  }

  static SqlText textOf(@Nullable String sql) throws SQLException {
    if (sql == null) {
      throw Errors.wrongCall("the SQL is null.", "Give the text of a statement.");
    }
    return Errors.get(() -> new SqlText(JavaValues.requireWellFormed("the SQL", sql)));
  }

  /** The statements that {@link #close} must stop. */
  Set<Execution> executions() {
    return executions;
  }

  /** The results that {@link #close} must stop, those of the metadata among them. */
  Set<StreamResultSet> results() {
    return results;
  }

  @Override
  public AvaticaStatement createStatement(int type, int concurrency, int holdability)
      throws SQLException {
    return new PlainStatement(this, null, resultType(type, concurrency, holdability));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepare(sql, resultType(type, concurrency, holdability), null);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    return prepare(sql, ResultSet.TYPE_FORWARD_ONLY, Requests.keys(generatedKeys));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int @Nullable [] keyColumns)
      throws SQLException {
    return prepare(sql, ResultSet.TYPE_FORWARD_ONLY, Requests.keys(keyColumns));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String @Nullable [] keyColumns)
      throws SQLException {
    return prepare(sql, ResultSet.TYPE_FORWARD_ONLY, Requests.keys(keyColumns));
  }

  private PreparedStatement prepare(String sql, int type, @Nullable KeyRequest keys)
      throws SQLException {
    checkOpen();
    SqlText text = textOf(sql);
    return new ParameterStatement(this, type, text, Errors.get(() -> backend.prepare(text)), keys);
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    return Calls.of(prepareStatement(sql));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return Calls.of(prepareStatement(sql, type, concurrency));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return Calls.of(prepareStatement(sql, type, concurrency, holdability));
  }

  /** The parser reads escapes itself, so SQL that has them is already native. */
  @Override
  public String nativeSQL(@Nullable String sql) throws SQLException {
    checkOpen();
    return Requests.given("SQL", sql);
  }

  @Override
  public void setAutoCommit(boolean on) throws SQLException {
    checkOpen();
    if (on != autoCommit) {
      // It is on afterwards even if the commit that goes with it fails.
      autoCommit = on;
      apply(on ? Backend.Switch.AUTO_COMMIT_ON : Backend.Switch.AUTO_COMMIT_OFF);
    }
  }

  private void apply(Backend.Switch change) throws SQLException {
    checkOpen();
    Errors.run(() -> backend.apply(change));
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    checkOpen();
    return autoCommit;
  }

  @Override
  public void commit() throws SQLException {
    apply(Backend.Switch.COMMIT);
  }

  @Override
  public void rollback() throws SQLException {
    apply(Backend.Switch.ROLLBACK);
  }

  @Override
  public void setReadOnly(boolean on) throws SQLException {
    apply(on ? Backend.Switch.READ_ONLY_ON : Backend.Switch.READ_ONLY_OFF);
    readOnly = on;
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    checkOpen();
    return readOnly;
  }

  @Override
  public void setCatalog(@Nullable String catalog) throws SQLException {
    moveTo(requireNonNullElse(catalog, ""), null);
  }

  @Override
  public void setSchema(@Nullable String schema) throws SQLException {
    moveTo(null, requireNonNullElse(schema, ""));
  }

  private void moveTo(@Nullable String catalog, @Nullable String schema) throws SQLException {
    checkOpen();
    home = Errors.get(() -> backend.moveTo(catalog, schema, new Activity()));
  }

  @Override
  public String getCatalog() throws SQLException {
    checkOpen();
    return home.catalog();
  }

  @Override
  public @Nullable String getSchema() throws SQLException {
    checkOpen();
    return home.schema().isEmpty() ? null : home.schema();
  }

  @Override
  public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
    Requests.notNegative("time-out", milliseconds);
    super.setNetworkTimeout(executor, milliseconds);
    backend.setNetworkTimeout(milliseconds);
  }

  private Object wrapped(@Nullable Class<?> type) {
    if (!Requests.wraps(this, type) && backend instanceof LocalBackend local) {
      return type == Adapters.class ? local.session().components() : local.session();
    }
    return this;
  }

  @Override
  public <T> T unwrap(@Nullable Class<T> type) throws SQLException {
    return Requests.unwrap(wrapped(type), type);
  }

  @Override
  public boolean isWrapperFor(@Nullable Class<?> type) {
    return Requests.wraps(wrapped(type), type);
  }

  @Override
  public boolean isValid(int seconds) throws SQLException {
    Requests.notNegative("time-out", seconds);
    return !isClosed() && backend.answers(seconds);
  }

  @Override
  public boolean isClosed() {
    return closed.get() || backend.loss().isPresent();
  }

  @Override
  protected void checkOpen() throws SQLException {
    if (isClosed()) {
      throw backend
          .loss()
          .filter(loss -> !closed.get())
          .map(Errors::of)
          .orElseGet(Errors::connectionClosed);
    }
  }

  @Override
  public void close() throws SQLException {
    if (stop()) {
      release();
    }
  }

  @Override
  public void abort(@Nullable Executor executor) throws SQLException {
    Executor releaser = Requests.given("executor", executor);
    if (stop()) {
      backend.hangUp();
      try {
        releaser.execute(this::releaseAborted);
      } catch (RejectedExecutionException e) {
        release();
      }
    }
  }

  /** Marks the connection closed and cancels its work, without waiting. False if it was closed. */
  private boolean stop() {
    boolean wasOpen = closed.compareAndSet(false, true);
    executions.forEach(Execution::cancel);
    return wasOpen;
  }

  private void release() throws SQLException {
    for (AvaticaStatement statement : List.copyOf(statementMap.values())) {
      statement.close();
    }
    results.forEach(StreamResultSet::discard);
    Errors.run(backend::close);
  }

  private void releaseAborted() {
    try {
      release();
    } catch (SQLException e) {
      // Nobody is left to tell, and the workspace undoes what was not committed.
    }
  }
}
