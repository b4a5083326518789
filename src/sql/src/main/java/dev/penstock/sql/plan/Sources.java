package dev.penstock.sql.plan;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.SplitReader;
import dev.penstock.engine.Names;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.rel.SourceScan;
import dev.penstock.sql.types.TypeFactory;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoredTable;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.TableSource;
import dev.penstock.store.VirtualTable;
import dev.penstock.store.attached.AttachedSource;
import dev.penstock.store.attached.AttachedTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Binds sources for planning. */
public final class Sources {
  private Sources() {}

  /** Finds a source's columns. This may look at its data, within bounds. */
  public static Binding bind(Configured source) {
    return Binding.derive(source, List.of(), (name, type) -> new Column(Column.UNUSED, name, type))
        .orThrow();
  }

  static Query scan(Planner planner, Configured source, Binding binding, List<Column> columns) {
    return new Query(
        new SourceScan(
            planner.cluster(), source, binding.work(SplitReader.class), TypeFactory.rowOf(columns)),
        columns,
        List.of());
  }

  static Query ofTable(Planner planner, AttachedTable table, boolean forChange) {
    Configured source = new Configured("table", table.name(), new AttachedSource(table, forChange));
    Binding binding = bind(source);
    return scan(planner, source, binding, binding.outputs());
  }

  static Query ofTable(Planner planner, TableDefinition table, boolean withRowId) {
    if (table instanceof StoredTable stored) {
      Configured source =
          new Configured(
              "table", stored.name(), new TableSource(planner.context().transaction(), stored));
      Binding binding = bind(source);
      return scan(
          planner,
          source,
          binding,
          binding.outputs().subList(0, stored.columns().size() + (withRowId ? 1 : 0)));
    }
    try {
      return ofVirtualTable(planner, (VirtualTable) table);
    } catch (PenstockException e) {
      throw e.at("virtual table " + table.name());
    }
  }

  /**
   * The saved columns come first, then any that the source has gained. One that it has lost stays,
   * so that only a statement that uses it fails validation.
   */
  private static Query ofVirtualTable(Planner planner, VirtualTable table) {
    ComponentType type =
        planner
            .context()
            .components()
            .find(table.component())
            .orElseThrow(
                () ->
                    SqlErrors.UNKNOWN_FUNCTION.error(
                        "its source, " + table.component() + ", is not installed.",
                        "Put its adapter on the class path, or DROP the table."));
    if (type.version() < table.version()) {
      throw SqlErrors.COMPONENT_TOO_OLD.error(
          "it was made with version "
              + table.version()
              + " of "
              + type.name()
              + ", and this is version "
              + type.version()
              + ".",
          "Use the newer adapter.");
    }
    Configured source = type.create(table.arguments(), planner.context().transaction());
    Binding binding = bind(source);
    Map<String, Column> columns = new LinkedHashMap<>();
    Stream.concat(
            table.columns().stream().map(ColumnDefinition::toColumn), binding.outputs().stream())
        .forEach(column -> columns.putIfAbsent(Names.key(column.name()), column));
    return scan(planner, source, binding, List.copyOf(columns.values()));
  }
}
