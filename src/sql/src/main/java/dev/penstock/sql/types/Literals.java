package dev.penstock.sql.types;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.function.Casts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** The values of Calcite's literals. */
public final class Literals {
  private Literals() {}

  public static Constant of(SqlLiteral literal) {
    RelDataType type = literal.createSqlType(TypeFactory.INSTANCE);
    if (literal instanceof SqlNumericLiteral number && number.isExact()) {
      BigDecimal value = literal.getValueAs(BigDecimal.class);
      if (Math.max(value.precision(), value.scale()) > Type.MAX_DECIMAL_DIGITS) {
        throw ErrorCode.OUT_OF_RANGE.error(
            "a number has more than " + Type.MAX_DECIMAL_DIGITS + " digits.",
            "Write it with an exponent, as in 1.5e40, to make it a DOUBLE.");
      }
    }
    return of(type, literal.getValue() == null ? null : literal::getValueAs);
  }

  public static Constant of(RexLiteral literal) {
    return of(
        literal.getType(),
        literal.isNull() ? null : kind -> requireNonNull(literal.getValueAs(kind)));
  }

  private static Constant of(
      RelDataType calciteType, @Nullable Function<Class<?>, Object> valueAs) {
    Type type = TypeFactory.toEngine(calciteType);
    if (valueAs == null) {
      return new Constant(type.withNullable(true), null);
    }
    return switch (type.kind()) {
      case BOOLEAN -> new Constant(type, valueAs.apply(Boolean.class));
      case VARCHAR -> new Constant(type, valueAs.apply(String.class));
      case VARBINARY -> new Constant(type, valueAs.apply(byte[].class));
      case DATE -> parsed(type, valueAs.apply(DateString.class));
      case TIME -> parsed(type, valueAs.apply(TimeString.class));
      case TIMESTAMP -> parsed(type, valueAs.apply(TimestampString.class));
      case REAL, DOUBLE -> parsed(type, valueAs.apply(Double.class));
      case DECIMAL ->
          new Constant(
              type,
              ((BigDecimal) valueAs.apply(BigDecimal.class))
                  .setScale(type.scale(), RoundingMode.HALF_UP));
      default ->
          new Constant(type, ((BigDecimal) valueAs.apply(BigDecimal.class)).longValueExact());
    };
  }

  private static Constant parsed(Type type, Object value) {
    return Constant.evaluate(Casts.to(type, Constant.of(value.toString())));
  }
}
