package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.TextBuffer;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.function.Casts;
import dev.penstock.jdbc.backend.DriverErrors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one column of the cursor's row. A getter of another type converts as CAST would. */
final class ColumnAccessor extends PlainAccessor {
  private static final Map<Class<?>, Getter> BY_CLASS =
      Map.ofEntries(
          Map.entry(String.class, ColumnAccessor::getString),
          Map.entry(Boolean.class, ColumnAccessor::getBoolean),
          Map.entry(Byte.class, ColumnAccessor::getByte),
          Map.entry(Short.class, ColumnAccessor::getShort),
          Map.entry(Integer.class, ColumnAccessor::getInt),
          Map.entry(Long.class, ColumnAccessor::getLong),
          Map.entry(Float.class, ColumnAccessor::getFloat),
          Map.entry(Double.class, ColumnAccessor::getDouble),
          Map.entry(BigDecimal.class, column -> column.getBigDecimal()),
          Map.entry(byte[].class, ColumnAccessor::getBytes),
          Map.entry(Blob.class, ColumnAccessor::getBlob),
          Map.entry(Clob.class, ColumnAccessor::getClob),
          Map.entry(Date.class, column -> column.getDate(column.localCalendar)),
          Map.entry(Time.class, column -> column.getTime(column.localCalendar)),
          Map.entry(Timestamp.class, column -> column.getTimestamp(column.localCalendar)),
          Map.entry(LocalDate.class, column -> column.as(Type.DATE)),
          Map.entry(LocalTime.class, column -> column.as(Type.TIME)),
          Map.entry(LocalDateTime.class, column -> column.as(Type.TIMESTAMP)),
          Map.entry(
              OffsetDateTime.class,
              column -> ((LocalDateTime) column.as(Type.TIMESTAMP)).atOffset(ZoneOffset.UTC)),
          Map.entry(
              Instant.class,
              column -> ((LocalDateTime) column.as(Type.TIMESTAMP)).toInstant(ZoneOffset.UTC)),
          Map.entry(
              ZonedDateTime.class,
              column -> ((LocalDateTime) column.as(Type.TIMESTAMP)).atZone(ZoneOffset.UTC)),
          Map.entry(
              OffsetTime.class,
              column -> ((LocalTime) column.as(Type.TIME)).atOffset(ZoneOffset.UTC)),
          Map.entry(
              BigInteger.class,
              column ->
                  ((BigDecimal) column.as(Type.decimal(Type.MAX_DECIMAL_DIGITS, 0)))
                      .toBigInteger()),
          Map.entry(java.util.Date.class, column -> column.getTimestamp(column.localCalendar)),
          Map.entry(Duration.class, column -> column.as(Type.of(Type.Kind.INTERVAL_DAY))),
          Map.entry(Period.class, column -> column.as(Type.of(Type.Kind.INTERVAL_MONTH))));

  private final RowCursor cursor;
  private final int position;
  private final Column column;
  private final boolean isInteger;
  private final Calendar localCalendar;
  private final Class<?> naturalClass;
  private final Getter natural;
  private final TextBuffer text = new TextBuffer();
  private LegacyTimes legacy;

  private interface Getter {
    @Nullable Object get(ColumnAccessor column) throws SQLException;
  }

  ColumnAccessor(RowCursor cursor, int position, Calendar localCalendar) {
    this.cursor = cursor;
    this.position = position;
    this.column = cursor.columns().get(position);
    this.isInteger = column.type().isInteger();
    this.localCalendar = localCalendar;
    this.naturalClass = JdbcTypes.javaClass(column.type());
    this.natural = requireNonNull(BY_CLASS.get(naturalClass));
    this.legacy = new LegacyTimes(localCalendar);
  }

  private boolean isNull() throws SQLException {
    if (position >= cursor.vectors.length) {
      throw Errors.of(
          DriverErrors.WRONG_CALL.error(
              "the result is not on a row.", "Call next(), and read only while it returns true."));
    }
    cursor.wasNull = vector().isNull(cursor.row);
    return cursor.wasNull;
  }

  private Vector vector() {
    return cursor.vectors[position];
  }

  /** The value, which is not NULL, converted to a type. */
  private Object as(Type type) throws SQLException {
    Object value = requireNonNull(vector().get(cursor.row));
    try {
      return type.kind() == column.type().kind() && type.kind() != Type.Kind.DECIMAL
          ? value
          : requireNonNull(
              Constant.evaluate(Casts.to(type, new Constant(column.type(), value))).value());
    } catch (PenstockException e) {
      throw Errors.of(e.at("column " + column.name()));
    }
  }

  /** The same, as the days or microseconds that a vector of that type would hold. */
  private long counted(Type type) throws SQLException {
    if (type.kind() == column.type().kind()) {
      return vector().getLong(cursor.row);
    }
    Vector converted = Vector.of(type, 1);
    converted.set(0, as(type));
    return converted.getLong(0);
  }

  private long whole(Type.Kind kind, long least, long most) throws SQLException {
    if (isNull()) {
      return 0;
    }
    if (isInteger) {
      long value = vector().getLong(cursor.row);
      if (value >= least && value <= most) {
        return value;
      }
    }
    return (Long) as(Type.of(kind));
  }

  @Override
  public boolean wasNull() {
    return cursor.wasNull;
  }

  @Override
  public @Nullable String getString() throws SQLException {
    if (isNull()) {
      return null;
    }
    if (column.type().kind() == Type.Kind.VARCHAR) {
      return vector().getText(cursor.row);
    }
    text.setSize(0);
    text.append(vector(), cursor.row);
    return text.toString();
  }

  @Override
  public boolean getBoolean() throws SQLException {
    return !isNull() && (Boolean) as(Type.BOOLEAN);
  }

  @Override
  public byte getByte() throws SQLException {
    return (byte) whole(Type.Kind.TINYINT, Byte.MIN_VALUE, Byte.MAX_VALUE);
  }

  @Override
  public short getShort() throws SQLException {
    return (short) whole(Type.Kind.SMALLINT, Short.MIN_VALUE, Short.MAX_VALUE);
  }

  @Override
  public int getInt() throws SQLException {
    return (int) whole(Type.Kind.INTEGER, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  @Override
  public long getLong() throws SQLException {
    return whole(Type.Kind.BIGINT, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  @Override
  public float getFloat() throws SQLException {
    return isNull() ? 0 : ((Double) as(Type.of(Type.Kind.REAL))).floatValue();
  }

  @Override
  public double getDouble() throws SQLException {
    return isNull()
        ? 0
        : column.type().isNumeric() ? vector().getDouble(cursor.row) : (Double) as(Type.DOUBLE);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal() throws SQLException {
    if (isNull()) {
      return null;
    }
    try {
      return column.type().kind() == Type.Kind.BOOLEAN
          ? vector().getDecimal(cursor.row)
          : new BigDecimal(ValueText.of(vector(), cursor.row).strip());
    } catch (NumberFormatException e) {
      // Let the cast word the error.
      return (BigDecimal) as(Type.of(Type.Kind.DECIMAL));
    }
  }

  @Override
  public byte @Nullable [] getBytes() throws SQLException {
    return isNull() ? null : (byte[]) as(Type.of(Type.Kind.VARBINARY));
  }

  @Override
  public @Nullable Date getDate(@Nullable Calendar calendar) throws SQLException {
    return isNull() ? null : in(calendar).toDate(counted(Type.DATE));
  }

  @Override
  public @Nullable Time getTime(@Nullable Calendar calendar) throws SQLException {
    return isNull() ? null : in(calendar).toTime(counted(Type.TIME));
  }

  @Override
  public @Nullable Timestamp getTimestamp(@Nullable Calendar calendar) throws SQLException {
    // JDBC puts a time of day on 1970-01-01.
    return isNull()
        ? null
        : in(calendar)
            .toTimestamp(
                counted(column.type().kind() == Type.Kind.TIME ? Type.TIME : Type.TIMESTAMP));
  }

  private LegacyTimes in(@Nullable Calendar calendar) {
    if (!legacy.hasZoneOf(calendar)) {
      legacy = new LegacyTimes(calendar);
    }
    return legacy;
  }

  @Override
  public @Nullable Object getObject() throws SQLException {
    return isNull() ? null : natural.get(this);
  }

  @Override
  public <T> @Nullable T getObject(@Nullable Class<T> wanted) throws SQLException {
    Class<T> type = Requests.given("class", wanted);
    Getter getter = BY_CLASS.get(type.isAssignableFrom(naturalClass) ? naturalClass : type);
    if (getter == null) {
      throw Errors.unsupported("reading a value as " + type.getName());
    }
    return isNull() ? null : type.cast(getter.get(this));
  }
}
