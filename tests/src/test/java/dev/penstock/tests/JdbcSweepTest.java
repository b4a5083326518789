package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Calls every method, open and closed, with null and odd arguments. */
class JdbcSweepTest extends EitherRoute {
  private static final String ROW =
      "SELECT 1 AS n, '1e999999999', DATE '2024-01-02', x'ff', INTERVAL '1' DAY";
  private static final Map<Class<?>, List<Object>> ODD =
      Map.of(
          int.class, List.of(1, 2, 3, 4, 5, 0, -1, Integer.MAX_VALUE, Integer.MIN_VALUE),
          long.class, List.of(1L, -1L, Long.MAX_VALUE),
          short.class, List.of((short) -1),
          byte.class, List.of((byte) -1),
          float.class, List.of(Float.NaN),
          double.class, List.of(Double.NaN),
          boolean.class, List.of(true, false));
  private static final List<Object> OBJECTS =
      List.of(
          "",
          "n",
          "VALUES 1",
          "{",
          String.class,
          LocalDate.class,
          Thread.class,
          new int[0],
          new String[] {null},
          new Properties(),
          new BigDecimal("1e999999999"),
          new Date(Long.MIN_VALUE),
          new Time(Long.MAX_VALUE),
          new Timestamp(Long.MAX_VALUE),
          Instant.MAX,
          Duration.ofSeconds(Long.MIN_VALUE),
          Calendar.getInstance(),
          JDBCType.ARRAY,
          JDBCType.DATE,
          (Executor) Runnable::run,
          Reader.nullReader(),
          InputStream.nullInputStream());
  private static final Set<String> WORK_WHEN_CLOSED =
      Set.of(
          "close",
          "abort",
          "isClosed",
          "isValid",
          "unwrap",
          "isWrapperFor",
          "beginRequest",
          "endRequest",
          "enquoteLiteral",
          "enquoteNCharLiteral",
          "enquoteIdentifier",
          "isSimpleIdentifier");

  private final Set<String> faults = new TreeSet<>();

  @Test
  void onlySqlExceptionLeavesAConnection() throws Exception {
    sweep(Connection.class, () -> open("mem"));
    assertThat(faults).isEmpty();
  }

  @Test
  void onlySqlExceptionLeavesAStatementOrItsResult() throws Exception {
    try (Connection connection = open("mem")) {
      sweep(Statement.class, connection::createStatement);
      sweep(PreparedStatement.class, () -> connection.prepareStatement("SELECT ?"));
      sweep(CallableStatement.class, () -> connection.prepareCall("{call warn(?)}"));
      sweep(
          ParameterMetaData.class,
          () -> connection.prepareStatement("SELECT ?").getParameterMetaData());
      sweep(ResultSetMetaData.class, () -> connection.prepareStatement(ROW).getMetaData());
      sweep(ResultSet.class, () -> connection.createStatement().executeQuery(ROW));
      sweep(ResultSet.class, () -> connection.createStatement().getGeneratedKeys());
      sweep(
          ResultSet.class,
          () ->
              connection
                  .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
                  .executeQuery(ROW));
      sweep(
          ResultSet.class,
          () -> {
            ResultSet onRow = connection.createStatement().executeQuery(ROW);
            onRow.next();
            return onRow;
          });
    }
    assertThat(faults).isEmpty();
  }

  private <T> void sweep(Class<T> type, Callable<T> maker) throws Exception {
    T target = maker.call();
    for (Method method : type.getMethods()) {
      callInEveryWay(target, method, false);
      if (Set.of("close", "abort", "next", "closeOnCompletion", "setNetworkTimeout")
          .contains(method.getName())) {
        close(target);
        target = maker.call();
      }
    }
    if (close(target)) {
      for (Method method : type.getMethods()) {
        callInEveryWay(target, method, !WORK_WHEN_CLOSED.contains(method.getName()));
      }
    }
  }

  private static boolean close(Object target) throws Exception {
    if (target instanceof AutoCloseable closeable) {
      closeable.close();
    }
    return target instanceof AutoCloseable;
  }

  private void callInEveryWay(Object target, Method method, boolean mustRefuse) throws Exception {
    for (List<Object> arguments : combinations(List.of(method.getParameterTypes()))) {
      try {
        method.invoke(target, arguments.toArray());
        if (mustRefuse) {
          faults.add(method + " works when closed");
        }
      } catch (InvocationTargetException e) {
        if (!(e.getCause() instanceof SQLException error) || !isDeliberate(error)) {
          faults.add(method + " throws " + e.getCause());
        }
      }
    }
  }

  /** An unchecked exception that was only wrapped does not count. */
  private static boolean isDeliberate(SQLException error) {
    return error.getMessage() != null
        && error.getSQLState() != null
        && !error.getSQLState().startsWith("XX");
  }

  private static List<List<Object>> combinations(List<Class<?>> types) {
    if (types.isEmpty()) {
      return List.of(List.of());
    }
    Class<?> last = types.get(types.size() - 1);
    List<Object> values =
        last.isPrimitive()
            ? ODD.get(last)
            : Stream.concat(Stream.of((Object) null), OBJECTS.stream().filter(last::isInstance))
                .toList();
    if (types.size() > 2 && last == int.class) {
      values = List.of(1, -1, Integer.MAX_VALUE);
    }
    List<List<Object>> all = new ArrayList<>();
    for (List<Object> start : combinations(types.subList(0, types.size() - 1))) {
      values.forEach(value -> all.add(Stream.concat(start.stream(), Stream.of(value)).toList()));
    }
    return all;
  }
}
