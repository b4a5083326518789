package dev.penstock.sql.optimise;

import dev.penstock.api.Type;
import dev.penstock.sql.operator.EngineAggregate;
import dev.penstock.sql.operator.EngineFunction;
import dev.penstock.sql.rel.OuterValue;
import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.Shared;
import dev.penstock.sql.rel.Subquery;
import dev.penstock.sql.types.TypeFactory;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Joins subqueries' answers to some rows, as further fields. A subquery that captures values is
 * answered once for each distinct combination of them that the rows really have.
 */
final class SubqueryJoins {
  private final Rewrite removal;
  private final RexBuilder builder;
  private final Map<Map.Entry<RexNode, List<RexNode>>, RexNode> answers = new HashMap<>();
  private RelNode rows;

  /**
   * A subquery's rows for all captured values at once, with those values as their first fields.
   *
   * @param keys the fields of the outer rows that hold the captured values
   */
  record Correlated(RelNode rows, List<Integer> keys) {
    Correlated with(RelNode otherRows) {
      return new Correlated(otherRows, keys);
    }
  }

  SubqueryJoins(RelNode rows, Rewrite removal) {
    this.rows = rows;
    this.removal = removal;
    this.builder = Rels.builder(rows);
  }

  /** The rows so far. Their first fields are always those that they started with. */
  RelNode rows() {
    return rows;
  }

  /** The expression with a plain expression over {@link #rows} in place of each subquery. */
  RexNode replaceIn(RexNode expression) {
    return replaceIn(expression, List.of());
  }

  /** The guards are what must hold of a row for the expression to be computed at all. */
  private RexNode replaceIn(RexNode expression, List<RexNode> guards) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall original) {
            if (!Subquery.isIn(original)) {
              return original;
            }
            if (original.isA(EnumSet.of(SqlKind.CASE, SqlKind.AND, SqlKind.OR))) {
              return replaceInBranches(original, guards);
            }
            RexCall call = (RexCall) super.visitCall(original);
            return call.getOperator() instanceof Subquery subquery
                ? answers.computeIfAbsent(
                    Map.entry(call, guards),
                    unused ->
                        Rels.as(call.getType(), answer(subquery, call.getOperands(), guards), rows))
                : call;
          }
        });
  }

  private RexNode replaceInBranches(RexCall call, List<RexNode> outerGuards) {
    List<RexNode> operands = new ArrayList<>();
    List<RexNode> undecided = new ArrayList<>(outerGuards);
    for (RexNode operand : call.getOperands()) {
      List<RexNode> guards = new ArrayList<>(undecided);
      if (!operands.isEmpty() && (call.getKind() != SqlKind.CASE || operands.size() % 2 == 1)) {
        RexNode before = operands.get(operands.size() - 1);
        RexNode goesOn =
            call(
                call.getKind() == SqlKind.AND
                    ? SqlStdOperatorTable.IS_NOT_FALSE
                    : SqlStdOperatorTable.IS_NOT_TRUE,
                before);
        undecided.add(goesOn);
        guards.add(call.getKind() == SqlKind.CASE ? before : goesOn);
      }
      operands.add(
          replaceIn(
              operand, guards.stream().allMatch(RexUtil::isDeterministic) ? guards : List.of()));
    }
    return call.clone(call.getType(), operands);
  }

  /** Filters the rows. Where only truth matters and not why it fails, a semi or anti join does. */
  void keepWhere(RexNode condition) {
    boolean negated = condition.getKind() == SqlKind.NOT;
    RexNode test = negated ? ((RexCall) condition).getOperands().get(0) : condition;
    if (test instanceof RexCall call
        && call.getOperator() instanceof Subquery subquery
        && (subquery.form() == Subquery.Form.EXISTS
            || (!negated
                && subquery.comparison().getKind() == SqlKind.EQUALS
                && subquery.form() == Subquery.Form.SOME))) {
      List<RexNode> operands = call.getOperands().stream().map(this::replaceIn).toList();
      Correlated found = rowsOf(subquery, operands, List.of());
      rows =
          Rels.join(
              rows,
              found.rows(),
              negated ? JoinRelType.ANTI : JoinRelType.SEMI,
              matching(found, operands.subList(0, subquery.comparedCount())));
    } else {
      RexNode replaced = replaceIn(condition);
      rows = Rels.filter(rows, List.of(replaced));
    }
  }

  Correlated correlate(RelNode query, List<RexNode> captured, List<RexNode> guards) {
    RelNode plain = removal.rewrite(query);
    if (captured.isEmpty()) {
      return new Correlated(plain, List.of());
    }
    int width = Rels.width(rows);
    rows = new Shared(Rels.extend(rows, captured));
    RelNode domain =
        Rels.aggregate(
            Rels.project(Rels.filter(rows, guards), Rels.fields(rows, width, Rels.width(rows))),
            captured.size());
    return new Correlated(
        new Decorrelation(new Shared(domain)).rewrite(plain),
        ImmutableBitSet.range(width, Rels.width(rows)).asList());
  }

  /** The conditions on which the rows meet their own part of a subquery's. */
  List<RexNode> matching(Correlated found) {
    return matching(found, List.of());
  }

  private List<RexNode> matching(Correlated found, List<RexNode> equalTo) {
    List<RexNode> conditions = new ArrayList<>();
    List<RexNode> outer =
        Stream.concat(found.keys().stream().map(key -> Rels.field(rows, key)), equalTo.stream())
            .toList();
    for (int field = 0; field < outer.size(); field++) {
      RexNode inner =
          new RexInputRef(Rels.width(rows) + field, Rels.field(found.rows(), field).getType());
      conditions.add(
          call(
              field < found.keys().size()
                  ? SqlStdOperatorTable.IS_NOT_DISTINCT_FROM
                  : SqlStdOperatorTable.EQUALS,
              outer.get(field),
              inner));
    }
    return conditions;
  }

  private Correlated rowsOf(Subquery subquery, List<RexNode> operands, List<RexNode> guards) {
    List<RexNode> captured = operands.subList(subquery.comparedCount(), operands.size());
    Correlated found = correlate(subquery.query(), captured, guards);
    return subquery.form() == Subquery.Form.EXISTS && captured.isEmpty()
        ? found.with(
            LogicalSort.create(
                found.rows(), RelCollations.EMPTY, null, builder.makeExactLiteral(BigDecimal.ONE)))
        : found;
  }

  /** Joins rows that are unique for their keys and these values, and returns their other fields. */
  private List<RexNode> attach(Correlated unique, List<RexNode> equalTo) {
    int start = Rels.width(rows) + unique.keys().size() + equalTo.size();
    rows = Rels.join(rows, unique.rows(), JoinRelType.LEFT, matching(unique, equalTo));
    return Rels.fields(rows, start, Rels.width(rows));
  }

  private RexNode answer(Subquery subquery, List<RexNode> operands, List<RexNode> guards) {
    List<RexNode> compared = operands.subList(0, subquery.comparedCount());
    if (compared.size() > 1) {
      return rowIsAmong(subquery, operands, guards);
    }
    Correlated found = rowsOf(subquery, operands, guards);
    int value = found.keys().size();
    return switch (subquery.form()) {
      case EXISTS ->
          call(SqlStdOperatorTable.IS_NOT_NULL, attach(marked(found, value), List.of()).get(0));
      case SCALAR ->
          hasAtMostOneRow(subquery.query()) ? attach(found, List.of()).get(0) : onlyValue(found);
      case SOME ->
          some(compared.get(0), subquery.comparison(), found.with(new Shared(found.rows())));
    };
  }

  /** A second row is an error of the outer row that asks, and of no other. */
  private RexNode onlyValue(Correlated found) {
    int value = found.keys().size();
    RelNode source = found.rows();
    RelNode summary =
        Rels.aggregate(
            source,
            value,
            Rels.call(EngineAggregate.named("min").orElseThrow(), source, value),
            Rels.call(SqlStdOperatorTable.COUNT, source));
    List<RexNode> totals = attach(found.with(summary), List.of());
    return builder.makeCall(totals.get(0).getType(), EngineFunction.named("$only_value"), totals);
  }

  /** The distinct values of the first fields, each with a field that is not NULL. */
  private static Correlated marked(Correlated found, int fields) {
    RelNode source = found.rows();
    return found.with(
        fields == 0
            ? Rels.project(source, List.of(Rels.builder(source).makeLiteral(true)))
            : Rels.aggregate(source, fields, Rels.call(SqlStdOperatorTable.COUNT, source)));
  }

  private static boolean hasAtMostOneRow(RelNode query) {
    if (query instanceof Project project) {
      return hasAtMostOneRow(project.getInput());
    }
    return (query instanceof Aggregate aggregate
            && aggregate.getGroupCount() == 0
            && aggregate.getGroupSets().size() == 1)
        || (query instanceof Sort sort
            && sort.fetch instanceof RexLiteral count
            && RexLiteral.longValue(count) == 1);
  }

  /** True if a row says so; else unknown if a NULL took part; else false, as for no rows at all. */
  private RexNode some(RexNode left, SqlOperator comparison, Correlated found) {
    int value = found.keys().size();
    RelNode source = found.rows();
    RelNode summary =
        Rels.aggregate(
            source,
            value,
            Rels.call(SqlStdOperatorTable.COUNT, source),
            Rels.call(SqlStdOperatorTable.COUNT, source, value),
            Rels.call(EngineAggregate.named("min").orElseThrow(), source, value),
            Rels.call(EngineAggregate.named("max").orElseThrow(), source, value));
    List<RexNode> totals = attach(found.with(summary), List.of());
    RexNode least = totals.get(2);
    RexNode greatest = totals.get(3);
    RexNode holds =
        switch (comparison.getKind()) {
          case EQUALS ->
              call(
                  SqlStdOperatorTable.IS_NOT_NULL,
                  attach(marked(found, value + 1), List.of(left)).get(0));
          case NOT_EQUALS ->
              call(
                  SqlStdOperatorTable.OR,
                  call(comparison, left, least),
                  call(comparison, left, greatest));
          case LESS_THAN, LESS_THAN_OR_EQUAL -> call(comparison, left, greatest);
          default -> call(comparison, left, least);
        };
    RexNode hasRows =
        call(
            SqlStdOperatorTable.GREATER_THAN,
            totals.get(0),
            builder.makeExactLiteral(BigDecimal.ZERO));
    RexNode metNull =
        call(
            SqlStdOperatorTable.OR,
            call(SqlStdOperatorTable.IS_NULL, left),
            call(SqlStdOperatorTable.GREATER_THAN, totals.get(0), totals.get(1)));
    return verdict(holds, call(SqlStdOperatorTable.AND, hasRows, metNull));
  }

  /**
   * (a, b) IN (...) with NULLs on either side is decided pair by pair, so the pair is captured too.
   */
  private RexNode rowIsAmong(Subquery subquery, List<RexNode> operands, List<RexNode> guards) {
    int count = subquery.comparedCount();
    List<RexNode> captured =
        Stream.concat(operands.stream().skip(count), operands.stream().limit(count)).toList();
    List<RexNode> equalities = new ArrayList<>();
    for (int field = 0; field < count; field++) {
      RelDataType type = operands.get(field).getType();
      RexNode outer =
          builder.makeCall(type, new OuterValue(captured.size() - count + field, type), List.of());
      equalities.add(call(subquery.comparison(), outer, Rels.field(subquery.query(), field)));
    }
    RelNode verdicts = Rels.project(subquery.query(), List.of(Rels.and(builder, equalities)));
    RelNode summary =
        Rels.aggregate(
            verdicts,
            0,
            Rels.call(EngineAggregate.named("max").orElseThrow(), verdicts, 0),
            Rels.call(SqlStdOperatorTable.COUNT, verdicts),
            Rels.call(SqlStdOperatorTable.COUNT, verdicts, 0));
    List<RexNode> totals = attach(correlate(summary, captured, guards), List.of());
    return verdict(
        totals.get(0), call(SqlStdOperatorTable.GREATER_THAN, totals.get(1), totals.get(2)));
  }

  private RexNode verdict(RexNode isTrue, RexNode isUnknown) {
    RelDataType type = TypeFactory.toCalcite(Type.BOOLEAN);
    return builder.makeCall(
        type,
        SqlStdOperatorTable.CASE,
        List.of(
            isTrue,
            builder.makeLiteral(true),
            isUnknown,
            builder.makeNullLiteral(type),
            builder.makeLiteral(false)));
  }

  private RexNode call(SqlOperator operator, RexNode... operands) {
    return builder.makeCall(TypeFactory.toCalcite(Type.BOOLEAN), operator, List.of(operands));
  }
}
