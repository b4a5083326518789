package dev.penstock.jdbc;

import dev.penstock.api.ErrorCode;
import dev.penstock.engine.run.Activity;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a connection that change nothing in its session. Tools ask by habit for things
 * that Penstock has only one of. They get that one, with a warning, and the getters say so.
 */
abstract class ConnectionSettings extends ConnectionRefusals {
  private static final ErrorCode OPTION_CHANGED = new ErrorCode("OPTION_CHANGED", "01S02");

  private final Set<Activity.Warning> warnings = new CopyOnWriteArraySet<>();
  private final Map<String, String> clientInfo = new ConcurrentHashMap<>();

  ConnectionSettings(UnregisteredDriver driver, AvaticaFactory factory, String url) {
    super(driver, factory, url);
  }

  final void warn(ErrorCode code, String message) {
    warnings.add(new Activity.Warning(code, message));
  }

  /** The type of result that a statement which asks for these will have. */
  final int resultType(int type, int concurrency, int holdability) throws SQLException {
    setHoldability(holdability);
    Requests.oneOf(
        "result type",
        type,
        ResultSet.TYPE_FORWARD_ONLY,
        ResultSet.TYPE_SCROLL_INSENSITIVE,
        ResultSet.TYPE_SCROLL_SENSITIVE);
    Requests.oneOf(
        "concurrency", concurrency, ResultSet.CONCUR_READ_ONLY, ResultSet.CONCUR_UPDATABLE);
    if (type == ResultSet.TYPE_SCROLL_SENSITIVE) {
      warn(OPTION_CHANGED, "results scroll, but show no later changes.");
    }
    if (concurrency != ResultSet.CONCUR_READ_ONLY) {
      warn(OPTION_CHANGED, "results are read only.");
    }
    return type == ResultSet.TYPE_FORWARD_ONLY ? type : ResultSet.TYPE_SCROLL_INSENSITIVE;
  }

  @Override
  public final void setHoldability(int holdability) throws SQLException {
    checkOpen();
    Requests.oneOf(
        "holdability",
        holdability,
        ResultSet.HOLD_CURSORS_OVER_COMMIT,
        ResultSet.CLOSE_CURSORS_AT_COMMIT);
    if (holdability != ResultSet.HOLD_CURSORS_OVER_COMMIT) {
      warn(OPTION_CHANGED, "results stay open over a commit.");
    }
  }

  @Override
  public final int getHoldability() throws SQLException {
    checkOpen();
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public final void setTransactionIsolation(int level) throws SQLException {
    checkOpen();
    Requests.oneOf(
        "level of isolation",
        level,
        TRANSACTION_NONE,
        TRANSACTION_READ_UNCOMMITTED,
        TRANSACTION_READ_COMMITTED,
        TRANSACTION_REPEATABLE_READ,
        TRANSACTION_SERIALIZABLE);
    if (level != TRANSACTION_READ_COMMITTED) {
      warn(OPTION_CHANGED, "the isolation level stays READ COMMITTED.");
    }
  }

  @Override
  public final int getTransactionIsolation() throws SQLException {
    checkOpen();
    return TRANSACTION_READ_COMMITTED;
  }

  @Override
  public final @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return Errors.chain(List.copyOf(warnings));
  }

  @Override
  public final void clearWarnings() throws SQLException {
    checkOpen();
    warnings.clear();
  }

  @Override
  public final void setClientInfo(@Nullable String name, @Nullable String value)
      throws SQLClientInfoException {
    String key = forClientInfo(name);
    if (value == null) {
      clientInfo.remove(key);
    } else {
      clientInfo.put(key, value);
    }
  }

  @Override
  public final void setClientInfo(@Nullable Properties info) throws SQLClientInfoException {
    Properties given = forClientInfo(info);
    clientInfo.clear();
    given.stringPropertyNames().forEach(name -> clientInfo.put(name, given.getProperty(name)));
  }

  /** The two setters may throw only this subclass. */
  private <T> T forClientInfo(@Nullable T argument) throws SQLClientInfoException {
    try {
      checkOpen();
      return Requests.given("client info", argument);
    } catch (SQLException e) {
      throw new SQLClientInfoException(e.getMessage(), e.getSQLState(), Map.of(), e);
    }
  }

  @Override
  public final @Nullable String getClientInfo(@Nullable String name) throws SQLException {
    return getClientInfo().getProperty(Requests.given("name", name));
  }

  @Override
  public final Properties getClientInfo() throws SQLException {
    checkOpen();
    Properties copy = new Properties();
    clientInfo.forEach(copy::setProperty);
    return copy;
  }

  @Override
  public final Map<String, Class<?>> getTypeMap() throws SQLException {
    checkOpen();
    return new HashMap<>();
  }

  @Override
  public final void setTypeMap(@Nullable Map<String, Class<?>> types) throws SQLException {
    checkOpen();
    if (!Requests.given("type map", types).isEmpty()) {
      throw Errors.unsupported("a user-defined type");
    }
  }
}
