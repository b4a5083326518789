package dev.penstock.sql.optimise;

import dev.penstock.sql.rel.OuterValue;
import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.Subquery;
import dev.penstock.sql.rel.Trees;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** What the optimiser needs to know about conditions. */
public final class Conditions {
  /**
   * Functions that take any value of their types. Those that read a date from text are not among
   * them.
   */
  private static final Set<String> SAFE_ON_TEXT =
      Set.of(
          "in",
          "like",
          "ilike",
          "lower",
          "upper",
          "length",
          "trim",
          "||",
          "starts_with",
          "ends_with",
          "contains",
          "coalesce",
          "regexp_like");

  private static final Set<String> SAFE_ON_OTHERS =
      Set.of("in", "coalesce", "year", "month", "day", "hour", "date_part", "date_trunc");

  private Conditions() {}

  static boolean isEquality(RexNode condition) {
    return condition.getKind() == SqlKind.EQUALS
        || condition.getKind() == SqlKind.IS_NOT_DISTINCT_FROM;
  }

  /**
   * If the condition equates a value of the one set of fields with a value of the other: those two.
   */
  public static Optional<List<RexNode>> sidesOfKey(
      RexNode condition, ImmutableBitSet one, ImmutableBitSet other) {
    if (!isEquality(condition) || !RexUtil.isDeterministic(condition)) {
      return Optional.empty();
    }
    List<RexNode> sides = ((RexCall) condition).getOperands();
    return Stream.of(sides, List.of(sides.get(1), sides.get(0)))
        .filter(pair -> readsOnly(pair.get(0), one) && readsOnly(pair.get(1), other))
        .findFirst();
  }

  private static boolean readsOnly(RexNode value, ImmutableBitSet fields) {
    ImmutableBitSet read = Rels.reads(value);
    return !read.isEmpty() && fields.contains(read);
  }

  /**
   * The parts joined by AND, with what every branch of an OR demands also stated in front of it.
   */
  static List<RexNode> factored(RexNode condition) {
    List<RexNode> parts = new ArrayList<>();
    for (RexNode part : Rels.conjuncts(condition)) {
      List<RexNode> branches = RelOptUtil.disjunctions(part);
      if (branches.size() > 1) {
        Set<RexNode> common = new LinkedHashSet<>(Rels.conjuncts(branches.get(0)));
        branches.forEach(branch -> common.retainAll(Rels.conjuncts(branch)));
        common.stream()
            .filter(each -> cannotFail(each) && RexUtil.isDeterministic(each))
            .forEach(parts::add);
      }
      parts.add(part);
    }
    return parts;
  }

  /** Whether no row can make this raise an error, except one that any row would. */
  static boolean cannotFail(RexNode expression) {
    if (!(expression instanceof RexCall call) || isConstant(call)) {
      return true;
    }
    return call.getOperator() instanceof OuterValue
        || (isSafeStep(call) && call.getOperands().stream().allMatch(Conditions::cannotFail));
  }

  /** Whether it makes something else of a column's text, and so fails on whatever else is there. */
  public static boolean parsesText(RexNode expression) {
    if (!(expression instanceof RexCall call) || isConstant(call)) {
      return false;
    }
    boolean readsText =
        call.getOperands().stream()
            .anyMatch(
                operand -> SqlTypeUtil.isCharacter(operand.getType()) && !isConstant(operand));
    return (readsText && !SqlTypeUtil.isCharacter(call.getType()) && !isSafeStep(call))
        || call.getOperands().stream().anyMatch(Conditions::parsesText);
  }

  private static boolean isConstant(RexNode expression) {
    return Rels.reads(expression).isEmpty()
        && !Trees.anyCall(
            expression, operator -> operator instanceof OuterValue || operator instanceof Subquery);
  }

  private static boolean isSafeStep(RexCall call) {
    List<RexNode> operands = call.getOperands();
    boolean readsText =
        operands.stream()
            .anyMatch(
                operand -> SqlTypeUtil.isCharacter(operand.getType()) && !isConstant(operand));
    // Text that meets a number or a date is converted, and that can fail.
    boolean convertsText =
        readsText
            && !operands.stream().allMatch(operand -> SqlTypeUtil.isCharacter(operand.getType()));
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
      case CAST -> !readsText || SqlTypeUtil.isCharacter(call.getType());
      default ->
          !convertsText
              && (readsText ? SAFE_ON_TEXT : SAFE_ON_OTHERS).contains(call.getOperator().getName());
    };
  }
}
