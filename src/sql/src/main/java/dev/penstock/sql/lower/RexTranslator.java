package dev.penstock.sql.lower;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.engine.expression.Case;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Logic;
import dev.penstock.engine.expression.NullTest;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.function.Casts;
import dev.penstock.engine.function.Choices;
import dev.penstock.sql.operator.EngineFunction;
import dev.penstock.sql.rel.Subquery;
import dev.penstock.sql.types.Literals;
import dev.penstock.sql.types.TypeFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;

/** The expression compiler: Calcite's row expressions as the engine's, with constants computed. */
public final class RexTranslator {
  private final RelOptCluster cluster;
  private final Map<Integer, Column> fields;

  /** Expressions may read the fields that have a column here. */
  public RexTranslator(RelOptCluster cluster, Map<Integer, Column> fields) {
    this.cluster = cluster;
    this.fields = fields;
  }

  /** The expression, with the type that Calcite gave it. */
  public Expression translate(RexNode node) {
    if (node.getType().getSqlTypeName() == SqlTypeName.NULL) {
      return new Constant(Type.VARCHAR, null);
    }
    Expression value;
    if (node instanceof RexInputRef field) {
      value = new Reference(requireNonNull(fields.get(field.getIndex())));
    } else if (node instanceof RexLiteral literal) {
      value = Literals.of(literal);
    } else if (node instanceof RexCall call
        && !(call.getOperator() instanceof Subquery)
        && !(call instanceof RexOver)) {
      value = call(call);
    } else {
      throw ErrorCode.NOT_SUPPORTED.error(
          "a subquery or a window function cannot stand here.",
          "Compute it in the select list of a subquery.");
    }
    return Casts.assign(TypeFactory.toEngine(node.getType()), value);
  }

  private Expression call(RexCall call) {
    if (call.getOperator() instanceof EngineFunction function) {
      return function.apply(operands(call));
    }
    return switch (call.getKind()) {
      case CAST -> translate(call.getOperands().get(0));
      case AND -> logic(Logic.Word.AND, call);
      case OR -> logic(Logic.Word.OR, call);
      case NOT -> Choices.not(truth(call.getOperands().get(0)));
      case EQUALS -> compare(call, Condition.Operator.EQUAL);
      case NOT_EQUALS -> compare(call, Condition.Operator.NOT_EQUAL);
      case LESS_THAN -> compare(call, Condition.Operator.LESS);
      case LESS_THAN_OR_EQUAL -> compare(call, Condition.Operator.LESS_OR_EQUAL);
      case GREATER_THAN -> compare(call, Condition.Operator.GREATER);
      case GREATER_THAN_OR_EQUAL -> compare(call, Condition.Operator.GREATER_OR_EQUAL);
      case IS_NULL, IS_NOT_NULL ->
          Constant.fold(
              new NullTest(
                  translate(call.getOperands().get(0)), call.getKind() == SqlKind.IS_NOT_NULL));
      case IS_TRUE -> is(call, true);
      case IS_FALSE -> is(call, false);
      case IS_NOT_TRUE -> Choices.not(is(call, true));
      case IS_NOT_FALSE -> Choices.not(is(call, false));
      case IS_NOT_DISTINCT_FROM -> same(call);
      case IS_DISTINCT_FROM -> Choices.not(same(call));
      case COALESCE -> Choices.coalesce(operands(call));
      case CASE -> choose(call);
      case SEARCH -> translate(RexUtil.expandSearch(cluster.getRexBuilder(), null, call));
      default -> GeneratedFunction.of(call, cluster.getRexBuilder(), this::translate);
    };
  }

  private List<Expression> operands(RexCall call) {
    return call.getOperands().stream().map(this::translate).toList();
  }

  private Expression truth(RexNode condition) {
    return Casts.assign(Type.BOOLEAN, translate(condition));
  }

  private Expression logic(Logic.Word word, RexCall call) {
    return Constant.fold(new Logic(word, call.getOperands().stream().map(this::truth).toList()));
  }

  private Expression compare(RexCall call, Condition.Operator operator) {
    List<Expression> sides = operands(call);
    return Choices.compare(sides.get(0), operator, sides.get(1));
  }

  private Expression is(RexCall call, boolean value) {
    return Choices.same(truth(call.getOperands().get(0)), Constant.of(value));
  }

  private Expression same(RexCall call) {
    List<Expression> sides = operands(call);
    return Choices.same(sides.get(0), sides.get(1));
  }

  private Expression choose(RexCall call) {
    Type type = TypeFactory.toEngine(call.getType());
    List<RexNode> operands = call.getOperands();
    List<Expression> branches =
        IntStream.range(0, operands.size())
            .mapToObj(
                at ->
                    at % 2 == 0 && at < operands.size() - 1
                        ? truth(operands.get(at))
                        : Casts.assign(type, translate(operands.get(at))))
            .toList();
    return Constant.fold(new Case(branches, type));
  }
}
