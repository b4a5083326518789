package dev.penstock.sql.lower;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.KernelMaker;
import dev.penstock.engine.expression.ScalarFunction;
import dev.penstock.sql.types.TypeFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.DataContext;
import org.apache.calcite.DataContexts;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexExecutable;
import org.apache.calcite.rex.RexExecutorImpl;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The long tail of functions, run a row at a time by Java code that Calcite generates. */
final class GeneratedFunction {
  private static final ErrorCode FAILED = new ErrorCode("FUNCTION_FAILED", "22000");

  private GeneratedFunction() {}

  static Expression of(RexCall call, RexBuilder builder, Function<RexNode, Expression> translate) {
    String name = Names.key(call.getOperator().getName());
    List<Expression> computed = new ArrayList<>();
    List<RexNode> operands = new ArrayList<>();
    RelDataTypeFactory.Builder row = builder.getTypeFactory().builder();
    for (RexNode operand : call.getOperands()) {
      boolean isPath = name.startsWith("json_") && operands.size() == 1;
      if (operand instanceof RexLiteral && !isPath) {
        operands.add(operand);
      } else {
        operands.add(new RexInputRef(computed.size(), operand.getType()));
        row.add("f" + computed.size(), operand.getType());
        computed.add(isPath ? withoutRegex(translate.apply(operand)) : translate.apply(operand));
      }
    }
    Type result = TypeFactory.toEngine(call.getType());
    // Calcite's run-time library counts milliseconds, and would lose digits without a word.
    if (Stream.concat(Stream.of(result), computed.stream().map(Expression::type))
        .anyMatch(type -> type.kind().compareTo(Type.Kind.DATE) >= 0)) {
      throw ErrorCode.NOT_SUPPORTED.error(name + " is not supported for dates and times.", "");
    }
    List<RexNode> program = List.of(call.clone(call.getType(), operands));
    // Its text can travel to a cluster, which Calcite's nodes cannot.
    String code = RexExecutorImpl.getExecutable(builder, program, row.build()).getSource();
    int operandCount = computed.size();
    KernelMaker kernels = () -> kernel(name, new RexExecutable(code, name), operandCount);
    return ScalarFunction.withState(name, kernels)
        .call(result, computed.toArray(Expression[]::new));
  }

  /** Calcite's library would match one by backtracking, which may never end. */
  private static Expression withoutRegex(Expression path) {
    KernelMaker kernels =
        () ->
            (in, out, row) -> {
              String text = in[0].getText(row);
              if (text.contains("=~")) {
                throw ErrorCode.NOT_SUPPORTED.error(
                    "a JSON path cannot hold =~.",
                    "Take the value with json_value, and test it with regexp_like.");
              }
              out.setText(row, text);
            };
    return ScalarFunction.withState("%s", kernels).call(path.type(), path);
  }

  private static Kernel kernel(String name, RexExecutable code, int operandCount) {
    @Nullable Object[] record = new Object[operandCount];
    DataContext values = DataContexts.of(Map.of("inputRecord", record));
    return (in, out, row) -> {
      Arrays.setAll(record, operand -> toCalcite(in[operand], row));
      Object result;
      try {
        result = requireNonNull(code.getFunction().apply(values))[0];
      } catch (RuntimeException e) {
        throw FAILED.error(
            name
                + " failed: "
                + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
                + ".",
            "",
            e);
      }
      out.set(
          row,
          result instanceof ByteString bytes
              ? bytes.getBytes()
              : result != null && out.type().kind() == Type.Kind.VARCHAR
                  ? result.toString()
                  : result);
    };
  }

  private static @Nullable Object toCalcite(Vector vector, int row) {
    return switch (vector.type().kind()) {
      case TINYINT -> (byte) vector.getLong(row);
      case SMALLINT -> (short) vector.getLong(row);
      case INTEGER -> (int) vector.getLong(row);
      case REAL -> (float) vector.getDouble(row);
      case VARBINARY -> new ByteString((byte[]) requireNonNull(vector.get(row)));
      default -> vector.get(row);
    };
  }
}
