package dev.penstock.api;

/**
 * A SQL type.
 *
 * @param precision the digits of a DECIMAL, or the longest VARCHAR or VARBINARY; otherwise 0
 * @param scale the digits after the point of a DECIMAL; otherwise 0
 */
public record Type(Kind kind, int precision, int scale, boolean nullable) {
  public static final int MAX_DECIMAL_DIGITS = 38;

  public static final Type BOOLEAN = of(Kind.BOOLEAN);
  public static final Type INTEGER = of(Kind.INTEGER);
  public static final Type BIGINT = of(Kind.BIGINT);
  public static final Type DOUBLE = of(Kind.DOUBLE);
  public static final Type VARCHAR = of(Kind.VARCHAR);
  public static final Type DATE = of(Kind.DATE);
  public static final Type TIME = of(Kind.TIME);
  public static final Type TIMESTAMP = of(Kind.TIMESTAMP);

  /** The families of types, each with what {@link Vector#getLong} counts for it. */
  public enum Kind {
    /** 0 or 1. */
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INTEGER,
    BIGINT,
    DECIMAL,
    REAL,
    DOUBLE,
    VARCHAR,
    VARBINARY,
    /** Days since 1970-01-01. */
    DATE,
    /** Microseconds since midnight. */
    TIME,
    /** Microseconds since 1970-01-01 00:00, in no zone. */
    TIMESTAMP,
    /** Microseconds. */
    INTERVAL_DAY,
    /** Months. */
    INTERVAL_MONTH
  }

  /** A nullable type with no limit on its length. */
  public static Type of(Kind kind) {
    return new Type(kind, kind == Kind.DECIMAL ? MAX_DECIMAL_DIGITS : 0, 0, true);
  }

  /** Nullable text of at most this many characters. */
  public static Type varchar(int length) {
    return new Type(Kind.VARCHAR, length, 0, true);
  }

  /** A nullable exact number. */
  public static Type decimal(int precision, int scale) {
    return new Type(Kind.DECIMAL, precision, scale, true);
  }

  /** This type, with or without NULL. */
  public Type withNullable(boolean allowsNull) {
    return new Type(kind, precision, scale, allowsNull);
  }

  /** Whether this is one of the four integer types. */
  public boolean isInteger() {
    return switch (kind) {
      case TINYINT, SMALLINT, INTEGER, BIGINT -> true;
      default -> false;
    };
  }

  /** Whether this is REAL or DOUBLE. */
  public boolean isFloating() {
    return kind == Kind.REAL || kind == Kind.DOUBLE;
  }

  /** Whether this is an integer, decimal or floating-point type. */
  public boolean isNumeric() {
    return isInteger() || isFloating() || kind == Kind.DECIMAL;
  }

  /** The type as SQL spells it, without its nullability. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case INTERVAL_DAY -> "INTERVAL DAY TO SECOND";
      case INTERVAL_MONTH -> "INTERVAL YEAR TO MONTH";
      default -> precision == 0 ? kind.name() : kind.name() + "(" + precision + ")";
    };
  }

  /** Whether a vector holds it as a long: an integer, a boolean, a date, a time or an interval. */
  public boolean isCounted() {
    return switch (kind) {
      case REAL, DOUBLE, DECIMAL, VARCHAR, VARBINARY -> false;
      default -> true;
    };
  }
}
