package dev.penstock.jdbc;

import dev.penstock.api.ErrorCode;
import dev.penstock.sql.statement.KeyRequest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of JDBC calls. */
final class Requests {
  private static final ErrorCode BAD_SETTING = new ErrorCode("BAD_SETTING", "HY024");
  private static final ErrorCode BAD_INDEX = new ErrorCode("BAD_INDEX", "07009");

  private Requests() {}

  static <T> T given(String what, @Nullable T value) throws SQLException {
    if (value == null) {
      throw Errors.wrongCall("the " + what + " is null.", "");
    }
    return value;
  }

  static void notNegative(String what, long value) throws SQLException {
    if (value < 0) {
      throw Errors.of(
          BAD_SETTING.error("the " + what + " cannot be " + value + ".", "Give 0 or more."));
    }
  }

  static void oneOf(String what, int value, int... constants) throws SQLException {
    if (IntStream.of(constants).noneMatch(constant -> constant == value)) {
      throw Errors.of(
          BAD_SETTING.error(
              value + " is not a " + what + ".", "Give one of JDBC's constants for it."));
    }
  }

  static void fetchDirection(int direction) throws SQLException {
    oneOf(
        "fetch direction",
        direction,
        ResultSet.FETCH_FORWARD,
        ResultSet.FETCH_REVERSE,
        ResultSet.FETCH_UNKNOWN);
  }

  /** The position, from 0, of the column or parameter with this number. */
  static int position(String what, int index, int count) throws SQLException {
    if (index < 1 || index > count) {
      throw noSuch(what, index, count);
    }
    return index - 1;
  }

  static SQLException noSuch(String what, int index, int count) {
    return Errors.of(
        BAD_INDEX.error(
            "there is no " + what + " " + index + ".",
            "The statement has " + count + ", counted from 1."));
  }

  static @Nullable KeyRequest keys(int request) throws SQLException {
    oneOf(
        "request for keys", request, Statement.NO_GENERATED_KEYS, Statement.RETURN_GENERATED_KEYS);
    return request == Statement.RETURN_GENERATED_KEYS ? KeyRequest.GENERATED : null;
  }

  static @Nullable KeyRequest keys(int @Nullable [] positions) {
    return positions == null || positions.length == 0
        ? null
        : new KeyRequest(List.of(), IntStream.of(positions).boxed().toList());
  }

  static @Nullable KeyRequest keys(String @Nullable [] names) throws SQLException {
    if (names == null || names.length == 0) {
      return null;
    }
    for (String name : names) {
      given("name of a column", name);
    }
    return new KeyRequest(List.of(names), List.of());
  }

  static boolean wraps(Object wrapped, @Nullable Class<?> type) {
    return type != null && type.isInstance(wrapped);
  }

  static <T> T unwrap(Object wrapped, @Nullable Class<T> type) throws SQLException {
    Class<T> wanted = given("class", type);
    if (!wanted.isInstance(wrapped)) {
      throw Errors.wrongCall("this is not a " + wanted.getName() + ".", "Ask isWrapperFor first.");
    }
    return wanted.cast(wrapped);
  }
}
