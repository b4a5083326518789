package dev.penstock.sql.plan;

import static java.util.Objects.requireNonNull;

import dev.penstock.sql.operator.EngineFunction;
import dev.penstock.sql.optimise.Optimiser;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/** Turns a validated query into relational algebra, as it was written: nothing is simplified. */
final class Converter extends SqlToRelConverter {
  private static final SqlToRelConverter.Config CONFIG =
      SqlToRelConverter.config()
          .withRemoveSortInSubQuery(false)
          .withInSubQueryThreshold(Integer.MAX_VALUE)
          .withAddJsonTypeOperatorEnabled(false)
          .withRelBuilderFactory(Optimiser.BUILDERS);

  Converter(Validator validator, RelOptCluster cluster) {
    super(
        Converter::noViews,
        validator,
        validator.getCatalogReader().unwrap(Prepare.CatalogReader.class),
        cluster,
        Converter::convertlet,
        CONFIG);
  }

  private static RelRoot noViews(
      RelDataType row, String sql, List<String> schemaPath, @Nullable List<String> viewPath) {
    throw new IllegalStateException("views are planned by WorkspaceSchema");
  }

  private static @Nullable SqlRexConvertlet convertlet(SqlCall call) {
    if (!(call.getOperator() instanceof EngineFunction function)) {
      return StandardConvertletTable.INSTANCE.get(call);
    }
    return (context, unused) -> {
      RelDataType type = context.getValidator().deriveType(((Blackboard) context).scope, call);
      List<RexNode> operands =
          call.getOperandList().stream().map(context::convertExpression).toList();
      return context
          .getRexBuilder()
          .makeCall(call.getParserPosition(), type, function.returning(type), operands);
    };
  }

  /** The query with its own columns only: Calcite leaves on the end those that it sorted by. */
  RelNode convertWhole(SqlNode query) {
    RelNode converted = convertQueryRecursive(query, true, null).rel;
    return RelRoot.of(
            converted, requireNonNull(validator).getValidatedNodeType(query), SqlKind.SELECT)
        .project();
  }

  @Override
  protected void convertCollectionTable(Blackboard blackboard, SqlCall call) {
    List<RelNode> inputs = call.getOperandList().stream().map(this::convertWhole).toList();
    blackboard.setRoot(((ComponentFunction) call.getOperator()).toRel(inputs), true);
  }
}
