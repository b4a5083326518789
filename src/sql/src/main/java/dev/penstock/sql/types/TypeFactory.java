package dev.penstock.sql.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Gives Calcite the engine's types and no others, so that it never pads, cuts or drops digits. */
public final class TypeFactory extends JavaTypeFactoryImpl {
  private static final int MICROSECOND_DIGITS = 6;
  private static final int LONGEST_TEXT = 1_000_000_000;

  public static final TypeFactory INSTANCE = new TypeFactory();

  private TypeFactory() {
    super(new Limits());
  }

  private static final class Limits extends RelDataTypeSystemImpl {
    @Override
    public int getMaxPrecision(SqlTypeName type) {
      return switch (type) {
        case DECIMAL -> Type.MAX_DECIMAL_DIGITS;
        case TIME, TIMESTAMP -> MICROSECOND_DIGITS;
        case CHAR, VARCHAR, BINARY, VARBINARY -> LONGEST_TEXT;
        default -> super.getMaxPrecision(type);
      };
    }

    @Override
    public int getDefaultPrecision(SqlTypeName type) {
      return switch (type) {
        case DECIMAL, TIME, TIMESTAMP -> getMaxPrecision(type);
        default -> super.getDefaultPrecision(type);
      };
    }

    @Override
    public int getMaxScale(SqlTypeName type) {
      return type == SqlTypeName.DECIMAL ? Type.MAX_DECIMAL_DIGITS : super.getMaxScale(type);
    }

    @Override
    public boolean shouldConvertRaggedUnionTypesToVarying() {
      return true;
    }

    @Override
    public RoundingMode roundingMode() {
      return RoundingMode.HALF_UP;
    }
  }

  @Override
  public Charset getDefaultCharset() {
    return UTF_8;
  }

  /** Literals are CHAR(n) to Calcite. Here they are text of any length, like all computed text. */
  @Override
  public RelDataType createSqlType(SqlTypeName type, int precision) {
    return switch (type) {
      case CHAR -> createSqlType(SqlTypeName.VARCHAR);
      case BINARY -> createSqlType(SqlTypeName.VARBINARY);
      case TIME, TIMESTAMP -> super.createSqlType(type, MICROSECOND_DIGITS);
      default -> super.createSqlType(type, precision);
    };
  }

  /** All text is Unicode, ordered by code point. */
  @Override
  public RelDataType createTypeWithCharsetAndCollation(
      RelDataType type, Charset charset, SqlCollation collation) {
    return super.createTypeWithCharsetAndCollation(type, UTF_8, SqlCollation.IMPLICIT);
  }

  /** The engine's type as Calcite's. */
  public static RelDataType toCalcite(Type type) {
    RelDataType plain =
        switch (type.kind()) {
          case DECIMAL ->
              INSTANCE.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
          case INTERVAL_DAY -> interval(TimeUnit.DAY, TimeUnit.SECOND);
          case INTERVAL_MONTH -> interval(TimeUnit.YEAR, TimeUnit.MONTH);
          default -> {
            SqlTypeName name = SqlTypeName.valueOf(type.kind().name());
            yield type.precision() == 0
                ? INSTANCE.createSqlType(name)
                : INSTANCE.createSqlType(name, type.precision());
          }
        };
    return INSTANCE.createTypeWithNullability(plain, type.nullable());
  }

  private static RelDataType interval(TimeUnit from, TimeUnit to) {
    return INSTANCE.createSqlIntervalType(new SqlIntervalQualifier(from, to, SqlParserPos.ZERO));
  }

  /** A row of these columns. */
  public static RelDataType rowOf(List<Column> columns) {
    RelDataTypeFactory.Builder row = INSTANCE.builder();
    columns.forEach(column -> row.add(column.name(), toCalcite(column.type())));
    return row.build();
  }

  /** The fields of a row, as columns that are not yet in any flow. */
  public static List<Column> columnsOf(RelDataType row) {
    return row.getFieldList().stream()
        .map(field -> new Column(field.getIndex(), field.getName(), toEngine(field.getType())))
        .toList();
  }

  /** Calcite's type as the engine's. A NULL that nothing gives a type is text. */
  public static Type toEngine(RelDataType type) {
    SqlTypeName name = type.getSqlTypeName();
    Type plain =
        switch (name) {
          case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DATE, TIME, TIMESTAMP ->
              Type.of(Type.Kind.valueOf(name.name()));
          case FLOAT -> Type.DOUBLE;
          case DECIMAL -> Type.decimal(type.getPrecision(), type.getScale());
          case CHAR, VARCHAR -> Type.varchar(Math.max(0, type.getPrecision()));
          case BINARY, VARBINARY ->
              new Type(Type.Kind.VARBINARY, Math.max(0, type.getPrecision()), 0, true);
          case NULL, UNKNOWN -> Type.VARCHAR;
          default -> {
            if (!SqlTypeUtil.isInterval(type)) {
              throw ErrorCode.NOT_SUPPORTED.error(
                  "a value of the type " + name + " cannot be used here.",
                  "Use its parts one by one.");
            }
            yield Type.of(name.isYearMonth() ? Type.Kind.INTERVAL_MONTH : Type.Kind.INTERVAL_DAY);
          }
        };
    return plain.withNullable(type.isNullable());
  }
}
