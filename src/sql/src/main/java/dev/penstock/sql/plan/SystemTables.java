package dev.penstock.sql.plan;

import dev.penstock.api.Column;
import dev.penstock.api.Source;
import dev.penstock.api.Type;
import dev.penstock.store.Bookmarks;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The tables of the schema sys, which show Penstock's own state. */
final class SystemTables {
  private SystemTables() {}

  static Optional<Supplier<Query>> find(String name, Planner planner) {
    return name.equalsIgnoreCase("bookmarks")
        ? Optional.of(() -> bookmarks(planner))
        : Optional.empty();
  }

  private static Query bookmarks(Planner planner) {
    List<Bookmarks.Summary> all = planner.context().bookmarks().all();
    Source rows =
        binder -> {
          Column name = binder.output("name", Type.VARCHAR);
          Column database = binder.output("database", Type.VARCHAR);
          Column destination = binder.output("destination", Type.VARCHAR);
          Column lastLoad = binder.output("last_load", Type.TIMESTAMP);
          return (split, out, task) ->
              all.forEach(
                  one ->
                      out.set(name, one.name())
                          .set(database, one.database())
                          .set(destination, one.tables())
                          .set(lastLoad, one.lastLoad())
                          .endRow());
        };
    return Sources.ofTable(planner, "sys.bookmarks", rows);
  }
}
