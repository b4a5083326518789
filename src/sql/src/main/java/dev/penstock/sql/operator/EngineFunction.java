package dev.penstock.sql.operator;

import dev.penstock.api.Type;
import dev.penstock.engine.expression.Attempt;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.function.Casts;
import dev.penstock.engine.function.FunctionLibrary;
import dev.penstock.engine.plugin.JavaFunction;
import dev.penstock.sql.types.TypeFactory;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlOperandTypeInference;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** A scalar function, operator or cast that the engine types and computes. */
public final class EngineFunction extends SqlFunction {
  private final Function<List<Expression>, Expression> builder;

  private EngineFunction(
      String name,
      Function<List<Expression>, Expression> builder,
      SqlOperandTypeInference parameters,
      @Nullable RelDataType result) {
    super(
        name,
        SqlKind.OTHER_FUNCTION,
        result == null ? null : ReturnTypes.explicit(result),
        parameters,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM);
    this.builder = builder;
  }

  /** The function of this name in the engine's library. */
  public static EngineFunction named(String name) {
    return new EngineFunction(
        name,
        operands -> FunctionLibrary.standard().call(name, operands),
        EngineFunction::likeTheOthers,
        null);
  }

  /** A function written in Java, by an adapter or with CREATE FUNCTION. */
  static EngineFunction of(List<JavaFunction> overloads) {
    return new EngineFunction(
        overloads.get(0).name(),
        operands -> JavaFunction.call(overloads, operands),
        EngineFunction::likeTheOthers,
        null);
  }

  static EngineFunction jsonValue() {
    return new EngineFunction("json_value", JsonValue::call, EngineFunction::likeTheOthers, null);
  }

  /** CAST, or TRY_CAST. Its name holds the type, since Calcite tells calls apart by name. */
  public static EngineFunction cast(Type type, boolean nullOnError) {
    RelDataType target = TypeFactory.toCalcite(type.withNullable(true));
    Function<List<Expression>, Expression> builder =
        operands -> {
          Expression cast = Casts.to(type, operands.get(0));
          return nullOnError && cast != operands.get(0) ? Attempt.of(cast) : cast;
        };
    return new EngineFunction(
        (nullOnError ? "TRY_CAST TO " : "CAST TO ") + type,
        builder,
        (binding, result, types) -> types[0] = target,
        target);
  }

  /** An unbound parameter is described as having the type of the first operand that has one. */
  private static void likeTheOthers(
      SqlCallBinding binding, RelDataType result, RelDataType[] types) {
    // The binding copies its operands each time that one is asked for, and IN may have very many.
    List<SqlNode> operands = binding.getCall().getOperandList();
    for (int position = 0; position < types.length; position++) {
      if (operands.get(position) instanceof SqlDynamicParam) {
        types[position] =
            operands.stream()
                .filter(operand -> !(operand instanceof SqlDynamicParam))
                .map(operand -> binding.getValidator().deriveType(binding.getScope(), operand))
                .findFirst()
                .orElse(TypeFactory.toCalcite(Type.VARCHAR));
      }
    }
  }

  /** The same function, for a call whose type has been settled. */
  public EngineFunction returning(RelDataType type) {
    return new EngineFunction(getName(), builder, EngineFunction::likeTheOthers, type);
  }

  public Expression apply(List<Expression> operands) {
    return builder.apply(operands);
  }

  @Override
  public boolean isDeterministic() {
    return !getName().equals("random") && !getName().equals("rand");
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    Typing typing = (Typing) validator;
    List<Expression> operands =
        call.getOperandList().stream().map(operand -> typing.standIn(scope, operand)).toList();
    Expression result = typing.at(call, () -> apply(operands));
    if (result instanceof Constant value) {
      typing.remember(call, value);
    }
    return TypeFactory.toCalcite(result.type().withNullable(true));
  }
}
