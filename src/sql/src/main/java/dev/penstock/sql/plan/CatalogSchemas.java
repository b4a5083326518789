package dev.penstock.sql.plan;

import dev.penstock.api.Column;
import dev.penstock.sql.Naming;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.VisibleCatalog;
import dev.penstock.sql.types.TypeFactory;
import dev.penstock.store.Home;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.View;
import dev.penstock.store.attached.Link;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;

/** The tables of the workspace and of attached databases, as Calcite sees them. */
final class CatalogSchemas {
  // Two search paths, since a database may have a table and a schema of one name.
  private static final String DEFAULT_SCHEMAS = "$default";
  private static final String ALL_SCHEMAS = "$attached";
  // Holds the workspace under its name as a database, for main.main.t.
  private static final String WORKSPACE = "$workspace";

  private final Planner planner;
  private final VisibleCatalog catalog;
  private final Naming naming;
  private final @Nullable Supplier<Query> supplied;
  private final Set<String> columnsSeen = new LinkedHashSet<>();

  CatalogSchemas(Planner planner, @Nullable Supplier<Query> supplied) {
    this.planner = planner;
    this.catalog = planner.context().catalog();
    this.naming = planner.context().naming();
    this.supplied = supplied;
  }

  CalciteCatalogReader reader() {
    CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    FullNames names = new FullNames(planner.context());
    CalciteSchema workspace =
        root.add(WORKSPACE, new AbstractSchema()).add(StatementContext.MAIN, new AbstractSchema());
    for (String schema : StatementContext.OWN_SCHEMAS) {
      root.add(
          schema,
          ofTables(name -> names.homeHasSchema(schema) ? Optional.empty() : own(schema, name)));
      workspace.add(schema, ofTables(name -> own(schema, name)));
    }
    root.add(
        Planner.CHANGING_SCHEMA,
        ofTables(name -> Optional.ofNullable(supplied).map(CatalogTable::new)));
    root.add(
        DEFAULT_SCHEMAS,
        ofSchemas(
            name ->
                catalog
                    .database(name)
                    .filter(link -> !names.homeHasSchema(name))
                    .flatMap(link -> attached(link, Optional.empty()))));
    root.add(
        ALL_SCHEMAS,
        ofSchemas(
            name ->
                catalog
                    .database(name)
                    .map(link -> ofSchemas(schema -> attached(link, Optional.of(schema))))));
    return new CalciteCatalogReader(
        root,
        SqlNameMatchers.withCaseSensitive(false),
        searchPaths(),
        TypeFactory.INSTANCE,
        CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false")) {};
  }

  private List<List<String>> searchPaths() {
    Home home = naming.home();
    List<List<String>> paths = new ArrayList<>();
    paths.add(List.of(WORKSPACE, StatementContext.MAIN, StatementContext.TEMP));
    if (home.equals(Home.MAIN)) {
      paths.add(List.of(StatementContext.MAIN));
    } else if (!home.isAttached()) {
      paths.add(List.of(WORKSPACE, home.catalog(), home.schema()));
    } else {
      paths.add(
          home.schema().isEmpty()
              ? List.of(DEFAULT_SCHEMAS, home.catalog())
              : List.of(ALL_SCHEMAS, home.catalog(), home.schema()));
      paths.add(List.of(ALL_SCHEMAS, home.catalog()));
    }
    paths.addAll(
        List.of(List.of(DEFAULT_SCHEMAS), List.of(ALL_SCHEMAS), List.of(), List.of(WORKSPACE)));
    return paths;
  }

  private Optional<Table> own(String schema, String name) {
    return switch (schema) {
      case StatementContext.MAIN -> catalog.find(name).map(this::stored);
      case StatementContext.TEMP -> temporary(name);
      case StatementContext.SYS -> SystemTables.find(name, planner).map(CatalogTable::new);
      default -> SystemTables.findStandard(name, planner).map(CatalogTable::new);
    };
  }

  private Optional<Table> temporary(String name) {
    if (naming.temporary() == Naming.Temporary.HIDDEN) {
      return Optional.empty();
    }
    planner.context().session().temporaryTables().requireNotLost(name);
    Optional<TableDefinition> table = catalog.temporary().find(name);
    if (table.isPresent() && naming.temporary() == Naming.Temporary.REFUSED) {
      throw SqlErrors.WRONG_KIND_OF_TABLE.error(
          "a view would outlast the temporary table " + name + ".",
          "Make that an ordinary table, or name the query with WITH.");
    }
    return table.map(this::stored);
  }

  /** The names of the columns that the statement has come across, for suggestions. */
  Set<String> columnsSeen() {
    return columnsSeen;
  }

  private Table stored(TableDefinition table) {
    return new CatalogTable(
        () ->
            table instanceof View view
                ? planner.plan(view)
                : Sources.ofTable(planner, table, false));
  }

  private Optional<Schema> attached(Link link, Optional<String> schemaName) {
    return link.schema(schemaName)
        .map(
            schema ->
                ofTables(
                    name ->
                        link.table(schema, name)
                            .filter(catalog::shows)
                            .map(
                                table ->
                                    new CatalogTable(
                                        () -> Sources.ofTable(planner, table, false)))));
  }

  private static Schema ofTables(Function<String, Optional<Table>> finder) {
    Lookup<Table> lookup = new NameLookup<>(finder);
    return new AbstractSchema() {
      @Override
      public Lookup<Table> tables() {
        return lookup;
      }
    };
  }

  private static Schema ofSchemas(Function<String, Optional<Schema>> finder) {
    Lookup<Schema> lookup = new NameLookup<>(finder);
    return new AbstractSchema() {
      @Override
      public Lookup<Schema> subSchemas() {
        return lookup;
      }
    };
  }

  /** Bound when it is first used, so that a broken table harms only the statements that name it. */
  private final class CatalogTable extends AbstractTable implements TranslatableTable {

    private final Supplier<Query> binder;
    private @Nullable Query bound;

    CatalogTable(Supplier<Query> binder) {
      this.binder = binder;
    }

    private Query bound() {
      if (bound == null) {

        bound = binder.get();
        bound.columns().stream()
            .map(Column::name)
            .filter(column -> !column.startsWith("$"))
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
