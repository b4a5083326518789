package dev.penstock.jdbc;

import dev.penstock.api.Type;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.AvaticaParameter;
import org.jspecify.annotations.Nullable;

/** The parameters of a prepared statement. */
final class ParameterTypes implements ParameterMetaData {
  private final List<Type> types;

  ParameterTypes(List<Type> types) {
    this.types = types;
  }

  private AvaticaParameter parameter(int index) throws SQLException {
    return JdbcTypes.parameter(types.get(Requests.position("parameter", index, types.size())));
  }

  @Override
  public int getParameterCount() {
    return types.size();
  }

  @Override
  public int getParameterType(int index) throws SQLException {
    return parameter(index).parameterType;
  }

  @Override
  public String getParameterTypeName(int index) throws SQLException {
    return parameter(index).typeName;
  }

  @Override
  public String getParameterClassName(int index) throws SQLException {
    return parameter(index).className;
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    return parameter(index).precision;
  }

  @Override
  public int getScale(int index) throws SQLException {
    return parameter(index).scale;
  }

  @Override
  public boolean isSigned(int index) throws SQLException {
    return parameter(index).signed;
  }

  @Override
  public int isNullable(int index) throws SQLException {
    parameter(index);
    return parameterNullableUnknown;
  }

  @Override
  public int getParameterMode(int index) throws SQLException {
    parameter(index);
    return parameterModeIn;
  }

  @Override
  public <T> T unwrap(@Nullable Class<T> type) throws SQLException {
    return Requests.unwrap(this, type);
  }

  @Override
  public boolean isWrapperFor(@Nullable Class<?> type) {
    return Requests.wraps(this, type);
  }
}
