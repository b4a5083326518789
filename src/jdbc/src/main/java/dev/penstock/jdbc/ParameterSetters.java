package dev.penstock.jdbc;

import static java.util.Objects.requireNonNull;

import dev.penstock.parser.Parameter;
import dev.penstock.sql.SqlErrors;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.AvaticaSite;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** The setters of a prepared statement. Avatica's own would cut timestamps to milliseconds. */
abstract class ParameterSetters extends AvaticaPreparedStatement {
  private final @Nullable Parameter[] values;

  ParameterSetters(
      PenstockConnection connection,
      Meta.@Nullable StatementHandle handle,
      ParsedSignature signature,
      int holdability)
      throws SQLException {
    super(
        connection,
        handle,
        signature,
        ResultSet.TYPE_FORWARD_ONLY,
        ResultSet.CONCUR_READ_ONLY,
        holdability);
    this.values = new Parameter[signature.statement.parameterCount()];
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

  @Override
  public final int getParameterCount() {
    return values.length;
  }

  final int position(int index) throws SQLException {
    if (index < 1 || index > values.length) {
      throw Errors.of(
          Errors.WRONG_CALL.error(
              "there is no parameter " + index + ".",
              "The statement has " + values.length + ", counted from 1."));
    }
    return index - 1;
  }

  @Override
  public final void clearParameters() {
    Arrays.fill(values, null);
  }

  @Override
  public final void setObject(int index, @Nullable Object value) throws SQLException {
    checkOpen();
    values[position(index)] = Errors.get(() -> JavaValues.toParameter(value));
  }

  @Override
  public final void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
    setObject(index, value);
    int position = position(index);
    values[position] = JavaValues.as(sqlType, requireNonNull(values[position]));
  }

  @Override
  public final void setObject(int index, @Nullable Object value, int sqlType, int scaleOrLength)
      throws SQLException {
    setObject(index, value, sqlType);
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
  public final void setDate(int index, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(index, value == null ? null : new LegacyTimes(calendar).toLocal(value).toLocalDate());
  }

  @Override
  public final void setTime(int index, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(index, value == null ? null : new LegacyTimes(calendar).toLocal(value).toLocalTime());
  }

  @Override
  public final void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(index, value == null ? null : new LegacyTimes(calendar).toLocal(value));
  }

  /** Every setter that is not overridden here comes this way. */
  @Override
  protected final AvaticaSite getSite(int index) throws SQLException {
    throw Errors.unsupported("a parameter that is a stream, an array or a large object");
  }
}
