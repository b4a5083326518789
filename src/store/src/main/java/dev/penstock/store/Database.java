package dev.penstock.store;

import dev.penstock.engine.run.Activity;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;

/** Where a workspace's tables are. */
interface Database extends AutoCloseable {
  /**
   * A new connection, which the caller closes as soon as its statement or transaction ends.
   *
   * @param user gives the statement that is using it, whose cancellation ends a wait for the owner
   */
  Connection connect(Supplier<Activity> user) throws SQLException;

  /** Rewrites the file without its unused room, once nobody else is using it. */
  void compact(Activity activity) throws SQLException;

  @Override
  void close();
}
