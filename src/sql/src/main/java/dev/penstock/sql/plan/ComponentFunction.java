package dev.penstock.sql.plan;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.Transform;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.TransformCall;
import dev.penstock.sql.types.TypeFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlTableFunction;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** One call to a source or a transform, as Calcite sees it: its operands are only its tables. */
final class ComponentFunction extends SqlFunction implements SqlTableFunction {
  private final ComponentArguments arguments;
  private final Planner planner;
  private final Set<String> columnsSeen;
  private @Nullable Bound bound;

  private record Bound(
      Configured component,
      Binding binding,
      List<TransformCall.InputShape> shapes,
      List<Column> columns,
      List<Integer> shown) {
    List<Column> result() {
      return shown.stream().map(columns::get).toList();
    }
  }

  private ComponentFunction(
      ComponentArguments arguments, Planner planner, Set<String> columnsSeen) {
    super(
        arguments.type().name(),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.CURSOR,
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.USER_DEFINED_TABLE_FUNCTION);
    this.arguments = arguments;
    this.planner = planner;
    this.columnsSeen = columnsSeen;
  }

  /** Replaces a call as it was written. */
  static SqlCall resolve(SqlCall call, Planner planner, Set<String> columnsSeen) {
    ComponentArguments arguments = ComponentArguments.of(call, planner);
    if (arguments.type().isCalled()) {
      throw planner.located(
          call,
          SqlErrors.INVALID_SQL.error(
              arguments.type().name() + " gives no rows, so it cannot stand in FROM.",
              "A " + arguments.type().kind() + " is run with CALL."));
    }
    return new ComponentFunction(arguments, planner, columnsSeen)
        .createCall(call.getParserPosition(), arguments.tables());
  }

  @Override
  public boolean argumentMustBeScalar(int position) {
    return false;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    return TypeFactory.INSTANCE.createSqlType(SqlTypeName.CURSOR);
  }

  @Override
  public SqlReturnTypeInference getRowTypeInference() {
    return binding -> {
      if (bound == null) {
        SqlCallBinding call = (SqlCallBinding) binding;
        List<RelDataType> inputs =
            call.getCall().getOperandList().stream().map(table -> rowTypeOf(table, call)).toList();
        bound = planner.at(call.getCall(), () -> bind(arguments.create(planner), inputs));
        bound.columns().forEach(column -> columnsSeen.add(column.name()));
      }
      return TypeFactory.rowOf(bound.result());
    };
  }

  private static RelDataType rowTypeOf(SqlNode table, SqlCallBinding call) {
    call.getValidator().validateQuery(table, call.getScope(), call.getValidator().getUnknownType());
    return call.getValidator().getValidatedNodeType(table);
  }

  private Bound bind(Configured component, List<RelDataType> inputTypes) {
    FlowBuilder scratch = new FlowBuilder();
    List<List<Column>> inputs =
        inputTypes.stream()
            .map(
                row ->
                    TypeFactory.columnsOf(row).stream()
                        .map(column -> scratch.newColumn(column.name(), column.type()))
                        .toList())
            .toList();
    Binding binding =
        arguments.naming(() -> Binding.derive(component, inputs, scratch::newColumn).orThrow());
    List<Column> columns =
        new ArrayList<>(component.component() instanceof Transform ? inputs.get(0) : List.of());
    List<Integer> shown = new ArrayList<>(IntStream.range(0, columns.size()).boxed().toList());
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    columns.forEach(column -> names.add(column.name()));
    for (Column added : binding.outputs()) {
      Integer replaced = binding.replaced().get(added.lineageId());
      if (replaced != null) {
        shown.set(
            columns.stream().map(Column::lineageId).toList().indexOf(replaced), columns.size());
      } else if (!names.add(added.name())) {
        throw EngineErrors.DUPLICATE_COLUMN.error(
            getName() + " adds a column " + added.name() + ", and its input has one.",
            "Rename one of the two.");
      } else {
        shown.add(columns.size());
      }
      columns.add(added);
    }
    return new Bound(
        component,
        binding,
        inputs.stream().map(input -> shapeOf(input, binding)).toList(),
        columns,
        shown);
  }

  private static TransformCall.InputShape shapeOf(List<Column> input, Binding binding) {
    List<Integer> read =
        IntStream.range(0, input.size())
            .filter(field -> binding.columnsRead().contains(input.get(field).lineageId()))
            .boxed()
            .toList();
    return new TransformCall.InputShape(
        input.stream().map(Column::name).toList(), ImmutableBitSet.of(read), binding.carries());
  }

  RelNode toRel(List<RelNode> inputs) {
    Bound call = requireNonNull(bound);
    if (inputs.isEmpty()) {
      return Sources.scan(planner, call.component(), call.binding(), call.columns()).algebra();
    }
    RelNode transform =
        new TransformCall(
            planner.cluster(),
            call.component(),
            inputs,
            call.shapes(),
            TypeFactory.rowOf(call.columns()));
    return call.shown().size() == call.columns().size()
        ? transform
        : Rels.project(
            transform,
            call.shown().stream().<RexNode>map(field -> Rels.field(transform, field)).toList());
  }
}
