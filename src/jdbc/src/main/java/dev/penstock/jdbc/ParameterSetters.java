package dev.penstock.jdbc;

import dev.penstock.parser.Parameter;
import dev.penstock.sql.SqlErrors;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The setters of a prepared statement. Avatica's own would cut timestamps to milliseconds. */
abstract class ParameterSetters extends StreamSetters {
  private final @Nullable Parameter[] values;

  ParameterSetters(PenstockConnection connection, int type, int count) {
    super(connection, type);
    this.values = new Parameter[count];
  }

  /** The values set so far, which must be all of them. */
  final List<Parameter> values() throws SQLException {
    List<Parameter> all = new ArrayList<>();
    for (Parameter value : values) {
      if (value == null) {
        throw Errors.of(
            SqlErrors.UNBOUND_PARAMETER.error(
                "parameter " + (all.size() + 1) + " has no value.",
                "Set it, with setNull for NULL."));
      }
      all.add(value);
    }
    return all;
  }

  private void set(int index, Supplier<Parameter> value) throws SQLException {
    checkOpen();
    int position = Requests.position("parameter", index, values.length);
    // A value that is refused must not leave the one before it to be used again.
    values[position] = null;
    values[position] = Errors.get(value);
  }

  private static @Nullable Object content(@Nullable Object value) throws SQLException {
    if (value instanceof Clob text) {
      return StreamValues.text(text.getCharacterStream(), StreamValues.ALL);
    }
    return value instanceof Blob bytes
        ? StreamValues.bytes(bytes.getBinaryStream(), StreamValues.ALL)
        : value;
  }

  private void setAs(int index, @Nullable Object value, int sqlType, OptionalInt scale)
      throws SQLException {
    Object plain = content(value);
    set(index, () -> TargetTypes.convert(JavaValues.toParameter(plain), sqlType, scale));
  }

  private void setLocal(
      int index,
      java.util.@Nullable Date value,
      @Nullable Calendar calendar,
      Function<LocalDateTime, Object> part)
      throws SQLException {
    set(
        index,
        () ->
            JavaValues.toParameter(
                value == null ? null : part.apply(new LegacyTimes(calendar).toLocal(value))));
  }

  private static int code(@Nullable SQLType type) throws SQLException {
    if (type instanceof JDBCType standard) {
      return standard.getVendorTypeNumber();
    }
    throw Errors.unsupported("a type that is not a JDBCType");
  }

  @Override
  public final void clearParameters() throws SQLException {
    checkOpen();
    Arrays.fill(values, null);
  }

  @Override
  public final void setObject(int index, @Nullable Object value) throws SQLException {
    setObject(index, value, java.sql.Types.OTHER);
  }

  @Override
  public final void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
    setAs(index, value, sqlType, OptionalInt.empty());
  }

  @Override
  public final void setObject(int index, @Nullable Object value, int sqlType, int scale)
      throws SQLException {
    setAs(index, value, sqlType, OptionalInt.of(scale));
  }

  @Override
  public final void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
    setObject(index, value, code(type));
  }

  @Override
  public final void setObject(int index, @Nullable Object value, SQLType type, int scale)
      throws SQLException {
    setObject(index, value, code(type), scale);
  }

  @Override
  public final void setNull(int index, int sqlType) throws SQLException {
    setObject(index, null);
  }

  @Override
  public final void setNull(int index, int sqlType, String typeName) throws SQLException {
    setObject(index, null);
  }

  @Override
  public final void setBoolean(int index, boolean value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setByte(int index, byte value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setShort(int index, short value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setInt(int index, int value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setLong(int index, long value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setFloat(int index, float value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setDouble(int index, double value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setNString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setBytes(int index, byte @Nullable [] value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setDate(int index, @Nullable Date value) throws SQLException {
    setDate(index, value, null);
  }

  @Override
  public final void setDate(int index, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    setLocal(index, value, calendar, LocalDateTime::toLocalDate);
  }

  @Override
  public final void setTime(int index, @Nullable Time value) throws SQLException {
    setTime(index, value, null);
  }

  @Override
  public final void setTime(int index, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    setLocal(index, value, calendar, LocalDateTime::toLocalTime);
  }

  @Override
  public final void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
    setTimestamp(index, value, null);
  }

  @Override
  public final void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    setLocal(index, value, calendar, whole -> whole);
  }
}
