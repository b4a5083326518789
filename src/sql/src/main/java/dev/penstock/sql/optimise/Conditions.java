package dev.penstock.sql.optimise;

import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Small operations on Calcite's conditions. */
public final class Conditions {
  private static final Set<String> SAFE_FUNCTIONS =
      Set.of(
          "in",
          "like",
          "ilike",
          "lower",
          "upper",
          "length",
          "starts_with",
          "ends_with",
          "contains",
          "coalesce",
          "year",
          "month",
          "day",
          "hour",
          "date_part");

  private Conditions() {}

  /** The parts that are joined by AND, in the order written. */
  public static List<RexNode> conjuncts(RexNode condition) {
    if (condition.getKind() == SqlKind.AND) {
      return ((RexCall) condition)
          .getOperands().stream().flatMap(part -> conjuncts(part).stream()).toList();
    }
    return condition.isAlwaysTrue() ? List.of() : List.of(condition);
  }

  /** The parts joined by AND, none of them moved or dropped. */
  static RexNode and(RexBuilder builder, List<RexNode> parts) {
    if (parts.size() <= 1) {
      return parts.isEmpty() ? builder.makeLiteral(true) : parts.get(0);
    }
    return builder.makeCall(
        SqlStdOperatorTable.AND,
        parts.stream()
            .flatMap(
                part -> part.getKind() == SqlKind.AND ? conjuncts(part).stream() : Stream.of(part))
            .toList());
  }

  static RelNode filter(RelNode input, List<RexNode> conditions) {
    return conditions.isEmpty()
        ? input
        : LogicalFilter.create(input, and(input.getCluster().getRexBuilder(), conditions));
  }

  /** The same expression over other fields of a node. */
  static RexNode renumber(RexNode expression, IntUnaryOperator newField, RelNode input) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef field) {
            return RexInputRef.of(newField.applyAsInt(field.getIndex()), input.getRowType());
          }
        });
  }

  /** Whether no row can make this raise an error, except one that any row would. */
  static boolean cannotFail(RexNode expression) {
    if (!(expression instanceof RexCall call)) {
      return true;
    }
    if (call instanceof RexSubQuery || call instanceof RexOver) {
      return false;
    }
    if (RelOptUtil.InputFinder.bits(call).isEmpty() && !RexUtil.containsCorrelation(call)) {
      return true;
    }
    return isSafeStep(call) && call.getOperands().stream().allMatch(Conditions::cannotFail);
  }

  private static boolean isSafeStep(RexCall call) {
    // Comparing a text column with a number or a date converts the column, which can fail.
    List<RelDataType> types = call.getOperands().stream().map(RexNode::getType).toList();
    boolean hasTextColumn =
        call.getOperands().stream()
            .anyMatch(
                operand ->
                    SqlTypeUtil.isCharacter(operand.getType()) && !(operand instanceof RexLiteral));
    boolean convertsText = hasTextColumn && !types.stream().allMatch(SqlTypeUtil::isCharacter);
    return switch (call.getKind()) {
      case AND, OR, NOT, IS_NULL, IS_NOT_NULL, IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE, CASE ->
          true;
      case EQUALS,
          NOT_EQUALS,
          LESS_THAN,
          LESS_THAN_OR_EQUAL,
          GREATER_THAN,
          GREATER_THAN_OR_EQUAL,
          IS_DISTINCT_FROM,
          IS_NOT_DISTINCT_FROM ->
          !convertsText;
      // Calcite adds casts only to widen.
      case CAST -> !hasTextColumn || SqlTypeUtil.isCharacter(call.getType());
      default ->
          SAFE_FUNCTIONS.contains(call.getOperator().getName())
              && !convertsText
              && !(hasTextColumn
                  && SqlTypeUtil.isNumeric(call.getType())
                  && !call.getOperator().getName().equals("length"));
    };
  }
}
