package dev.penstock.store;

import dev.penstock.api.Bookmark;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The table that holds bookmarks, in the database that their rows go to. Its columns are the
 * bookmark's name, an item, and that item's value.
 */
public final class BookmarkTable {
  /** The length that both columns of its key need. */
  public static final int LONGEST_KEY = Bookmark.LONGEST_KEY + 1;

  public static final List<String> COLUMNS = List.of("bookmark", "item", "state");

  private final Access access;
  private final int keysAtOnce;
  private final String select;
  private final String update;
  private final String insert;
  private final String delete;
  private final String name;
  private final String item;
  private final String state;

  /** A way onto the connection of the transaction. */
  public interface Access {
    <T> T run(boolean writes, Transaction.Work<T> work);
  }

  /** The table has this name in that database's SQL, which quotes names so. */
  public BookmarkTable(Access access, String table, UnaryOperator<String> quote, int keysAtOnce) {
    this.access = access;
    this.keysAtOnce = keysAtOnce;
    name = quote.apply(COLUMNS.get(0));
    item = quote.apply(COLUMNS.get(1));
    state = quote.apply(COLUMNS.get(2));
    select = "SELECT %s, " + state + " FROM " + table.replace("%", "%%") + " WHERE ";
    update = "UPDATE " + table + " SET " + state + " = ";
    insert =
        "INSERT INTO " + table + " (" + name + ", " + item + ", " + state + ") VALUES (?, ?, ?)";
    delete = "DELETE FROM " + table + " WHERE " + name + " = ?";
  }

  static BookmarkTable ofWorkspace(Transaction transaction) {
    return inWorkspace(transaction, "penstock.bookmarks");
  }

  /** A run's checkpoint is kept as a bookmark is, in a table of its own. */
  static BookmarkTable ofCheckpoints(Transaction transaction) {
    return inWorkspace(transaction, "penstock.checkpoints");
  }

  private static BookmarkTable inWorkspace(Transaction transaction, String table) {
    Access access =
        new Access() {
          @Override
          public <T> T run(boolean writes, Transaction.Work<T> work) {
            return writes ? transaction.write(work) : transaction.read(work);
          }
        };
    // For a list of items H2 would read all of the bookmark.
    return new BookmarkTable(access, table, column -> column, 1);
  }

  /** The value of this item in every bookmark that has it, by the bookmark's name. */
  Map<String, String> across(String wanted) {
    return pairs(name, item + " = ?", List.of(wanted));
  }

  Map<String, String> get(String bookmark, List<String> items) {
    Map<String, String> found = new HashMap<>();
    for (int from = 0; from < items.size(); from += keysAtOnce) {
      List<String> some = items.subList(from, Math.min(items.size(), from + keysAtOnce));
      String marks = String.join(", ", Collections.nCopies(some.size(), "?"));
      found.putAll(
          pairs(
              item,
              name + " = ? AND " + item + " IN (" + marks + ")",
              Stream.concat(Stream.of(bookmark), some.stream()).toList()));
    }
    return found;
  }

  Optional<String> get(String bookmark, String wanted) {
    return Optional.ofNullable(get(bookmark, List.of(wanted)).get(wanted));
  }

  Map<String, String> startingWith(String bookmark, String prefix) {
    String pattern = prefix.replaceAll("[^:a-zA-Z0-9]", "_") + "%";
    Map<String, String> found =
        pairs(item, name + " = ? AND " + item + " LIKE ?", List.of(bookmark, pattern));
    found.keySet().removeIf(key -> !key.startsWith(prefix));
    return found;
  }

  private Map<String, String> pairs(String key, String where, List<String> parameters) {
    return access.run(
        false,
        connection -> {
          Map<String, String> found = new TreeMap<>();
          try (PreparedStatement query =
                  Catalog.prepare(
                      connection,
                      String.format(Locale.ROOT, select, key) + where,
                      parameters.toArray(String[]::new));
              ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
              found.put(rows.getString(1), rows.getString(2));
            }
          }
          return found;
        });
  }

  /** Holds an item's row until the transaction ends, waiting for whoever holds it now. */
  void lock(String bookmark, String wanted) {
    change(update + state + " WHERE " + name + " = ? AND " + item + " = ?", bookmark, wanted);
  }

  /** Sets an item if its value is still the one that was seen, or it is still absent. */
  boolean swap(String bookmark, String wanted, Optional<String> seen, String value) {
    if (seen.isPresent()) {
      String where = "? WHERE " + name + " = ? AND " + item + " = ? AND " + state + " = ?";
      return change(update + where, value, bookmark, wanted, seen.get()) == 1;
    }
    return access.run(
        true,
        connection -> {
          try {
            return Catalog.update(connection, insert, bookmark, wanted, value) == 1;
          } catch (SQLException e) {
            if (String.valueOf(e.getSQLState()).startsWith("23")) {
              return false;
            }
            throw e;
          }
        });
  }

  /** Sets these items. An empty value removes one. */
  void putAll(String bookmark, Map<String, Optional<String>> values) {
    Set<String> present = get(bookmark, List.copyOf(values.keySet())).keySet();
    batch(
        delete + " AND " + item + " = ?",
        present.stream().map(key -> List.of(bookmark, key)).toList());
    batch(
        insert,
        values.entrySet().stream()
            .flatMap(
                entry ->
                    entry
                        .getValue()
                        .map(value -> List.of(bookmark, entry.getKey(), value))
                        .stream())
            .toList());
  }

  private void batch(String sql, List<List<String>> rows) {
    if (rows.isEmpty()) {
      return;
    }
    access.run(
        true,
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (List<String> row : rows) {
              for (int at = 0; at < row.size(); at++) {
                statement.setString(at + 1, row.get(at));
              }
              statement.addBatch();
            }
            return statement.executeBatch();
          }
        });
  }

  /** Removes all of a bookmark, and says whether there was any. */
  boolean forget(String bookmark) {
    return change(delete, bookmark) > 0;
  }

  private int change(String sql, String... parameters) {
    return access.run(true, connection -> Catalog.update(connection, sql, parameters));
  }
}
