package dev.penstock.sql.lower;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.function.Casts;
import dev.penstock.engine.function.FunctionLibrary;
import dev.penstock.engine.relational.DerivedColumn;
import dev.penstock.engine.sort.Sort;
import dev.penstock.engine.sort.SortKey;
import dev.penstock.engine.window.Frame;
import dev.penstock.engine.window.Window;
import dev.penstock.engine.window.WindowCall;
import dev.penstock.parser.Syntax;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.operator.EngineAggregate;
import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.Trees;
import dev.penstock.sql.types.TypeFactory;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.sql.SqlKind;

/** Lowers window functions: a sort and a window component for each distinct partition and order. */
final class Windows {
  private final FlowBuilder flow;
  private final RexTranslator translator;
  private final Relation input;

  // What the window reads: the input's fields, and then the values that are computed for it.
  private final List<DerivedColumn.Definition> values = new ArrayList<>();

  /** The rows with a further field for each call, and the expressions rewritten to read those. */
  record Applied(Relation rows, List<RexNode> expressions) {}

  /** Something that needs columns, which exist only once all that the window reads is known. */
  private interface Pending<T> {
    T in(List<Column> columns);
  }

  private Windows(FlowBuilder flow, RelOptCluster cluster, Relation input) {
    this.flow = flow;
    this.translator = new RexTranslator(cluster, input.fields());
    this.input = input;
    input
        .fields()
        .values()
        .forEach(
            column ->
                values.add(new DerivedColumn.Definition(column.name(), new Reference(column))));
  }

  static Applied apply(
      FlowBuilder flow, Project project, Relation input, List<RexNode> expressions) {
    Map<RexOver, Integer> fields = new LinkedHashMap<>();
    RexShuttle replace =
        new RexShuttle() {
          @Override
          public RexNode visitOver(RexOver call) {
            return new RexInputRef(
                fields.computeIfAbsent(
                    call, unused -> Rels.width(project.getInput()) + fields.size()),
                call.getType());
          }
        };
    List<RexNode> rewritten = replace.apply(expressions);
    Map<List<Object>, List<RexOver>> byWindow = new LinkedHashMap<>();
    fields
        .keySet()
        .forEach(
            call ->
                byWindow
                    .computeIfAbsent(
                        List.of(call.getWindow().partitionKeys, call.getWindow().orderKeys),
                        unused -> new ArrayList<>())
                    .add(call));
    Relation rows = input;
    for (List<RexOver> calls : byWindow.values()) {
      rows =
          new Windows(flow, project.getCluster(), rows)
              .lower(calls, calls.stream().map(fields::get).toList());
    }
    return new Applied(rows, rewritten);
  }

  private Relation lower(List<RexOver> calls, List<Integer> resultFields) {
    RexWindow window = calls.get(0).getWindow();
    List<RexFieldCollation> partition =
        window.partitionKeys.stream().map(key -> new RexFieldCollation(key, Set.of())).toList();
    Pending<List<SortKey>> keys =
        all(
            Stream.concat(partition.stream(), window.orderKeys.stream())
                .map(this::sortKey)
                .toList());
    Pending<List<WindowCall>> functions = all(calls.stream().map(this::call).toList());
    FlowPath path = Projections.derive(flow, input.path(), values);
    if (!keys.in(path.columns()).isEmpty()) {
      path = flow.add(new Sort(keys.in(path.columns())), path);
    }
    List<SortKey> sorted = keys.in(path.columns());
    List<Column> partitionColumns =
        sorted.stream().limit(partition.size()).map(SortKey::column).toList();
    FlowPath result =
        flow.add(
            new Window(
                partitionColumns,
                sorted.subList(partition.size(), sorted.size()),
                functions.in(path.columns())),
            path);
    Relation rows = Relation.of(result, input.fields().keySet());
    for (int call = 0; call < calls.size(); call++) {
      rows.fields().put(resultFields.get(call), result.columns().get(values.size() + call));
    }
    return rows;
  }

  private static <T> Pending<List<T>> all(List<Pending<T>> parts) {
    return columns -> parts.stream().map(part -> part.in(columns)).toList();
  }

  private Pending<Column> column(Expression value) {
    int known = values.stream().map(DerivedColumn.Definition::expression).toList().indexOf(value);
    int position = known < 0 ? values.size() : known;
    if (known < 0) {
      values.add(new DerivedColumn.Definition(value.toString(), value));
    }
    return columns -> columns.get(position);
  }

  private Pending<SortKey> sortKey(RexFieldCollation key) {
    Pending<Column> column = column(translator.translate(key.left));
    RelFieldCollation.NullDirection nulls =
        key.right.contains(SqlKind.NULLS_FIRST) || key.right.contains(SqlKind.NULLS_LAST)
            ? key.getNullDirection()
            : RelFieldCollation.NullDirection.UNSPECIFIED;
    return columns -> Sorts.key(column.in(columns), key.getDirection(), nulls);
  }

  private Pending<WindowCall> call(RexOver call) {
    Type type = TypeFactory.toEngine(call.getType()).withNullable(true);
    Pending<Frame> frame = frame(call.getWindow());
    List<Expression> operands =
        new ArrayList<>(call.getOperands().stream().map(translator::translate).toList());
    if (call.getAggOperator() instanceof EngineAggregate || call.getKind() == SqlKind.COUNT) {
      Pending<List<Column>> arguments = all(operands.stream().map(this::column).toList());
      RelDataTypeField result = new RelDataTypeFieldImpl("$f", 0, call.getType());
      return columns ->
          new WindowCall.Aggregating(
              Aggregates.call(
                  call.getAggOperator(),
                  result,
                  arguments.in(columns),
                  call.isDistinct(),
                  null,
                  List.of()),
              frame.in(columns));
    }
    WindowCall.Positional.Kind kind =
        Stream.of(WindowCall.Positional.Kind.values())
            .filter(each -> each.name().equals(call.getOperator().getName()))
            .findFirst()
            .orElseThrow(
                () ->
                    ErrorCode.NOT_SUPPORTED.error(
                        call.getOperator().getName() + " is not a window function.", ""));
    for (int position = 0; position < operands.size(); position++) {
      boolean isCount = position == 1 || kind == WindowCall.Positional.Kind.NTILE;
      operands.set(position, Casts.assign(isCount ? Type.BIGINT : type, operands.get(position)));
    }
    Pending<List<Column>> arguments = all(operands.stream().map(this::column).toList());
    return columns ->
        new WindowCall.Positional(
            Names.key(kind.name()),
            type,
            kind,
            arguments.in(columns),
            call.ignoreNulls(),
            frame.in(columns));
  }

  private Pending<Frame> frame(RexWindow window) {
    boolean groups =
        Stream.of(window.getLowerBound(), window.getUpperBound())
            .anyMatch(
                bound ->
                    bound.getOffset() instanceof RexCall offset
                        && Trees.anyCall(
                            offset, operator -> operator.getName().equals(Syntax.GROUPS_MARK)));
    Frame.Unit unit =
        groups ? Frame.Unit.GROUPS : window.isRows() ? Frame.Unit.ROWS : Frame.Unit.RANGE;
    Pending<Frame.Bound> start = bound(window, window.getLowerBound(), unit);
    Pending<Frame.Bound> end = bound(window, window.getUpperBound(), unit);
    Frame.Exclusion exclusion =
        switch (window.getExclude()) {
          case EXCLUDE_NO_OTHER -> Frame.Exclusion.NONE;
          case EXCLUDE_CURRENT_ROW -> Frame.Exclusion.CURRENT_ROW;
          case EXCLUDE_GROUP -> Frame.Exclusion.GROUP;
          case EXCLUDE_TIES -> Frame.Exclusion.TIES;
        };
    return columns -> new Frame(unit, start.in(columns), end.in(columns), exclusion);
  }

  private Pending<Frame.Bound> bound(RexWindow window, RexWindowBound bound, Frame.Unit unit) {
    if (bound.isUnbounded()) {
      return columns ->
          new Frame.Bound(
              bound.isPreceding()
                  ? Frame.Bound.Kind.UNBOUNDED_PRECEDING
                  : Frame.Bound.Kind.UNBOUNDED_FOLLOWING,
              0,
              List.of());
    }
    Expression offset = bound.getOffset() == null ? Constant.of(0) : distance(bound.getOffset());
    if (unit != Frame.Unit.RANGE || bound.isCurrentRow()) {
      long count = (Long) requireNonNull(Constant.evaluate(Casts.to(Type.BIGINT, offset)).value());
      return columns ->
          new Frame.Bound(
              Frame.Bound.Kind.AT_DISTANCE, bound.isPreceding() ? -count : count, List.of());
    }
    RexFieldCollation order = window.orderKeys.get(0);
    Expression key = roomy(translator.translate(order.left));
    Expression limit =
        FunctionLibrary.standard()
            .call(
                bound.isPreceding() == order.getDirection().isDescending() ? "+" : "-",
                key,
                offset);
    Pending<List<Column>> keyAndLimit =
        all(Casts.unify(List.of(key, limit)).stream().map(this::column).toList());
    return columns -> new Frame.Bound(Frame.Bound.Kind.AT_DISTANCE, 0, keyAndLimit.in(columns));
  }

  private Expression distance(RexNode offset) {
    Expression value = Rels.reads(offset).isEmpty() ? translator.translate(offset) : null;
    if (!(value instanceof Constant constant)
        || constant.value() == null
        || ValueText.of(constant.value()).startsWith("-")) {
      throw SqlErrors.INVALID_SQL.error(
          "a window's frame must reach a constant distance, of zero or more.", "");
    }
    return constant;
  }

  /** A key in a type where a distance can be added without overflowing or wrapping round. */
  private static Expression roomy(Expression key) {
    if (key.type().kind() == Type.Kind.TIME) {
      return FunctionLibrary.standard().call("+", new Constant(Type.DATE, LocalDate.EPOCH), key);
    }
    return key.type().isInteger() ? Casts.to(Type.BIGINT, key) : key;
  }
}
