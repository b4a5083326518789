package dev.penstock.sql.operator;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.plugin.JavaFunction;
import dev.penstock.sql.MissingAdapters;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.store.Home;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Replaces the calls that the grammar makes with the engine's functions, before validation. */
public final class CallRewrites {
  private static final int MOST_CUBE_COLUMNS = 12;
  private static final Set<String> NOW =
      Set.of(
          "current_timestamp",
          "localtimestamp",
          "now",
          "getdate",
          "getutcdate",
          "sysdatetime",
          "sysutcdatetime");

  private static final String DATABASE = "current_database";
  private static final String SCHEMA = "current_schema";
  private static final List<String> OTHER_CONSTANTS = List.of("today", DATABASE, SCHEMA);

  private final LocalDateTime now;

  private final StatementContext context;

  public CallRewrites(StatementContext context) {
    this.context = context;
    this.now = context.now();
  }

  /** Whether SQL already gives this name a meaning as a function. */
  public static boolean isBuiltIn(String name) {
    return NOW.contains(name)
        || OTHER_CONSTANTS.contains(name)
        || OperatorTable.function(name).isPresent();
  }

  /** The names of the built-in functions, with those that are rewritten to others. */
  public static List<String> builtInNames() {
    return Stream.of(
            NOW, OTHER_CONSTANTS, AggregateRewrites.SHORTHANDS, OperatorTable.functionNames())
        .flatMap(Collection::stream)
        .distinct()
        .toList();
  }

  /** The statement's time, if this is one of the names for it. */
  public Optional<SqlCall> clock(String name, SqlParserPos position) {
    String key = Names.key(name);
    if (key.equals("current_date") || key.equals("today")) {
      return Optional.of(constant(Type.DATE, now.toLocalDate(), position));
    }
    if (key.equals("current_time") || key.equals("localtime")) {
      return Optional.of(constant(Type.TIME, now.toLocalTime(), position));
    }
    return NOW.contains(key)
        ? Optional.of(constant(Type.TIMESTAMP, now, position))
        : Optional.empty();
  }

  private Optional<SqlCall> home(String name, SqlParserPos position) {
    Home home = context.naming().home();
    return Optional.ofNullable(Map.of(DATABASE, home.catalog(), SCHEMA, home.schema()).get(name))
        .map(value -> constant(Type.VARCHAR, value, position));
  }

  static SqlCall constant(Type type, Object value, SqlParserPos position) {
    return EngineFunction.cast(type, false)
        .createCall(position, SqlLiteral.createCharString(ValueText.of(value), position));
  }

  /** Rewrites one call, whose operands are rewritten after it. */
  public SqlNode rewrite(SqlCall call) {
    SqlParserPos position = call.getParserPosition();
    List<SqlNode> operands = call.getOperandList();
    if (call.getOperator() instanceof SqlUnresolvedFunction) {
      return named(call);
    }
    if (isOneOf(call, "JSON_VALUE") && operands.size() == 2) {
      return EngineFunction.jsonValue().createCall(position, operands);
    }
    return switch (call.getKind()) {
      case PLUS, MINUS, TIMES, DIVIDE, MOD, PLUS_PREFIX, MINUS_PREFIX, POSITION ->
          function(call.getOperator().getName(), position, operands);
      case CAST, SAFE_CAST -> cast(call);
      case EXTRACT ->
          function("date_part", position, List.of(unit(operands.get(0)), operands.get(1)));
      case FLOOR, CEIL ->
          operands.size() == 1
              ? function(call.getOperator().getName(), position, operands)
              : function(
                  call.getKind() == SqlKind.FLOOR ? "date_trunc" : "date_ceil",
                  position,
                  List.of(unit(operands.get(1)), operands.get(0)));
      case CUBE -> {
        if (operands.size() > MOST_CUBE_COLUMNS) {
          throw EngineErrors.TOO_COMPLEX.error(
              "a CUBE has more than " + MOST_CUBE_COLUMNS + " columns.",
              "List the GROUPING SETS that are needed.");
        }
        yield call;
      }
      case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
          RowComparisons.spellOut(call);
      case TRIM -> trim(call);
      case LIKE -> {
        SqlLikeOperator like = (SqlLikeOperator) call.getOperator();
        yield negatedIf(
            like.isNegated(),
            function(like.isCaseSensitive() ? "like" : "ilike", position, operands));
      }
      case SIMILAR ->
          negatedIf(
              ((SqlLikeOperator) call.getOperator()).isNegated(),
              function("similar", position, operands));
      case IN, NOT_IN -> inList(call);
      case OVER, WITHIN_GROUP, STRING_AGG, GROUP_CONCAT -> AggregateRewrites.rewrite(call);
      default ->
          isOneOf(call, "||", "SUBSTRING", "OVERLAY")
              ? function(call.getOperator().getName(), position, operands)
              : call;
    };
  }

  private static boolean isOneOf(SqlCall call, String... names) {
    return !(call.getOperator() instanceof EngineFunction)
        && List.of(names).contains(call.getOperator().getName());
  }

  private SqlNode named(SqlCall call) {
    String name = Names.key(call.getOperator().getNameAsId().toString());
    Optional<SqlNode> special =
        AggregateRewrites.shorthand(name, call)
            .or(
                () ->
                    clock(name, call.getParserPosition())
                        .or(() -> home(name, call.getParserPosition()))
                        .filter(value -> call.operandCount() == 0));
    if (special.isPresent()) {
      return special.get();
    }
    Optional<SqlOperator> own = OperatorTable.function(name);
    List<JavaFunction> overloads =
        own.isPresent() ? List.of() : context.javaFunction(name).orElseThrow(() -> unknown(name));
    SqlOperator function = own.orElseGet(() -> EngineFunction.of(overloads));
    List<SqlNode> operands =
        own.isPresent() ? call.getOperandList() : NamedArguments.inOrder(call, overloads);
    boolean odd =
        operands.stream().anyMatch(operand -> operand.getKind() == SqlKind.ARGUMENT_ASSIGNMENT);
    if (odd || (call.getFunctionQuantifier() != null && !function.isAggregator())) {
      throw SqlErrors.INVALID_SQL.error(name + " takes only plain arguments, in order.", "");
    }
    return function.createCall(call.getFunctionQuantifier(), call.getParserPosition(), operands);
  }

  private PenstockException unknown(String name) {
    List<String> known =
        Stream.concat(
                OperatorTable.functionNames().stream(),
                context.components().functions().keySet().stream())
            .toList();
    return MissingAdapters.explain(
        name,
        SqlErrors.UNKNOWN_FUNCTION.error(
            "there is no function " + name + ".",
            Names.nearest(name, known)
                .map(near -> "Did you mean " + near + "?")
                .orElse("A source or a transform goes in FROM.")),
        context);
  }

  static SqlCall function(String name, SqlParserPos position, List<SqlNode> operands) {
    return EngineFunction.named(Names.key(name)).createCall(position, operands);
  }

  private static SqlNode cast(SqlCall call) {
    if (call.operandCount() != 2 || !(call.operand(1) instanceof SqlDataTypeSpec type)) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "this form of CAST is not supported.", "Use strftime, strptime or INTERVAL (n) DAY.");
    }
    return EngineFunction.cast(typeOf(type), call.getKind() == SqlKind.SAFE_CAST)
        .createCall(call.getParserPosition(), call.<SqlNode>operand(0));
  }

  /** The type that the grammar has read. */
  public static Type typeOf(SqlDataTypeSpec spec) {
    if (!(spec.getTypeNameSpec() instanceof SqlBasicTypeNameSpec basic)) {
      throw ErrorCode.NOT_SUPPORTED.error("there are no array types.", "");
    }
    return new Type(
        Type.Kind.valueOf(basic.getTypeName().getSimple()),
        Math.max(0, basic.getPrecision()),
        Math.max(0, basic.getScale()),
        true);
  }

  private static SqlNode unit(SqlNode qualifier) {
    SqlIntervalQualifier unit = (SqlIntervalQualifier) qualifier;
    return SqlLiteral.createCharString(
        requireNonNullElse(unit.timeFrameName, unit.timeUnitRange.name()),
        qualifier.getParserPosition());
  }

  private static SqlNode trim(SqlCall call) {
    String name =
        switch (call.<SqlLiteral>operand(0).getValueAs(SqlTrimFunction.Flag.class)) {
          case LEADING -> "ltrim";
          case TRAILING -> "rtrim";
          case BOTH -> "trim";
        };
    return function(name, call.getParserPosition(), List.of(call.operand(2), call.operand(1)));
  }

  /** Calcite would turn a list into an OR for each value, or into a join. */
  private static SqlNode inList(SqlCall call) {
    if (!(call.operand(1) instanceof SqlNodeList choices)
        || call.operand(0).getKind() == SqlKind.ROW) {
      return call;
    }
    List<SqlNode> operands =
        Stream.concat(Stream.of(call.<SqlNode>operand(0)), choices.stream()).toList();
    return negatedIf(
        call.getKind() == SqlKind.NOT_IN, function("in", call.getParserPosition(), operands));
  }

  private static SqlNode negatedIf(boolean negated, SqlCall call) {
    return negated ? SqlStdOperatorTable.NOT.createCall(call.getParserPosition(), call) : call;
  }
}
