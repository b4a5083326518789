package dev.penstock.api;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An error for the user: a code, the place and the value, and a way out. */
public final class PenstockException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_QUOTE = 80;

  /** As much of a JDBC URL as is sure to hold no password. */
  static final Pattern JDBC_START = Pattern.compile("\\s*+jdbc:\\w+:");

  private final String codeName;
  private final String sqlState;
  private final String problem;
  private final String wayOut;

  PenstockException(ErrorCode code, String problem, String wayOut, @Nullable Throwable cause) {
    super(code.name() + ": " + problem + (wayOut.isEmpty() ? "" : "\n" + wayOut), cause);
    this.codeName = code.name();
    this.sqlState = code.sqlState();
    this.problem = problem;
    this.wayOut = wayOut;
  }

  /** Shows a user's value in a message: quoted, and cut short if it is long or a JDBC URL. */
  public static String quote(String value) {
    Matcher database = JDBC_START.matcher(value);
    if (database.lookingAt()) {
      return '"' + database.group() + "\"...";
    }
    return value.codePointCount(0, value.length()) <= LONGEST_QUOTE
        ? '"' + value + '"'
        : '"' + value.substring(0, value.offsetByCodePoints(0, LONGEST_QUOTE)) + "\"...";
  }

  public ErrorCode code() {
    return new ErrorCode(codeName, sqlState);
  }

  public String problem() {
    return problem;
  }

  public String wayOut() {
    return wayOut;
  }

  /** The same error, with a place in front of it. */
  public PenstockException at(String place) {
    return place.isEmpty() ? this : code().error(place + ": " + problem, wayOut, this);
  }
}
