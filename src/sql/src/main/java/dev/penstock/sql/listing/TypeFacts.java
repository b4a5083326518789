package dev.penstock.sql.listing;

import dev.penstock.api.Type;
import dev.penstock.engine.function.Casts;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.Types;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engine's types as JDBC describes them, in listings, results and parameters alike. */
public final class TypeFacts {
  private static final int FRACTION_DIGITS = 6;
  private static final long MOST_BYTES_IN_CHARACTER = 4;

  private TypeFacts() {}

  /** One of {@link Types}. */
  public static int code(Type.Kind kind) {
    return switch (kind) {
      case INTERVAL_DAY, INTERVAL_MONTH -> Types.OTHER;
      default -> JDBCType.valueOf(kind.name()).getVendorTypeNumber();
    };
  }

  /** The name without a length. */
  public static String name(Type type) {
    return code(type.kind()) == Types.OTHER ? type.toString() : type.kind().name();
  }

  /** The most digits of a number, or else the most characters. */
  public static int size(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> 1;
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case REAL -> 9;
      case INTEGER, DATE -> 10;
      case TIME -> 15;
      case DOUBLE -> 17;
      case BIGINT -> 19;
      case TIMESTAMP, INTERVAL_DAY, INTERVAL_MONTH -> 26;
      case DECIMAL, VARCHAR, VARBINARY ->
          type.precision() == 0 ? Integer.MAX_VALUE : type.precision();
    };
  }

  /** The digits after the point, or 0. */
  public static int scale(Type type) {
    return switch (type.kind()) {
      case TIME, TIMESTAMP, INTERVAL_DAY -> FRACTION_DIGITS;
      default -> type.scale();
    };
  }

  static boolean hasScale(Type type) {
    return type.isInteger() || type.kind() == Type.Kind.DECIMAL || scale(type) > 0;
  }

  /** The most bytes of text or binary data. */
  static @Nullable Integer bytes(Type type) {
    return switch (type.kind()) {
      case VARCHAR -> (int) Math.min(Integer.MAX_VALUE, MOST_BYTES_IN_CHARACTER * size(type));
      case VARBINARY -> size(type);
      default -> null;
    };
  }

  /** The types that a column can be declared with. */
  public static Listing listing() {
    return Layout.TYPES.of(declarable().map(TypeFacts::row));
  }

  private static Stream<Type> declarable() {
    return Stream.of(Type.Kind.values()).filter(kind -> code(kind) != Types.OTHER).map(Type::of);
  }

  /** Whether CAST goes from one of {@link Types} to another. */
  public static boolean converts(int from, int to) {
    return standingFor(from)
        .anyMatch(source -> standingFor(to).anyMatch(target -> Casts.exists(source, target)));
  }

  private static Stream<Type> standingFor(int code) {
    int ours =
        switch (code) {
          case Types.BIT -> Types.BOOLEAN;
          case Types.FLOAT -> Types.DOUBLE;
          case Types.NUMERIC -> Types.DECIMAL;
          case Types.CHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.LONGNVARCHAR ->
              Types.VARCHAR;
          case Types.BINARY, Types.LONGVARBINARY -> Types.VARBINARY;
          default -> code;
        };
    return declarable().filter(type -> code(type.kind()) == ours);
  }

  private static Row row(Type type) {
    boolean isText = type.kind() == Type.Kind.VARCHAR;
    boolean isDecimal = type.kind() == Type.Kind.DECIMAL;
    String prefix =
        switch (type.kind()) {
          case VARCHAR -> "'";
          case VARBINARY -> "X'";
          case DATE, TIME, TIMESTAMP -> name(type) + " '";
          default -> null;
        };
    return new Row()
        .typed(type)
        .with("LITERAL_PREFIX", prefix)
        .with("LITERAL_SUFFIX", prefix == null ? null : "'")
        .with(
            "CREATE_PARAMS", isDecimal ? "precision,scale" : bytes(type) == null ? null : "length")
        .with("CASE_SENSITIVE", isText)
        .with(
            "SEARCHABLE", isText ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic)
        .with("UNSIGNED_ATTRIBUTE", false)
        .with("FIXED_PREC_SCALE", isDecimal)
        .with("AUTO_INCREMENT", type.isInteger())
        .with("MINIMUM_SCALE", scale(type))
        .with("MAXIMUM_SCALE", isDecimal ? Type.MAX_DECIMAL_DIGITS : scale(type));
  }
}
