package dev.penstock.sql.optimise;

import dev.penstock.sql.rel.Rels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Orders inner joins, greedily: of the pairs that a condition links, always the one whose result
 * looks smallest. Two tables with nothing between them are paired only when no other pair is left.
 */
final class JoinOrder extends Rewrite {
  private final RowEstimates estimates = new RowEstimates();

  /**
   * A table, or several that have been joined.
   *
   * @param fields which fields of the original join it has, in its own order
   * @param tableRows for each of those, the rows of its table before any filter
   */
  private record Part(
      RelNode rows,
      List<Integer> fields,
      ImmutableBitSet fieldSet,
      List<Double> tableRows,
      double size) {
    /** The most values that a condition's side can have here. */
    double distinctValues(RexNode condition) {
      return Rels.reads(condition).intersect(fieldSet).asList().stream()
          .mapToDouble(field -> tableRows.get(fields.indexOf(field)))
          .max()
          .orElse(1);
    }
  }

  @Override
  RelNode visit(RelNode node) {
    if (!isInnerJoin(node)) {
      return rewriteInputs(node);
    }
    List<Part> parts = new ArrayList<>();
    List<RexNode> pending = new ArrayList<>();
    flatten(node, 0, parts, pending);
    while (parts.size() > 1) {
      List<Part> pair = bestPair(parts, pending);
      parts.removeIf(
          part -> pair.stream().anyMatch(chosen -> chosen.fieldSet().equals(part.fieldSet())));
      parts.add(join(pair.get(0), pair.get(1), pending, parts.isEmpty()));
    }
    Part all = parts.get(0);
    return Rels.projectAs(
        node.getRowType(),
        all.rows(),
        IntStream.range(0, Rels.width(node))
            .mapToObj(field -> Rels.field(all.rows(), all.fields().indexOf(field)))
            .toList());
  }

  private static boolean isInnerJoin(RelNode node) {
    return node instanceof Filter filter
        ? isInnerJoin(filter.getInput())
        : node instanceof Join join && join.getJoinType() == JoinRelType.INNER;
  }

  private void flatten(RelNode node, int firstField, List<Part> parts, List<RexNode> conditions) {
    if (!isInnerJoin(node)) {
      RelNode rows = rewrite(node);
      ImmutableBitSet fields = ImmutableBitSet.range(firstField, firstField + Rels.width(node));
      parts.add(
          new Part(
              rows,
              fields.asList(),
              fields,
              Collections.nCopies(Rels.width(node), estimates.unfiltered(rows)),
              estimates.of(rows)));
      return;
    }
    flatten(node.getInput(0), firstField, parts, conditions);
    if (node instanceof Join join) {
      flatten(join.getRight(), firstField + Rels.width(join.getLeft()), parts, conditions);
    }
    RexNode condition =
        node instanceof Join join ? join.getCondition() : ((Filter) node).getCondition();
    conditions.addAll(Rels.conjuncts(Rels.renumber(condition, field -> firstField + field)));
  }

  private static List<Part> bestPair(List<Part> parts, List<RexNode> pending) {
    List<Part> best =
        parts.stream().sorted(Comparator.comparingDouble(Part::size)).limit(2).toList();
    double bestSize = Double.POSITIVE_INFINITY;
    for (RexNode condition : pending) {
      ImmutableBitSet read = Rels.reads(condition);
      List<Part> linked = parts.stream().filter(part -> part.fieldSet().intersects(read)).toList();
      if (linked.size() == 2) {
        double size = joinedSize(linked.get(0), linked.get(1), List.of(condition));
        if (size < bestSize) {
          best = linked;
          bestSize = size;
        }
      }
    }
    return best;
  }

  /** A key is taken to be unique in the smaller of its two tables, as a foreign key's target is. */
  private static double joinedSize(Part one, Part other, List<RexNode> conditions) {
    return one.size()
        * other.size()
        / conditions.stream()
            .filter(condition -> isKey(condition, one, other))
            .mapToDouble(key -> Math.min(one.distinctValues(key), other.distinctValues(key)))
            .max()
            .orElse(1);
  }

  private static boolean isKey(RexNode condition, Part one, Part other) {
    return Conditions.sidesOfKey(condition, one.fieldSet(), other.fieldSet()).isPresent();
  }

  /**
   * A condition that could fail, other than a key, waits until all the rest have dropped their
   * rows.
   */
  private static Part join(Part left, Part right, List<RexNode> pending, boolean isLast) {
    ImmutableBitSet both = left.fieldSet().union(right.fieldSet());
    Predicate<RexNode> applies =
        condition ->
            isLast
                || isKey(condition, left, right)
                || (both.contains(Rels.reads(condition))
                    && Conditions.cannotFail(condition)
                    && RexUtil.isDeterministic(condition));
    List<RexNode> conditions = pending.stream().filter(applies).toList();
    pending.removeIf(applies);
    List<Integer> fields = Stream.concat(left.fields().stream(), right.fields().stream()).toList();
    RelNode joined =
        Rels.join(
            left.rows(),
            right.rows(),
            JoinRelType.INNER,
            conditions.stream()
                .map(condition -> Rels.renumber(condition, fields::indexOf))
                .toList());
    return new Part(
        joined,
        fields,
        both,
        Stream.concat(left.tableRows().stream(), right.tableRows().stream()).toList(),
        joinedSize(left, right, conditions));
  }
}
