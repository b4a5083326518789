package dev.penstock.sql.lower;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.expression.Widened;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.function.Casts;
import dev.penstock.engine.join.HashJoin;
import dev.penstock.engine.relational.DerivedColumn;
import dev.penstock.sql.optimise.Conditions;
import dev.penstock.sql.rel.Rels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Lowers joins. The side that looks smaller is built, and the other streams past it. */
final class Joins {
  private Joins() {}

  /**
   * One input of the join.
   *
   * @param rows its used fields, numbered as the join's condition numbers them
   */
  private record Side(Relation rows, List<Expression> keys) {
    Side(Relation input, int firstField) {
      this(input.shifted(firstField), new ArrayList<>());
    }

    ImmutableBitSet fields() {
      return ImmutableBitSet.of(rows.fields().keySet());
    }

    /** Its fields, and then its keys. */
    FlowPath path(FlowBuilder flow) {
      Stream<Expression> values =
          Stream.concat(rows.fields().values().stream().map(Reference::new), keys.stream());
      return Projections.derive(
          flow,
          rows.path(),
          values.map(value -> new DerivedColumn.Definition(value.toString(), value)).toList());
    }
  }

  static Relation lower(Lowering lowering, Join join) {
    Side left = new Side(lowering.input(join, 0), 0);
    Side right = new Side(lowering.input(join, 1), Rels.width(join.getLeft()));
    boolean buildLeft =
        join.getJoinType().projectsRight()
            && lowering.estimates.of(join.getLeft()) < lowering.estimates.of(join.getRight());
    Side build = buildLeft ? left : right;
    Side probe = buildLeft ? right : left;
    List<Boolean> nullsMatch = new ArrayList<>();
    List<RexNode> residual = new ArrayList<>();
    List<String> shown = new ArrayList<>();
    for (RexNode condition : Rels.conjuncts(join.getCondition())) {
      Optional<List<RexNode>> sides =
          Conditions.sidesOfKey(condition, build.fields(), probe.fields());
      // A key is computed for every row, also for those that an earlier key was there to rule out.
      if (sides.isEmpty() || (!nullsMatch.isEmpty() && Conditions.parsesText(condition))) {
        residual.add(condition);
        continue;
      }
      List<Expression> alike =
          Casts.unify(
              List.of(
                  new RexTranslator(join.getCluster(), build.rows().fields())
                      .translate(sides.get().get(0)),
                  new RexTranslator(join.getCluster(), probe.rows().fields())
                      .translate(sides.get().get(1))));
      build.keys().add(Widened.strip(alike.get(0)));
      probe.keys().add(Widened.strip(alike.get(1)));
      nullsMatch.add(condition.getKind() == SqlKind.IS_NOT_DISTINCT_FROM);
      shown.add(alike.get(0) + " = " + alike.get(1));
    }
    FlowPath built = build.path(lowering.flow);
    FlowPath probing = probe.path(lowering.flow);
    Map<Integer, Column> pair = new HashMap<>();
    place(build, 0, pair);
    place(probe, built.columns().size(), pair);
    List<Expression> tests =
        residual.stream().map(new RexTranslator(join.getCluster(), pair)::translate).toList();
    tests.forEach(test -> shown.add(test.toString()));
    List<HashJoin.Key> keys =
        IntStream.range(0, nullsMatch.size())
            .mapToObj(
                key ->
                    new HashJoin.Key(
                        build.rows().fields().size() + key,
                        probe.rows().fields().size() + key,
                        nullsMatch.get(key)))
            .toList();
    List<Integer> outputs =
        lowering.used(join).asList().stream()
            .map(field -> requireNonNull(pair.get(field)).lineageId())
            .toList();
    String detail =
        join.getJoinType().lowerName
            + (shown.isEmpty() ? "" : " on " + String.join(" AND ", shown));
    return Relation.of(
        lowering.flow.add(
            new HashJoin(kind(join.getJoinType(), buildLeft), keys, tests, outputs, detail),
            built,
            probing),
        lowering.used(join));
  }

  /** Gives a side's fields their places in a pair of rows. */
  private static void place(Side side, int firstPlace, Map<Integer, Column> pair) {
    int place = firstPlace;
    for (Map.Entry<Integer, Column> field : side.rows().fields().entrySet()) {
      pair.put(
          field.getKey(), new Column(place++, field.getValue().name(), field.getValue().type()));
    }
  }

  private static HashJoin.Kind kind(JoinRelType type, boolean buildLeft) {
    return switch (type) {
      case LEFT -> buildLeft ? HashJoin.Kind.BUILD_OUTER : HashJoin.Kind.PROBE_OUTER;
      case RIGHT -> buildLeft ? HashJoin.Kind.PROBE_OUTER : HashJoin.Kind.BUILD_OUTER;
      default -> HashJoin.Kind.valueOf(type.name());
    };
  }
}
