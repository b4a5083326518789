package dev.penstock.sql.plan;

import dev.penstock.api.Column;
import dev.penstock.api.Source;
import dev.penstock.api.Type;
import dev.penstock.store.Bookmarks;
import dev.penstock.store.ColumnDefinition;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The tables of the schema sys, which show Penstock's own state. */
public final class SystemTables {
  /** The one table that there is. */
  public static final String BOOKMARKS = "bookmarks";

  public static final List<ColumnDefinition> BOOKMARK_COLUMNS =
      List.of(
          new ColumnDefinition("name", Type.VARCHAR, null, null),
          new ColumnDefinition("database", Type.VARCHAR, null, null),
          new ColumnDefinition("destination", Type.VARCHAR, null, null),
          new ColumnDefinition("last_load", Type.TIMESTAMP, null, null));

  private SystemTables() {}

  static Optional<Supplier<Query>> find(String name, Planner planner) {
    return name.equalsIgnoreCase(BOOKMARKS)
        ? Optional.of(() -> bookmarks(planner))
        : Optional.empty();
  }

  private static Query bookmarks(Planner planner) {
    List<Bookmarks.Summary> all = planner.context().bookmarks().all();
    Source rows =
        binder -> {
          List<Column> columns =
              BOOKMARK_COLUMNS.stream()
                  .map(column -> binder.output(column.name(), column.type()))
                  .toList();
          return (split, out, task) ->
              all.forEach(
                  one ->
                      out.set(columns.get(0), one.name())
                          .set(columns.get(1), one.database())
                          .set(columns.get(2), one.tables())
                          .set(columns.get(3), one.lastLoad())
                          .endRow());
        };
    return Sources.ofTable(planner, "sys.bookmarks", rows);
  }
}
