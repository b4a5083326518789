package dev.penstock.store.attached;

import dev.penstock.api.Vector;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** A way to send rows to a database. A call that fails may leave some of its rows there. */
interface Sink extends AutoCloseable {
  /** Sends the rows whose numbers stand in that part of the array. */
  void send(Vector[] values, int[] rows, int from, int to) throws SQLException;

  /** Takes the rows that were sent since it was last asked, but that the database did not count. */
  default List<Integer> takeUncounted() {
    return List.of();
  }

  /** How many rows of a failed call went in before the one at fault, if the database says. */
  default OptionalInt rowsBefore(SQLException failure) {
    return OptionalInt.empty();
  }

  /**
   * The rows that are sure to be refused, with the reasons, if that is cheaper to ask than to try.
   */
  default Map<Integer, SQLException> foresee(Vector[] values, int[] rows) throws SQLException {
    return Map.of();
  }

  @Override
  default void close() throws SQLException {}
}
