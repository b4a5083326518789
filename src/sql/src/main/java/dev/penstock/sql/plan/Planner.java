package dev.penstock.sql.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.ValueText;
import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.function.Casts;
import dev.penstock.engine.run.FlowRun;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Script;
import dev.penstock.parser.Selects;
import dev.penstock.parser.SourceText;
import dev.penstock.parser.Statement;
import dev.penstock.sql.Naming;
import dev.penstock.sql.Rehearser;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.lower.Lowering;
import dev.penstock.sql.lower.RexTranslator;
import dev.penstock.sql.operator.CallRewrites;
import dev.penstock.sql.optimise.Optimiser;
import dev.penstock.sql.rel.Handover;
import dev.penstock.sql.rel.Subquery;
import dev.penstock.sql.rel.Trees;
import dev.penstock.sql.types.Literals;
import dev.penstock.sql.types.TypeFactory;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Maker;
import dev.penstock.store.StoredTable;
import dev.penstock.store.Target;
import dev.penstock.store.View;
import dev.penstock.store.attached.AttachedTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** Plans the queries and expressions of one text: a statement, or a view that it uses. */
public final class Planner {
  /** Holds the one table that a statement supplies to its own query, whatever that calls it. */
  public static final String CHANGING_SCHEMA = "$changing";

  private static final MetadataHandlerProvider METADATA =
      new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE);

  private final StatementContext context;
  private final SourceText source;
  private final @Nullable Path folder;
  private final List<String> enclosingViews;
  private final Supplier<RelOptCluster> cluster;

  public Planner(StatementContext context, SourceText source) {
    this(context, source, null, List.of(), Suppliers.memoize(Planner::newCluster));
  }

  private Planner(
      StatementContext context,
      SourceText source,
      @Nullable Path folder,
      List<String> enclosingViews,
      Supplier<RelOptCluster> cluster) {
    this.context = context;
    this.source = source;
    this.folder = folder;
    this.enclosingViews = enclosingViews;
    this.cluster = cluster;
  }

  /**
   * Does the part of the first plan that is the same for every statement, and slow in a new JVM.
   */
  public static void prime() {
    newCluster().getMetadataQuery();
  }

  private static RelOptCluster newCluster() {
    HepPlanner planner = new HepPlanner(HepProgram.builder().build());
    // Constants are computed by the engine's kernels, later. Calcite's would give other answers.
    planner.setExecutor((builder, constants, reduced) -> reduced.addAll(constants));
    RelOptCluster cluster = RelOptCluster.create(planner, new RexBuilder(TypeFactory.INSTANCE));
    // The default provider compiles Java, which costs a fifth of a second at start-up.
    cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(METADATA));
    return cluster;
  }

  public StatementContext context() {
    return context;
  }

  /** A planner of the same text for other work. */
  public Planner within(StatementContext other) {
    return new Planner(other, source);
  }

  public String placeOfLine(int line) {
    return source.place(line, 1).replaceFirst(", column 1$", "");
  }

  SourceText source() {
    return source;
  }

  RelOptCluster cluster() {
    return cluster.get();
  }

  /** Where relative paths start, if not at the current folder. */
  Optional<Path> folder() {
    return Optional.ofNullable(folder);
  }

  /** Runs the work, and puts the node's place in front of any error that has none yet. */
  public <T> T at(SqlNode node, Supplier<T> work) {
    try {
      return work.get();
    } catch (PenstockException e) {
      throw located(node, e);
    }
  }

  /** The error, with the node's place in front unless it has a place already. */
  public PenstockException located(SqlNode node, PenstockException error) {
    return source.hasPlace(error) ? error : error.at(source.place(node.getParserPosition()));
  }

  public Query plan(SqlNode query) {
    return plan(query, null);
  }

  /** Plans the query behind a change, which may name its target in {@link #CHANGING_SCHEMA}. */
  public Query planChange(SqlNode query, Target target, Map<SqlNode, SqlIdentifier> standIns) {
    new Qualifiers(this, standIns).respell(query, List.of());
    return plan(
        query,
        () ->
            target instanceof AttachedTable attached
                ? Sources.ofTable(this, attached, true)
                : Sources.ofTable(this, (StoredTable) target, true));
  }

  /** Plans a query that finds these rows, which are already in the flow, in that schema. */
  public Query planOver(SqlNode query, FlowPath rows) {
    return plan(query, () -> new Query(new Handover(cluster(), rows), rows.columns(), List.of()));
  }

  private Query plan(SqlNode query, @Nullable Supplier<Query> supplied) {
    Labels labels = new Labels(query, source);
    Validator validator = new Validator(this, new CatalogSchemas(this, supplied));
    new Qualifiers(this, Map.of()).respell(query, List.of());
    try {
      SqlNode valid = validator.validate(query);
      RelNode algebra = new Converter(validator, cluster()).convertWhole(valid);
      List<Column> columns =
          labels.apply(TypeFactory.columnsOf(validator.getValidatedNodeType(valid)));
      return new Query(algebra, columns, validator.parameterTypes(valid));
    } catch (CalciteException e) {
      throw validator.explain(e);
    }
  }

  /** Plans a view's query, with its own text and folder, and its maker's rights. */
  public Query plan(View view) {
    try {
      return context
          .secrecy()
          .borrow("view " + view.name(), view.maker(), true, () -> planText(view));
    } catch (PenstockException e) {
      throw view.maker() == null || !context.permissions().isOwner()
          ? e
          : e.code()
              .error(
                  e.problem(),
                  ("A server's user made "
                          + view.name()
                          + ", and it has only their rights. "
                          + e.wayOut())
                      .strip(),
                  e);
    }
  }

  /** A planner of the same text, with the rights of this maker. */
  Planner as(@Nullable Maker maker) {
    return new Planner(
        context.with(context.permissions().of(maker)), source, folder, enclosingViews, cluster);
  }

  private Query planText(View view) {
    if (enclosingViews.contains(Names.key(view.name()))) {
      throw SqlErrors.INVALID_SQL.error(
          "the view " + view.name() + " is defined in terms of itself.",
          "Give the new view another name.");
    }
    ParsedStatement text = Script.parse("view " + view.name(), view.sql()).get(0);
    List<String> enclosing =
        Stream.concat(enclosingViews.stream(), Stream.of(Names.key(view.name()))).toList();
    Query query =
        new Planner(
                context.with(Naming.of(view)),
                text.source(),
                Path.of(view.folder()),
                enclosing,
                cluster)
            .as(view.maker())
            .plan(((Statement.Query) text.syntax()).query());
    List<Column> columns = new ArrayList<>(query.columns());
    for (int position = 0; position < Math.min(columns.size(), view.aliases().size()); position++) {
      columns.set(position, columns.get(position).named(view.aliases().get(position)));
    }
    return new Query(query.algebra(), columns, query.parameters());
  }

  /**
   * A stored column's default, computed for each row if it can vary. It may call a function that
   * this user may not, since whoever declared it passed {@link #declaredDefault}.
   */
  public Expression defaultOf(ColumnDefinition column) {
    try {
      return declaredDefault(column);
    } catch (PenstockException e) {
      if (!e.code().equals(SqlErrors.NOT_ALLOWED)) {
        throw e;
      }
      return context
          .secrecy()
          .borrow(
              "the default of " + column.name(),
              null,
              true,
              () -> as(null).declaredDefault(column));
    }
  }

  /** A default that this user gives. */
  public Expression declaredDefault(ColumnDefinition column) {
    if (column.defaultSql() == null) {
      return new Constant(column.type().withNullable(true), null);
    }
    ParsedStatement text =
        Script.parse("the default of " + column.name(), "SELECT " + column.defaultSql()).get(0);
    if (text.usesVariables()) {
      throw SqlErrors.UNBOUND_PARAMETER.error(
          "a default cannot have variables.", "Write the value in.");
    }
    SqlNode value = ((SqlSelect) ((Statement.Query) text.syntax()).query()).getSelectList().get(0);
    return new Planner(context, text.source(), folder, enclosingViews, cluster)
        .expression(value)
        .orElseThrow(
            () ->
                ErrorCode.NOT_SUPPORTED.error(
                    "the default of " + column.name() + " has a subquery.",
                    "Give a constant expression."));
  }

  /** The value of an expression that stands outside any query. A subquery in it is run now. */
  public Constant constant(SqlNode value) {
    Optional<Constant> plain = at(value, () -> plainConstant(value));
    if (plain.isPresent()) {
      return plain.get();
    }
    Query query = plan(Selects.of(List.of(value), null, null));
    if (!query.parameters().isEmpty()) {
      throw SqlErrors.UNBOUND_PARAMETER.error("a parameter has no value.", "");
    }
    return at(
        value,
        () ->
            withoutInput(query)
                .map(Constant::evaluate)
                .orElseGet(() -> context.secrecy().screening(() -> run(query))));
  }

  /** The same as text, for something that cannot be NULL. */
  public String text(SqlNode value, String meaning) {
    Object constant = constant(value).value();
    if (constant == null) {
      throw located(value, ErrorCode.BAD_ARGUMENT.error(meaning + " is NULL.", "Give it a value."));
    }
    return ValueText.of(constant);
  }

  private Optional<Expression> expression(SqlNode value) {
    return plainConstant(value)
        .map(Expression.class::cast)
        .or(() -> withoutInput(plan(Selects.of(List.of(value), null, null))));
  }

  /** Literals and bound parameters need no planning, which keeps a one-row INSERT quick. */
  private static Optional<Constant> plainConstant(SqlNode value) {
    if (value instanceof SqlLiteral literal) {
      return Optional.of(Literals.of(literal));
    }
    if (value instanceof SqlDynamicParam) {
      throw SqlErrors.UNBOUND_PARAMETER.error("a parameter has no value.", "");
    }
    return value.getKind() == SqlKind.CAST
            && ((SqlCall) value).operandCount() == 2
            && ((SqlCall) value).operand(1) instanceof SqlDataTypeSpec type
        ? plainConstant(((SqlCall) value).operand(0))
            .map(operand -> Constant.evaluate(Casts.to(CallRewrites.typeOf(type), operand)))
        : Optional.empty();
  }

  private Optional<Expression> withoutInput(Query query) {
    return query.algebra() instanceof Project project
            && project.getProjects().stream().noneMatch(Subquery::isIn)
            && !project.containsOver()
            && project.getInput() instanceof Values
            && RelOptUtil.InputFinder.bits(project.getProjects(), null).isEmpty()
        ? Optional.of(translated(query, project.getProjects().get(0)))
        : Optional.empty();
  }

  private Expression translated(Query query, RexNode value) {
    Expression expression =
        new RexTranslator(query.algebra().getCluster(), Map.of()).translate(value);
    // A Java function may do anything, so a check calls none.
    return context
        .rehearser()
        .filter(
            rehearser ->
                Trees.anyCall(
                    value,
                    operator -> context.javaFunction(Names.key(operator.getName())).isPresent()))
        .<Expression>map(rehearser -> rehearser.standIn(expression.type()))
        .orElse(expression);
  }

  /** Validates a query's flow without running it, and gives its columns. */
  public List<Column> validate(Query query) {
    FlowBuilder flow = new FlowBuilder();
    FlowPath rows = lower(query, flow);
    flow.add(new ResultStream.Result((batch, task) -> {}), rows);
    FlowRun.validate(flow.build());
    return rows.columns();
  }

  private Constant run(Query query) {
    Optional<Rehearser> rehearser = context.rehearser();
    if (rehearser.isPresent()) {
      return rehearser.get().standIn(validate(query).get(0).type());
    }
    FlowBuilder flow = new FlowBuilder();
    FlowPath path = lower(query, flow);
    try (ResultStream rows = new ResultStream(flow, path, context.engine(), context.activity())) {
      Column column = path.columns().get(0);
      Constant value =
          new Constant(column.type(), requireNonNull(rows.next()).vector(column).get(0));
      rows.drain();
      return value;
    }
  }

  /** Optimises a query and adds it to a flow. */
  public FlowPath lower(Query query, FlowBuilder flow) {
    RelNode optimised = Optimiser.optimise(query.algebra(), context.pushdown());
    return Lowering.lower(optimised, query.columns(), flow, context.pushdown());
  }
}
