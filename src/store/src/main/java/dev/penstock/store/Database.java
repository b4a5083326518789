package dev.penstock.store;

import java.sql.Connection;
import java.sql.SQLException;

/** Where a workspace's tables are. */
interface Database extends AutoCloseable {
  /** A new connection, which the caller closes as soon as its statement or transaction ends. */
  Connection connect() throws SQLException;

  @Override
  void close();
}
