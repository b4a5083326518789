package dev.penstock.sql.plan;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.engine.EngineErrors;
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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
              TABLE, stored.name(), new TableSource(planner.context().transaction(), stored));
      Binding binding = bind(source);
      return scan(
          planner,
          source,
          binding,
          binding.outputs().subList(0, stored.columns().size() + (withRowId ? 1 : 0)));
    }
    VirtualTable virtual = (VirtualTable) table;
    try {
      return planner
          .context()
          .secrecy()
          .borrow(
              "virtual table " + table.name(),
              virtual.maker(),
              false,
              () -> ofVirtualTable(planner.as(virtual.maker()), virtual));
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
    Configured built = planner.context().create(type, table.arguments());
    Configured source =
        planner.context().secrecy().hides(table.maker())
            ? new Configured(
                built.name(),
                "of " + table.name(),
                built.component(),
                built.onError(),
                built.bookmark())
            : built;
    Binding binding = bind(source);
    requireSameSpellings(table, binding.outputs());
    Map<String, Column> columns = new LinkedHashMap<>();
    Stream.concat(
            table.columns().stream().map(ColumnDefinition::toColumn), binding.outputs().stream())
        .forEach(column -> columns.putIfAbsent(Names.key(column.name()), column));
    return scan(planner, source, binding, List.copyOf(columns.values()));
  }

  /**
   * Where a file has both e and E, the second is called E_2. With one gone, the other could pass
   * for it.
   */
  private static void requireSameSpellings(VirtualTable table, List<Column> current) {
    Set<String> saved =
        table.columns().stream().map(ColumnDefinition::name).collect(Collectors.toSet());
    Map<String, String> now = new HashMap<>();
    current.forEach(column -> now.put(Names.key(column.name()), column.name()));
    for (String was : saved) {
      String is = now.getOrDefault(Names.key(was), was);
      if (!is.equals(was) && (saved.contains(is + "_2") || now.containsValue(was + "_2"))) {
        throw EngineErrors.NEEDS_NEW_METADATA.error(
            "its files have had both "
                + was
                + " and "
                + is
                + ", and the first of the two has changed.",
            "CREATE OR REPLACE it to take up the change.");
      }
    }
  }
}
