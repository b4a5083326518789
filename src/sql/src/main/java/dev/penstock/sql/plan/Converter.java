package dev.penstock.sql.plan;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.sql.operator.EngineFunction;
import dev.penstock.sql.optimise.Optimiser;
import dev.penstock.sql.rel.Lateral;
import dev.penstock.sql.rel.OuterValue;
import dev.penstock.sql.rel.RecursiveQuery;
import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.Shared;
import dev.penstock.sql.rel.Subquery;
import dev.penstock.sql.rel.WorkTable;
import dev.penstock.sql.types.TypeFactory;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlWithItemTableRef;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.util.Static;
import org.jspecify.annotations.Nullable;

/**
 * Turns a validated query into relational algebra, as it was written: nothing is simplified.
 * Subqueries, lateral tables and WITH queries become Penstock's own nodes.
 */
final class Converter extends SqlToRelConverter {
  private static final SqlToRelConverter.Config CONFIG =
      SqlToRelConverter.config()
          .withRemoveSortInSubQuery(false)
          .withInSubQueryThreshold(Integer.MAX_VALUE)
          .withAddJsonTypeOperatorEnabled(false)
          .withRelBuilderFactory(Optimiser.BUILDERS);

  private final Validator checked;
  private final Captures captures = new Captures();
  private final IdentityHashMap<SqlNode, SqlJoin> joinBySide = new IdentityHashMap<>();
  private final IdentityHashMap<SqlJoin, RelNode> leftSides = new IdentityHashMap<>();
  private final IdentityHashMap<SqlWithItem, RelNode> withQueries = new IdentityHashMap<>();
  private final IdentityHashMap<SqlWithItem, WorkTable> workTables = new IdentityHashMap<>();

  Converter(Validator validator, RelOptCluster cluster) {
    super(
        Converter::noViews,
        validator,
        validator.getCatalogReader().unwrap(Prepare.CatalogReader.class),
        cluster,
        Converter::convertlet,
        CONFIG);
    this.checked = validator;
  }

  private static RelRoot noViews(
      RelDataType row, String sql, List<String> schemaPath, @Nullable List<String> viewPath) {
    throw new IllegalStateException("views are planned by WorkspaceSchema");
  }

  /** Calcite would spell out IS DISTINCT FROM, and a join would no longer know it for a key. */
  private static @Nullable SqlRexConvertlet convertlet(SqlCall call) {
    if (!(call.getOperator() instanceof EngineFunction)
        && call.getKind() != SqlKind.IS_DISTINCT_FROM
        && call.getKind() != SqlKind.IS_NOT_DISTINCT_FROM) {
      return StandardConvertletTable.INSTANCE.get(call);
    }
    return (context, unused) -> {
      RelDataType type = context.getValidator().deriveType(((Blackboard) context).scope, call);
      SqlOperator operator =
          call.getOperator() instanceof EngineFunction function
              ? function.returning(type)
              : call.getOperator();
      return context
          .getRexBuilder()
          .makeCall(
              call.getParserPosition(),
              type,
              operator,
              call.getOperandList().stream().map(context::convertExpression).toList());
    };
  }

  /** The query with its own columns only: Calcite leaves on the end those that it sorted by. */
  RelNode convertWhole(SqlNode query) {
    RelNode converted = convertQueryRecursive(query, true, null).rel;
    return RelRoot.of(converted, checked.getValidatedNodeType(query), SqlKind.SELECT).project();
  }

  @Override
  protected void convertCollectionTable(Blackboard blackboard, SqlCall call) {
    List<RelNode> inputs = call.getOperandList().stream().map(this::convertWhole).toList();
    blackboard.setRoot(((ComponentFunction) call.getOperator()).toRel(inputs), true);
  }

  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard blackboard) {
    if (node instanceof SqlIdentifier name) {
      return checked.makeNullaryCall(name) == null ? column(name, blackboard) : null;
    }
    return switch (node.getKind()) {
      case SCALAR_QUERY ->
          subquery(
              Subquery.Form.SCALAR,
              ((SqlCall) node).operand(0),
              List.of(),
              SqlStdOperatorTable.EQUALS,
              blackboard);
      case EXISTS ->
          subquery(
              Subquery.Form.EXISTS,
              ((SqlCall) node).operand(0),
              List.of(),
              SqlStdOperatorTable.EQUALS,
              blackboard);
      case IN, NOT_IN, SOME, ALL ->
          ((SqlCall) node).operand(1) instanceof SqlNodeList
              ? null
              : quantified((SqlCall) node, blackboard);
      default -> null;
    };
  }

  /** Null for a column that Calcite can find. A group's own keys never come here. */
  private @Nullable RexNode column(SqlIdentifier name, Blackboard blackboard) {
    RexNode outer = captures.ifOuter(name, blackboard.scope, rexBuilder);
    // The validator looks for ungrouped columns everywhere but in subqueries.
    if (outer == null && blackboard.root != null && isGrouped(blackboard.root)) {
      throw checked.newValidationError(name, Static.RESOURCE.notGroupExpr(name.toString()));
    }
    return outer;
  }

  private boolean isGrouped(RelNode rows) {
    return !leaves.containsKey(rows)
        && (rows instanceof Aggregate
            || (rows.getInputs().size() == 1 && isGrouped(rows.getInput(0))));
  }

  private RexNode quantified(SqlCall call, Blackboard blackboard) {
    SqlKind written =
        call.getOperator() instanceof SqlQuantifyOperator quantifier
            ? quantifier.comparisonKind
            : SqlKind.EQUALS;
    SqlKind comparison = call.getKind() == SqlKind.ALL ? written.negateNullSafe() : written;
    SqlNode left = call.operand(0);
    List<SqlNode> compared =
        left.getKind() == SqlKind.ROW ? ((SqlCall) left).getOperandList() : List.of(left);
    if (compared.size() > 1 && comparison != SqlKind.EQUALS) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "several values can be compared with a subquery only by IN and NOT IN.", "Use EXISTS.");
    }
    RexNode some =
        subquery(
            Subquery.Form.SOME,
            call.operand(1),
            compared,
            RelOptUtil.op(comparison, SqlStdOperatorTable.EQUALS),
            blackboard);
    return call.getKind() == SqlKind.ALL || call.getKind() == SqlKind.NOT_IN
        ? rexBuilder.makeCall(SqlStdOperatorTable.NOT, some)
        : some;
  }

  private RexNode subquery(
      Subquery.Form form,
      SqlNode query,
      List<SqlNode> compared,
      SqlOperator comparison,
      Blackboard outer) {
    List<RexNode> operands =
        new ArrayList<>(compared.stream().map(outer::convertExpression).toList());
    Lateral converted = captures.within(outer, () -> convertWhole(query));
    operands.addAll(converted.captured());
    RelDataType type =
        form == Subquery.Form.SCALAR
            ? typeFactory.createTypeWithNullability(Rels.field(converted, 0).getType(), true)
            : TypeFactory.toCalcite(Type.BOOLEAN);
    return rexBuilder.makeCall(
        type, new Subquery(form, converted.query(), comparison, type), operands);
  }

  @Override
  protected void convertFrom(Blackboard blackboard, @Nullable SqlNode from) {
    SqlJoin parent = from == null ? null : joinBySide.remove(from);
    if (parent != null && from == parent.getRight() && checked.isLateral(parent)) {
      Blackboard left = createBlackboard(checked.getJoinScope(parent), null, false);
      left.setRoot(requireNonNull(leftSides.get(parent)), false);
      blackboard.setRoot(captures.within(left, () -> convertTable(blackboard, from)), true);
    } else {
      RelNode table = convertTable(blackboard, from);
      if (parent != null) {
        leftSides.put(parent, table);
      }
    }
  }

  private RelNode convertTable(Blackboard blackboard, @Nullable SqlNode from) {
    if (from instanceof SqlJoin join) {
      join(blackboard, join);
    } else if (from instanceof SqlWithItemTableRef self) {
      blackboard.setRoot(
          workTables.computeIfAbsent(
              self.getWithItem(),
              item -> new WorkTable(cluster, nullable(checked.getValidatedNodeType(item)))),
          true);
    } else if (from instanceof SqlWithItem item) {
      blackboard.setRoot(withQuery(item), true);
    } else {
      super.convertFrom(blackboard, from);
    }
    return requireNonNull(blackboard.root);
  }

  private static RelDataType nullable(RelDataType row) {
    return TypeFactory.rowOf(
        TypeFactory.columnsOf(row).stream()
            .map(
                column ->
                    new Column(Column.UNUSED, column.name(), column.type().withNullable(true)))
            .toList());
  }

  /** Calcite validates semi and anti joins but cannot convert them, so it is shown an inner one. */
  private void join(Blackboard blackboard, SqlJoin join) {
    JoinType written = join.getJoinType();
    boolean leftOnly = written == JoinType.LEFT_SEMI_JOIN || written == JoinType.LEFT_ANTI_JOIN;
    joinBySide.put(join.getLeft(), join);
    joinBySide.put(join.getRight(), join);
    setType(join, leftOnly ? JoinType.INNER : written);
    super.convertFrom(blackboard, join);
    setType(join, written);
    if (leftOnly
        && blackboard.root instanceof Join inner
        && inner.getRight() instanceof Lateral right) {
      // A new node is not among Calcite's leaves, so later joins do not count its columns.
      RelNode hidden = new Lateral(right.query(), right.captured());
      blackboard.setRoot(
          Rels.join(
              inner.getLeft(),
              hidden,
              written == JoinType.LEFT_SEMI_JOIN ? JoinRelType.SEMI : JoinRelType.ANTI,
              List.of(inner.getCondition())),
          false);
    }
  }

  private static void setType(SqlJoin join, JoinType type) {
    join.setOperand(2, type.symbol(join.getJoinTypeNode().getParserPosition()));
  }

  /**
   * One that reads the query around it is converted for each use, as each may capture differently.
   */
  private RelNode withQuery(SqlWithItem item) {
    RelNode known = withQueries.get(item);
    if (known != null) {
      return known;
    }
    RelNode query =
        item.recursive.booleanValue() && item.query.getKind() == SqlKind.UNION
            ? recursive(item)
            : convertWhole(item.query);
    if (OuterValue.isIn(query)) {
      return query;
    }
    return withQueries.computeIfAbsent(item, unused -> new Shared(query));
  }

  private RelNode recursive(SqlWithItem item) {
    SqlCall union = (SqlCall) item.query;
    RelNode seed = convertWhole(union.operand(0));
    RelNode step = convertWhole(union.operand(1));
    boolean all = ((SqlSetOperator) union.getOperator()).isAll();
    WorkTable workTable = workTables.remove(item);
    if (workTable == null) {
      return LogicalUnion.create(List.of(seed, step), all);
    }
    List<Column> widened = TypeFactory.columnsOf(workTable.getRowType());
    for (Column first : TypeFactory.columnsOf(checked.typeAsWritten(union.operand(0)))) {
      requireNoRounding(item, first.type(), widened.get(first.lineageId()));
    }
    return new RecursiveQuery(item.name.getSimple(), workTable, seed, step, !all);
  }

  /** Calcite's builder would move parts of the condition into the sides, past what guards them. */
  @Override
  protected RelNode createJoin(
      Blackboard blackboard, RelNode left, RelNode right, RexNode condition, JoinRelType type) {
    return Rels.join(left, right, type, List.of(condition));
  }

  @Override
  public RelRoot convertWith(SqlWith with, boolean top) {
    return convertQueryRecursive(with.body, top, null);
  }

  /** The step is typed by the seed as written, so further digits would be lost in each round. */
  private static void requireNoRounding(SqlWithItem item, Type first, Column later) {
    boolean exact = first.isInteger() || first.kind() == Type.Kind.DECIMAL;
    if (exact && (later.type().isFloating() || later.type().scale() > first.scale())) {
      throw ErrorCode.WRONG_TYPE.error(
          "column "
              + later.name()
              + " of "
              + item.name
              + " starts as "
              + first
              + " and becomes "
              + later.type()
              + ".",
          "CAST it to the same type on both sides of the UNION.");
    }
  }
}
