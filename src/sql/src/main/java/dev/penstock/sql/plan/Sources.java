package dev.penstock.sql.plan;

import dev.penstock.api.Column;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Configured;
import dev.penstock.sql.rel.SourceScan;
import dev.penstock.sql.types.TypeFactory;
import dev.penstock.store.StoredTable;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.TableSource;
import dev.penstock.store.VirtualTable;
import dev.penstock.store.attached.AttachedSource;
import dev.penstock.store.attached.AttachedTable;
import java.util.List;

/** Binds sources for planning. */
public final class Sources {
  private static final String TABLE = "table";

  private Sources() {}

  /** Finds a source's columns. This may look at its data, within bounds. */
  public static Binding bind(Configured source) {
    return Binding.derive(source, List.of(), (name, type) -> new Column(Column.UNUSED, name, type))
        .orThrow();
  }

  static Query scan(Planner planner, Configured source, Binding binding, List<Column> columns) {
    // A bookmark counts every row as taken, and a limit on bad rows is a share of every row.
    boolean readsAll =
        source.bookmark() != null
            || (planner.context().clauses().errorLog() != null && !isTable(source));
    return new Query(
        new SourceScan(
            planner.cluster(),
            source,
            binding.work(SplitReader.class),
            readsAll,
            TypeFactory.rowOf(columns)),
        columns,
        List.of());
  }

  /** Whether it reads a table of the workspace or of a database. */
  public static boolean isTable(Configured source) {
    return source.name().equals(TABLE);
  }

  static Query ofTable(Planner planner, String name, Source rows) {
    Configured source = new Configured(TABLE, name, rows);
    Binding binding = bind(source);
    return scan(planner, source, binding, binding.outputs());
  }

  static Query ofTable(Planner planner, AttachedTable table, boolean forChange) {
    return ofTable(planner, table.name(), new AttachedSource(table, forChange));
  }

  static Query ofTable(Planner planner, TableDefinition table, boolean withRowId) {
    if (table instanceof StoredTable stored) {
      Configured source =
          new Configured(
              TABLE,
              stored.name(),
              new TableSource(planner.context().transaction().of(stored), stored));
      Binding binding = bind(source);
      return scan(
          planner,
          source,
          binding,
          binding.outputs().subList(0, stored.columns().size() + (withRowId ? 1 : 0)));
    }
    return new SavedCall(planner, (VirtualTable) table).read();
  }
}
