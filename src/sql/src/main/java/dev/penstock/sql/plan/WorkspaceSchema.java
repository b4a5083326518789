package dev.penstock.sql.plan;

import dev.penstock.api.Column;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.types.TypeFactory;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.TableSource;
import dev.penstock.store.View;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/**
 * The workspace's tables and views as Calcite sees them. They are read only if a query names one.
 */
final class WorkspaceSchema {
  private final Planner planner;
  private final boolean isChange;
  private final Set<String> columnsSeen = new LinkedHashSet<>();

  WorkspaceSchema(Planner planner, boolean isChange) {
    this.planner = planner;
    this.isChange = isChange;
  }

  CalciteCatalogReader reader() {
    CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    root.add(StatementContext.MAIN, schema(false));
    if (isChange) {
      root.add(Planner.CHANGING_SCHEMA, schema(true));
    }
    return new CalciteCatalogReader(
        root,
        List.of(StatementContext.MAIN),
        TypeFactory.INSTANCE,
        CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false"));
  }

  /** The names of the columns that the statement has come across, for suggestions. */
  Set<String> columnsSeen() {
    return columnsSeen;
  }

  private AbstractSchema schema(boolean withRowIds) {
    return new AbstractSchema() {
      private @Nullable Map<String, Table> tables;

      @Override
      protected Map<String, Table> getTableMap() {
        if (tables == null) {
          tables =
              planner.context().transaction().tables().stream()
                  .collect(
                      Collectors.toMap(
                          TableDefinition::name, table -> new CatalogTable(table, withRowIds)));
        }
        return tables;
      }
    };
  }

  /** Bound when it is first used, so that a broken table harms only the statements that name it. */
  private final class CatalogTable extends AbstractTable implements TranslatableTable {
    private final TableDefinition definition;
    private final boolean withRowIds;
    private @Nullable Query bound;

    CatalogTable(TableDefinition definition, boolean withRowIds) {
      this.definition = definition;
      this.withRowIds = withRowIds;
    }

    private Query bound() {
      if (bound == null) {
        planner.context().permissions().check(Permissions.Action.READ_TABLE, definition.name());
        bound =
            definition instanceof View view
                ? planner.plan(view)
                : Sources.ofTable(planner, definition, withRowIds);
        bound.columns().stream()
            .map(Column::name)
            .filter(name -> !name.equals(TableSource.ROW_ID.name()))
            .forEach(columnsSeen::add);
      }
      return bound;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      return TypeFactory.rowOf(bound().columns());
    }

    @Override
    public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
      return RelOptUtil.createCastRel(bound().algebra(), table.getRowType(), true);
    }
  }
}
