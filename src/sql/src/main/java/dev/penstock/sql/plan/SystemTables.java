package dev.penstock.sql.plan;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.engine.Names;
import dev.penstock.engine.relational.Values;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.listing.ComponentFacts;
import dev.penstock.sql.listing.InformationSchema;
import dev.penstock.sql.listing.Listing;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.RunTable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of the schema sys, which show Penstock's own state, and of information_schema. */
public final class SystemTables {
  public static final String BOOKMARKS = "bookmarks";

  public static final List<ColumnDefinition> BOOKMARK_COLUMNS =
      List.of(
          new ColumnDefinition("name", Type.VARCHAR, null, null),
          new ColumnDefinition("database", Type.VARCHAR, null, null),
          new ColumnDefinition("destination", Type.VARCHAR, null, null),
          new ColumnDefinition("last_load", Type.TIMESTAMP, null, null));

  private SystemTables() {}

  static Optional<Supplier<Query>> find(String name, Planner planner) {
    if (name.equalsIgnoreCase(ComponentFacts.TABLE)) {
      return Optional.of(() -> components(planner));
    }
    return name.equalsIgnoreCase(BOOKMARKS)
        ? Optional.of(() -> bookmarks(planner))
        : Stream.of(RunTable.values())
            .filter(table -> name.equalsIgnoreCase(table.tableName()))
            .findFirst()
            .map(table -> () -> history(table, planner));
  }

  private static Query history(RunTable table, Planner planner) {
    String name = StatementContext.SYS + "." + table.tableName();
    planner.context().permissions().require(Grant.HISTORY, "read " + name);
    return Sources.ofTable(planner, name, table.source(planner.context().transaction()));
  }

  /** A table of information_schema, which shows each user what exists for them. */
  static Optional<Supplier<Query>> findStandard(String typed, Planner planner) {
    String name = Names.key(typed);
    return InformationSchema.names().contains(name)
        ? Optional.of(() -> standard(name, planner))
        : Optional.empty();
  }

  private static Query standard(String name, Planner planner) {
    Listing listing = new InformationSchema(planner.context().catalog()).table(name);
    return ofRows(
        planner, StatementContext.INFORMATION + "." + name, listing.columns(), listing.rows());
  }

  private static Query components(Planner planner) {
    String name = StatementContext.SYS + "." + ComponentFacts.TABLE;
    Permissions permissions = planner.context().permissions();
    permissions.require(Grant.HISTORY, "read " + name);
    return ofRows(
        planner,
        name,
        ComponentFacts.COLUMNS.stream().map(ColumnDefinition::toColumn).toList(),
        ComponentFacts.rows(planner.context().components(), permissions));
  }

  private static Query ofRows(
      Planner planner, String name, List<Column> columns, List<List<@Nullable Object>> rows) {
    return Sources.ofTable(planner, name, new Values(columns, rows));
  }

  private static Query bookmarks(Planner planner) {
    Permissions permissions = planner.context().permissions();
    permissions.require(Grant.HISTORY, "read sys.bookmarks");
    List<List<@Nullable Object>> rows =
        planner.context().bookmarks().all(permissions::knows).stream()
            .map(
                one ->
                    Arrays.<@Nullable Object>asList(
                        one.name(), one.database(), one.tables(), one.lastLoad()))
            .toList();
    return ofRows(
        planner,
        "sys.bookmarks",
        BOOKMARK_COLUMNS.stream().map(ColumnDefinition::toColumn).toList(),
        rows);
  }
}
