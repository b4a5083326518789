package dev.penstock.jdbc;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.ResultSetMetaData;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Period;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;

/** The engine's types as JDBC describes them. */
final class JdbcTypes {
  private static final int FRACTION_DIGITS = 6;

  private JdbcTypes() {}

  static int code(Type.Kind kind) {
    return switch (kind) {
      case INTERVAL_DAY, INTERVAL_MONTH -> Types.OTHER;
      default -> JDBCType.valueOf(kind.name()).getVendorTypeNumber();
    };
  }

  /** The name without a length. */
  static String name(Type type) {
    return code(type.kind()) == Types.OTHER ? type.toString() : type.kind().name();
  }

  /** The class that {@code getObject} gives. */
  static Class<?> javaClass(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.class;
      case TINYINT, SMALLINT, INTEGER -> Integer.class;
      case BIGINT -> Long.class;
      case DECIMAL -> BigDecimal.class;
      case REAL -> Float.class;
      case DOUBLE -> Double.class;
      case VARCHAR -> String.class;
      case VARBINARY -> byte[].class;
      case DATE -> Date.class;
      case TIME -> Time.class;
      case TIMESTAMP -> Timestamp.class;
      case INTERVAL_DAY -> Duration.class;
      case INTERVAL_MONTH -> Period.class;
    };
  }

  /** The most digits of a number, or else the most characters. */
  static int size(Type type) {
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

  static int scale(Type type) {
    return type.kind() == Type.Kind.TIME || type.kind() == Type.Kind.TIMESTAMP
        ? FRACTION_DIGITS
        : type.scale();
  }

  static Meta.Signature signature(List<Column> columns) {
    List<ColumnMetaData> described =
        IntStream.range(0, columns.size())
            .mapToObj(position -> describe(position, columns.get(position)))
            .toList();
    return Meta.Signature.create(
        described, "", List.of(), Meta.CursorFactory.ARRAY, Meta.StatementType.SELECT);
  }

  private static ColumnMetaData describe(int position, Column column) {
    Type type = column.type();
    int signAndPoint = 2;
    return new ColumnMetaData(
        position,
        /* autoIncrement= */ false,
        /* caseSensitive= */ type.kind() == Type.Kind.VARCHAR,
        /* searchable= */ true,
        /* currency= */ false,
        type.nullable() ? ResultSetMetaData.columnNullable : ResultSetMetaData.columnNoNulls,
        /* signed= */ type.isNumeric(),
        /* displaySize= */ type.kind() == Type.Kind.BOOLEAN
            ? "false".length()
            : size(type) + (type.isNumeric() ? signAndPoint : 0),
        column.name(),
        column.name(),
        /* schemaName= */ "",
        size(type),
        scale(type),
        /* tableName= */ "",
        /* catalogName= */ "",
        ColumnMetaData.scalar(code(type.kind()), name(type), ColumnMetaData.Rep.OBJECT),
        /* readOnly= */ true,
        /* writable= */ false,
        /* definitelyWritable= */ false,
        javaClass(type).getName());
  }

  static AvaticaParameter parameter(Type type) {
    return new AvaticaParameter(
        type.isNumeric(),
        size(type),
        scale(type),
        code(type.kind()),
        name(type),
        javaClass(type).getName(),
        "?");
  }
}
