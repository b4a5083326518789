package dev.penstock.server.avatica;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.jdbc.JavaValues;
import dev.penstock.jdbc.JdbcTypes;
import dev.penstock.jdbc.backend.Pages;
import dev.penstock.parser.Parameter;
import dev.penstock.server.clients.Job;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.listing.TypeFacts;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Types and values as Avatica has them: times in milliseconds, and intervals as text. */
record Frames(Encoding encoding) {
  private static final int FRACTION_DIGITS = 3;
  private static final int USUAL_ROWS = 1000;
  private static final int MOST_ROWS = 10_000;
  private static final long MOST_BYTES = 4 << 20;
  private static final long BYTES_PER_VALUE = 16;

  Meta.Signature signature(List<Column> columns, List<Type> parameters) {
    List<ColumnMetaData> described = new ArrayList<>();
    for (Column column : columns) {
      Type.Kind kind = column.type().kind();
      boolean isInterval = kind == Type.Kind.INTERVAL_DAY || kind == Type.Kind.INTERVAL_MONTH;
      Type type = isInterval ? Type.VARCHAR.withNullable(column.type().nullable()) : column.type();
      // Avatica takes the precision of a time as the digits of its fraction.
      boolean hasClock = type.kind() == Type.Kind.TIME || type.kind() == Type.Kind.TIMESTAMP;
      described.add(
          JdbcTypes.describe(
              described.size(),
              new Column(Column.UNUSED, column.name(), type),
              /* isIdentity= */ false,
              representation(type),
              hasClock ? FRACTION_DIGITS : TypeFacts.size(type)));
    }
    return Meta.Signature.create(
        described,
        null,
        parameters.stream().map(JdbcTypes::parameter).toList(),
        Meta.CursorFactory.LIST,
        null);
  }

  private static Rep representation(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> Rep.BOOLEAN;
      case TINYINT -> Rep.BYTE;
      case SMALLINT -> Rep.SHORT;
      case INTEGER, DATE, TIME -> Rep.INTEGER;
      case BIGINT, TIMESTAMP -> Rep.LONG;
      case DECIMAL -> Rep.NUMBER;
      case REAL -> Rep.FLOAT;
      case DOUBLE -> Rep.DOUBLE;
      case VARBINARY -> Rep.BYTE_STRING;
      case VARCHAR, INTERVAL_DAY, INTERVAL_MONTH -> Rep.STRING;
    };
  }

  /** The next rows of a job, about as many as the client wishes for. */
  Meta.Frame next(Job job, long offset, int wished) {
    int mostRows = wished > 0 ? Math.min(wished, MOST_ROWS) : USUAL_ROWS;
    List<Object> rows = new ArrayList<>();
    long[] bytes = {0};
    boolean last =
        job.take(
            (vectors, row) -> {
              rows.add(valuesOf(vectors, row));
              for (Vector vector : vectors) {
                bytes[0] +=
                    BYTES_PER_VALUE
                        + (hasLength(vector) && !vector.isNull(row) ? vector.length(row) : 0);
              }
              return rows.size() < mostRows && bytes[0] < MOST_BYTES;
            },
            /* fills= */ true);
    return new Meta.Frame(offset, last, rows);
  }

  /** All the rows of a listing. */
  Meta.Frame whole(Pages listing) {
    List<Object> rows = new ArrayList<>();
    for (Pages.Page page = listing.next(); page != null; page = listing.next()) {
      Vector[] vectors = page.vectors().toArray(Vector[]::new);
      IntStream.range(0, page.size()).forEach(row -> rows.add(valuesOf(vectors, row)));
    }
    return new Meta.Frame(0, true, rows);
  }

  private static boolean hasLength(Vector vector) {
    return vector.type().kind() == Type.Kind.VARCHAR || vector.type().kind() == Type.Kind.VARBINARY;
  }

  private List<@Nullable Object> valuesOf(Vector[] vectors, int row) {
    List<@Nullable Object> values = new ArrayList<>(vectors.length);
    for (Vector vector : vectors) {
      values.add(vector.isNull(row) ? null : valueOf(vector, row));
    }
    return values;
  }

  private Object valueOf(Vector vector, int row) {
    return switch (vector.type().kind()) {
      case TINYINT -> Byte.valueOf((byte) vector.getLong(row));
      case SMALLINT -> Short.valueOf((short) vector.getLong(row));
      case INTEGER, DATE -> Integer.valueOf((int) vector.getLong(row));
      case TIME -> Integer.valueOf((int) (vector.getLong(row) / 1000));
      case TIMESTAMP -> Long.valueOf(Math.floorDiv(vector.getLong(row), 1000));
      case REAL, DOUBLE -> floating(vector.getDouble(row), vector.type());
      case INTERVAL_DAY, INTERVAL_MONTH -> ValueText.of(requireNonNull(vector.get(row)));
      case BOOLEAN, BIGINT, DECIMAL, VARCHAR, VARBINARY -> requireNonNull(vector.get(row));
    };
  }

  private Object floating(double value, Type type) {
    if (encoding == Encoding.JSON && Double.isNaN(value)) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "the result has a NaN, which JSON cannot hold.",
          "Connect with serialization=protobuf, or CAST the column to VARCHAR.");
    }
    if (encoding == Encoding.JSON && Double.isInfinite(value)) {
      // JSON has no infinity, but its readers round this to one.
      return new BigDecimal(value > 0 ? "1e999" : "-1e999");
    }
    if (type.kind() == Type.Kind.REAL) {
      return (float) value;
    }
    return value;
  }

  /** The values of a statement's parameters, all of which must be set. */
  static List<Parameter> parameters(@Nullable List<? extends @Nullable TypedValue> values) {
    List<Parameter> parameters = new ArrayList<>();
    for (TypedValue value : values == null ? List.<TypedValue>of() : values) {
      if (value == null) {
        throw SqlErrors.UNBOUND_PARAMETER.error(
            "parameter " + (parameters.size() + 1) + " has no value.", "Set it first.");
      }
      parameters.add(JavaValues.toParameter(value.value == null ? null : javaValue(value)));
    }
    return parameters;
  }

  private static Object javaValue(TypedValue value) {
    return switch (value.type) {
      case JAVA_SQL_DATE -> LocalDate.ofEpochDay(((Number) value.value).longValue());
      case JAVA_SQL_TIME ->
          LocalTime.MIDNIGHT.plus(((Number) value.value).longValue(), ChronoUnit.MILLIS);
      case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE ->
          Instant.ofEpochMilli(((Number) value.value).longValue());
      case BYTE_STRING ->
          value.value instanceof String text ? Base64.getDecoder().decode(text) : value.value;
      default -> value.value;
    };
  }
}
