package dev.penstock.sql.plan;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.parser.Dialect;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.listing.InformationSchema;
import dev.penstock.sql.operator.CallRewrites;
import dev.penstock.sql.operator.OperatorTable;
import dev.penstock.sql.operator.Typing;
import dev.penstock.sql.types.Literals;
import dev.penstock.sql.types.TypeFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.runtime.Resources;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.AggregatingSelectScope;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorException;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, with Penstock's functions put in place before it looks at them. */
final class Validator extends SqlValidatorImpl implements Typing {
  private static final SqlValidator.Config CONFIG =
      SqlValidator.Config.DEFAULT
          .withIdentifierExpansion(true)
          .withTypeCoercionFactory(Coercion::new)
          .withConformance(Dialect.INSTANCE)
          .withDefaultNullCollation(NullCollation.LOW);

  private static final Pattern CLOCK_NAME = Pattern.compile("current_.*|localtime.*");

  private final Planner planner;
  private final CatalogSchemas schema;
  private final CallRewrites rewrites;
  private final Set<SqlJoin> lateralJoins = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<SqlNode, RelDataType> typesAsWritten = new IdentityHashMap<>();
  private final Set<String> withNames = new HashSet<>();
  private final IdentityHashMap<SqlNode, Constant> constants = new IdentityHashMap<>();

  Validator(Planner planner, CatalogSchemas schema) {
    super(OperatorTable.INSTANCE, schema.reader(), TypeFactory.INSTANCE, CONFIG);
    this.planner = planner;
    this.schema = schema;
    this.rewrites = new CallRewrites(planner.context());
  }

  @Override
  @SuppressWarnings("NullAway") // Null in, null out: Calcite says so with an annotation of its own.
  protected SqlNode performUnconditionalRewrites(@Nullable SqlNode node, boolean underFrom) {
    if (!(node instanceof SqlCall call)) {
      return super.performUnconditionalRewrites(node, underFrom);
    }
    if (call.getKind() == SqlKind.COLLECTION_TABLE) {
      call.setOperand(0, ComponentFunction.resolve(call.operand(0), planner, schema.columnsSeen()));
    } else if (call instanceof SqlJoin join && canReadLeft(join)) {
      lateralJoins.add(join);
    } else if (call instanceof SqlWithItem item) {
      withNames.add(Names.key(item.name.getSimple()));
    } else if (call.getKind() == SqlKind.AS) {
      call.getOperandList().stream()
          .skip(1)
          .filter(alias -> !alias.toString().startsWith("$"))
          .forEach(alias -> schema.columnsSeen().add(alias.toString()));
    }
    SqlNode rewritten =
        call instanceof SqlOrderBy orderBy
            ? keepingTop(orderBy)
            : at(call, () -> rewrites.rewrite(call));
    return super.performUnconditionalRewrites(rewritten, underFrom);
  }

  private static boolean canReadLeft(SqlJoin join) {
    return SqlUtil.stripAs(join.getRight()).getKind() == SqlKind.LATERAL
        || join.getJoinType() == JoinType.LEFT_SEMI_JOIN
        || join.getJoinType() == JoinType.LEFT_ANTI_JOIN;
  }

  /** Whether the join's right side is to be converted as a {@link Lateral}. */
  boolean isLateral(SqlJoin join) {
    return lateralJoins.contains(join);
  }

  /** TOP applies after the ORDER BY that follows it, which Calcite would let overwrite it. */
  private static SqlNode keepingTop(SqlOrderBy orderBy) {
    SqlNode query = orderBy.query instanceof SqlWith with ? with.body : orderBy.query;
    if (!(query instanceof SqlSelect select) || select.getFetch() == null) {
      return orderBy;
    }
    if (orderBy.fetch != null || orderBy.offset != null) {
      throw SqlErrors.INVALID_SQL.error(
          "a query has TOP as well as LIMIT, OFFSET or FETCH.", "Keep one of them.");
    }
    return new SqlOrderBy(
        orderBy.getParserPosition(), orderBy.query, orderBy.orderList, null, select.getFetch());
  }

  /** Only the clock's names are functions without brackets: a column may be called user or pi. */
  @Override
  public @Nullable SqlCall makeNullaryCall(SqlIdentifier name) {
    boolean standard =
        name.isSimple()
            && !name.isComponentQuoted(0)
            && CLOCK_NAME.matcher(Names.key(name.getSimple())).matches();
    return standard
        ? rewrites.clock(name.getSimple(), name.getParserPosition()).orElse(null)
        : null;
  }

  @Override
  public void validateLiteral(SqlLiteral literal) {
    if (literal instanceof SqlNumericLiteral) {
      at(literal, () -> Literals.of(literal));
    } else {
      super.validateLiteral(literal);
    }
  }

  @Override
  public Expression standIn(SqlValidatorScope scope, SqlNode operand) {
    RelDataType type = deriveType(scope, operand);
    if (operand instanceof SqlLiteral literal) {
      return at(literal, () -> Literals.of(literal));
    }
    if (type.getSqlTypeName() == SqlTypeName.NULL || type.getSqlTypeName() == SqlTypeName.UNKNOWN) {
      return new Constant(Type.VARCHAR, null);
    }
    Constant known = constants.get(operand);
    return known != null
        ? known
        : new Reference(
            new Column(Column.UNUSED, "", at(operand, () -> TypeFactory.toEngine(type))));
  }

  @Override
  public <T> T at(SqlNode node, Supplier<T> work) {
    return planner.at(node, work);
  }

  @Override
  public void remember(SqlNode call, Constant value) {
    constants.put(call, value);
  }

  /** Calcite would blame the first part of a longer name, whichever is missing. */
  @Override
  public CalciteContextException newValidationError(
      SqlNode node, Resources.ExInst<SqlValidatorException> error) {
    if (!(node instanceof SqlIdentifier written)
        || !error.str().startsWith("Object '")
        || withNames.contains(Names.key(written.toString()))) {
      return super.newValidationError(node, error);
    }
    SqlIdentifier name = planner.at(written, () -> new FullNames(planner.context()).of(written));
    if (AttachedName.isMeant(name)) {
      throw planner.at(
          name,
          () -> planner.located(name, AttachedName.of(name, planner.context()).noSuchTable()));
    }
    if (name.names.size() > 1
        && name.names.get(name.names.size() - 2).equalsIgnoreCase(StatementContext.INFORMATION)) {
      throw planner.located(
          name,
          SqlErrors.UNKNOWN_TABLE.error(
              "no such table: " + name + ".",
              Names.suggestion(Util.last(name.names), new TreeSet<>(InformationSchema.names()))));
    }
    if (name.names.size() == 3) {
      throw planner.located(name, planner.context().noSuchTable(name.names.get(2)));
    }
    return super.newValidationError(node, error);
  }

  /** Words one of Calcite's errors as ours. */
  PenstockException explain(CalciteException error) {
    PenstockException problem =
        ValidationErrors.explain(error, planner.context(), schema.columnsSeen(), withNames);
    return error instanceof CalciteContextException at
        ? problem.at(planner.source().place(at.getPosLine(), at.getPosColumn()))
        : problem;
  }

  @Override
  protected void validateSelect(SqlSelect select, RelDataType targetRowType) {
    CommonColumns.spellOut(select, this, planner);
    super.validateSelect(select, targetRowType);
    typesAsWritten.putIfAbsent(select, requireNonNull(getNamespace(select)).getRowType());
  }

  /**
   * The standard gives such an aggregate to the query whose columns it reads, and Calcite does not.
   */
  @Override
  public void validateAggregateParams(
      SqlCall call,
      @Nullable SqlNode filter,
      @Nullable SqlNodeList distinct,
      @Nullable SqlNodeList order,
      SqlValidatorScope scope) {
    super.validateAggregateParams(call, filter, distinct, order, scope);
    List<SqlNode> values = call.getOperandList().stream().flatMap(Validator::leaves).toList();
    if (!values.isEmpty()
        && scope instanceof AggregatingSelectScope grouped
        && values.stream()
            .allMatch(
                value ->
                    value instanceof SqlIdentifier name
                        && !name.isStar()
                        && makeNullaryCall(name) == null
                        && Captures.isOuter(name, grouped.getParent()))) {
      throw planner.located(
          call,
          ErrorCode.NOT_SUPPORTED.error(
              "an aggregate in a subquery reads only columns of the query around it.",
              "Compute it in that query, and give its result to the subquery."));
    }
  }

  /** The columns and the subqueries in an expression. */
  private static Stream<SqlNode> leaves(@Nullable SqlNode node) {
    if (node instanceof SqlNodeList list) {
      return list.stream().flatMap(Validator::leaves);
    }
    if (node instanceof SqlCall call && !node.isA(SqlKind.QUERY)) {
      return call.getOperandList().stream().flatMap(Validator::leaves);
    }
    return (node instanceof SqlCall || node instanceof SqlIdentifier)
        ? Stream.of(node)
        : Stream.empty();
  }

  /** A query's type before a UNION widened it. */
  RelDataType typeAsWritten(SqlNode query) {
    return typesAsWritten.getOrDefault(query, getValidatedNodeType(query));
  }

  /** By their places in the statement. Those that are outside this query are given as text. */
  List<Type> parameterTypes(SqlNode valid) {
    List<Type> types = new ArrayList<>();
    valid.accept(
        new SqlShuttle() {
          @Override
          public SqlNode visit(SqlDynamicParam parameter) {
            while (types.size() <= parameter.getIndex()) {
              types.add(Type.VARCHAR);
            }
            types.set(parameter.getIndex(), TypeFactory.toEngine(getValidatedNodeType(parameter)));
            return parameter;
          }
        });
    return types;
  }
}
