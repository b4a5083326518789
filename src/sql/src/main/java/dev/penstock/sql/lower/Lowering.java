package dev.penstock.sql.lower;

import dev.penstock.api.Column;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.relational.Limit;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.optimise.RowEstimates;
import dev.penstock.sql.rel.Handover;
import dev.penstock.sql.rel.RecursiveQuery;
import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.Shared;
import dev.penstock.sql.rel.SourceScan;
import dev.penstock.sql.rel.TransformCall;
import dev.penstock.sql.rel.WorkTable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Adds a query's nodes to a flow, from the sources up. Every row goes through the engine. */
public final class Lowering {
  final FlowBuilder flow;
  final RowEstimates estimates = new RowEstimates();
  private final FieldUse use;
  private final boolean pushdown;
  private final Function<RelNode, @Nullable Relation> supplied;
  private final IdentityHashMap<RelNode, Relation> sharedDone = new IdentityHashMap<>();

  private final IdentityHashMap<RelNode, Long> limits = new IdentityHashMap<>();

  private Lowering(
      FieldUse use,
      FlowBuilder flow,
      boolean pushdown,
      Function<RelNode, @Nullable Relation> supplied) {
    this.flow = flow;
    this.use = use;
    this.pushdown = pushdown;
    this.supplied = supplied;
  }

  /** Returns the path of the result, whose columns have these names and types. */
  public static FlowPath lower(
      RelNode root, List<Column> columns, FlowBuilder flow, boolean pushdown) {
    return Projections.conform(
        flow,
        new Lowering(new FieldUse(root), flow, pushdown, node -> null).lower(root).path(),
        columns);
  }

  /**
   * Lowers parts of the same query into another flow, where some nodes' rows come from elsewhere.
   */
  Lowering into(FlowBuilder otherFlow, Function<RelNode, @Nullable Relation> suppliedThere) {
    return new Lowering(use, otherFlow, pushdown, suppliedThere);
  }

  /** The fields of a node that the statement uses. */
  ImmutableBitSet used(RelNode node) {
    return use.of(node);
  }

  /** One input of a node, with just the fields that the node needs of it. */
  Relation input(RelNode node, int input) {
    return lower(node.getInput(input)).keeping(FieldUse.ofInput(node, input, used(node)));
  }

  /**
   * A node's only input, of which just the first rows are used. A source right below is told so.
   */
  Relation firstRowsOfInput(RelNode node, long rows) {
    RelNode below = node.getInput(0);
    while (below instanceof Project project && !project.containsOver()) {
      below = project.getInput();
    }
    RelNode source = below instanceof Filter filter ? filter.getInput() : below;
    // Only for now: another part of the query may read the same node whole.
    limits.put(source, rows);
    Relation input = input(node, 0);
    limits.remove(source);
    return input;
  }

  OptionalLong limitOf(SourceScan scan) {
    Long rows = limits.get(scan);
    return (pushdown && rows != null && !scan.readsAll())
        ? OptionalLong.of(rows)
        : OptionalLong.empty();
  }

  Relation lower(RelNode node) {
    Relation ready = sharedDone.containsKey(node) ? sharedDone.get(node) : supplied.apply(node);
    if (ready != null) {
      return ready;
    }
    if (node instanceof Shared) {
      Relation once = input(node, 0);
      sharedDone.put(node, once);
      return once;
    }
    if (node instanceof Handover given) {
      return Relation.of(given.rows(), ImmutableBitSet.range(given.rows().columns().size()))
          .keeping(used(node));
    }
    if (node instanceof Join join) {
      return Joins.lower(this, join);
    }
    if (node instanceof RecursiveQuery query) {
      return Recursions.lower(this, query);
    }
    if (node instanceof SourceScan scan) {
      return Scans.lower(this, scan, List.of());
    }
    if (node instanceof Filter filter) {
      List<RexNode> conditions = Rels.conjuncts(filter.getCondition());
      return pushdown && filter.getInput() instanceof SourceScan scan
          ? Scans.lower(this, scan, conditions)
          : filter(input(node, 0), conditions, node);
    }
    if (node instanceof Project project) {
      return Projections.lower(this, project);
    }
    if (node instanceof Aggregate aggregate) {
      return Aggregates.lower(this, aggregate);
    }
    if (node instanceof Sort sort) {
      return Sorts.lower(this, sort);
    }
    if (node instanceof SetOp operation) {
      return SetOperations.lower(this, operation);
    }
    if (node instanceof Values values) {
      return Scans.constants(this, values, List.copyOf(values.getTuples()));
    }
    if (node instanceof TransformCall call) {
      return transform(call);
    }
    throw node instanceof WorkTable
        ? SqlErrors.INVALID_SQL.error(
            "a recursive query reads itself where it has no rows yet.",
            "Write it as a first query, UNION or UNION ALL, and then the query that reads it.")
        : new IllegalStateException("cannot lower " + node.getRelTypeName());
  }

  Relation filter(Relation input, List<RexNode> conditions, RelNode node) {
    RexTranslator translator = new RexTranslator(node.getCluster(), input.fields());
    List<Expression> tests =
        conditions.stream()
            .map(translator::translate)
            .filter(
                test ->
                    !(test instanceof Constant constant && Boolean.TRUE.equals(constant.value())))
            .toList();
    if (tests.stream().anyMatch(Constant.class::isInstance)) {
      // No row can pass, so the source is not even opened.
      return Relation.of(flow.add(new Limit(0, 0), input.path()), input.fields().keySet());
    }
    return tests.isEmpty()
        ? input
        : input.after(flow.add(new dev.penstock.engine.relational.Filter(tests), input.path()));
  }

  private Relation transform(TransformCall call) {
    List<FlowPath> inputs = new ArrayList<>();
    List<Integer> fields = new ArrayList<>();
    for (int position = 0; position < call.getInputs().size(); position++) {
      Relation input = input(call, position);
      List<String> names = call.shape(position).names();
      inputs.add(
          input
              .path()
              .with(
                  input.fields().keySet().stream()
                      .map(field -> input.column(field).named(names.get(field)))
                      .toList()));
      fields.addAll(input.fields().headMap(position == 0 ? call.passedFields() : 0).keySet());
    }
    fields.addAll(
        ImmutableBitSet.range(call.passedFields(), call.getRowType().getFieldCount()).asList());
    return Relation.of(flow.add(call.transform(), inputs), fields);
  }
}
