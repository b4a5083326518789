package dev.penstock.sql.operator;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.engine.Names;
import dev.penstock.engine.aggregate.AggregateFunction;
import dev.penstock.sql.types.TypeFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** An aggregate function that the engine types and computes. COUNT alone stays Calcite's. */
public final class EngineAggregate extends SqlAggFunction {
  private static final int LEAST_AVERAGE_SCALE = 6;
  private static final Map<String, EngineAggregate> BY_NAME = new TreeMap<>();

  /** The percentile whose values are ranked from the greatest. */
  public static final String DESCENDING_SUFFIX = " desc";

  static {
    for (AggregateFunction function : AggregateFunction.values()) {
      if (function != AggregateFunction.COUNT) {
        define(Names.key(function.name()), function);
      }
    }
    define("percentile_cont" + DESCENDING_SUFFIX, AggregateFunction.PERCENTILE_CONT);
    define("percentile_disc" + DESCENDING_SUFFIX, AggregateFunction.PERCENTILE_DISC);
    define("stddev stdev", AggregateFunction.STDDEV_SAMP);
    define("stdevp", AggregateFunction.STDDEV_POP);
    define("variance var", AggregateFunction.VAR_SAMP);
    define("varp", AggregateFunction.VAR_POP);
    define("bool_and every", AggregateFunction.MIN);
    define("bool_or", AggregateFunction.MAX);
    define("min_by", AggregateFunction.ARG_MIN);
    define("max_by", AggregateFunction.ARG_MAX);
  }

  private final AggregateFunction function;

  private EngineAggregate(String name, AggregateFunction function) {
    super(
        name,
        null,
        SqlKind.OTHER_FUNCTION,
        binding -> resultType(name, function, binding.collectOperandTypes()),
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM,
        false,
        false,
        function == AggregateFunction.STRING_AGG ? Optionality.OPTIONAL : Optionality.FORBIDDEN);
    this.function = function;
  }

  private static void define(String names, AggregateFunction function) {
    for (String name :
        names.endsWith(DESCENDING_SUFFIX) ? List.of(names) : List.of(names.split(" ", -1))) {
      BY_NAME.put(name, new EngineAggregate(name, function));
    }
  }

  public static Optional<EngineAggregate> named(String name) {
    return Optional.ofNullable(BY_NAME.get(Names.key(name)));
  }

  static Set<String> names() {
    return BY_NAME.keySet();
  }

  public AggregateFunction function() {
    return function;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    SqlValidatorScope operandScope = scope.getOperandScope(call);
    List<RelDataType> operands =
        call.getOperandList().stream()
            .map(operand -> validator.deriveType(operandScope, operand))
            .toList();
    return ((Typing) validator).at(call, () -> resultType(getName(), function, operands));
  }

  private static RelDataType resultType(
      String name, AggregateFunction function, List<RelDataType> calciteTypes) {
    Type untypedNull = function == AggregateFunction.STRING_AGG ? Type.VARCHAR : Type.INTEGER;
    List<Type> operands =
        calciteTypes.stream()
            .map(
                type ->
                    type.getSqlTypeName() == SqlTypeName.NULL
                        ? untypedNull
                        : TypeFactory.toEngine(type))
            .toList();
    Type result = operands.size() == operandCount(function) ? resultOf(function, operands) : null;
    if (result == null) {
      throw ErrorCode.WRONG_TYPE.error(
          name
              + " cannot take "
              + operands.stream().map(Type::toString).collect(joining(", ", "(", ").")),
          operands.size() == operandCount(function)
              ? "CAST the value to a number, or use TRY_CAST to leave out what is not one."
              : "It takes "
                  + operandCount(function)
                  + (operandCount(function) == 1 ? " argument." : " arguments."));
    }
    return TypeFactory.toCalcite(result.withNullable(true));
  }

  private static int operandCount(AggregateFunction function) {
    return switch (function) {
      case ARG_MIN,
          ARG_MAX,
          COVAR_POP,
          COVAR_SAMP,
          CORR,
          REGR_SLOPE,
          REGR_INTERCEPT,
          REGR_SXX,
          REGR_SYY,
          PERCENTILE_CONT,
          PERCENTILE_DISC,
          STRING_AGG ->
          2;
      default -> 1;
    };
  }

  private static @Nullable Type resultOf(AggregateFunction function, List<Type> operands) {
    Type first = operands.get(0);
    Type last = operands.get(operands.size() - 1);
    boolean isInterval =
        first.kind() == Type.Kind.INTERVAL_DAY || first.kind() == Type.Kind.INTERVAL_MONTH;
    return switch (function) {
      case MIN, MAX, ARG_MIN, ARG_MAX, ANY_VALUE, MODE -> first;
      case STRING_AGG -> Type.VARCHAR;
      case SUM, AVG ->
          isInterval
              ? first
              : first.isNumeric() ? totalOf(first, function == AggregateFunction.AVG) : null;
      case BIT_AND, BIT_OR, BIT_XOR -> first.isInteger() ? first : null;
      case PERCENTILE_DISC -> first.isNumeric() ? last : null;
      case PERCENTILE_CONT ->
          switch (last.kind()) {
            case VARCHAR, VARBINARY, BOOLEAN -> null;
            default -> !first.isNumeric() ? null : last.isNumeric() ? Type.DOUBLE : last;
          };
      default -> first.isNumeric() && last.isNumeric() ? Type.DOUBLE : null;
    };
  }

  private static Type totalOf(Type number, boolean average) {
    if (number.kind() == Type.Kind.DECIMAL) {
      return Type.decimal(
          Type.MAX_DECIMAL_DIGITS,
          average ? Math.max(number.scale(), LEAST_AVERAGE_SCALE) : number.scale());
    }
    return number.isInteger() && !average ? Type.BIGINT : Type.DOUBLE;
  }
}
