package dev.penstock.store.attached;

import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import dev.penstock.engine.plugin.Supplied;
import dev.penstock.store.Transaction;

/** SSIS's Execute SQL task. */
@Plugin(name = "execute_sql", doc = "Runs SQL in an attached database, in that database's own SQL.")
public record ExecuteSql(
    @Supplied Transaction transaction,
    @Property(doc = "the name that the database is attached as") String database,
    @Property(doc = "the statement", sql = true) String sql)
    implements Procedure {
  @Override
  public void call(Task task) {
    transaction.links().require(database).executeNative(sql);
  }
}
