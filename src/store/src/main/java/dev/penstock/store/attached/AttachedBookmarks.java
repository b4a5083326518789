package dev.penstock.store.attached;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.store.BookmarkTable;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoredTable;
import dev.penstock.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The table in which an attached database keeps the bookmarks of the loads into one schema. */
public final class AttachedBookmarks {
  static final String TABLE = "penstock_bookmarks";

  private static final int KEYS_AT_ONCE = 500;

  private AttachedBookmarks() {}

  public static Optional<BookmarkTable> find(Link link, String schema) {
    return link.tables(schema).containsKey(TABLE)
        ? Optional.of(tableIn(link, schema))
        : Optional.empty();
  }

  /** The table, which is made if it is not there. */
  public static BookmarkTable make(Link link, String schema, Transaction transaction) {
    if (link.dialect().readsSnapshots()) {
      makeApart(link, schema, transaction);
    }
    makeInside(link, schema);
    return tableIn(link, schema);
  }

  /** The same for a transaction that has work, which must not be committed or spoilt by it. */
  public static Optional<BookmarkTable> tryMake(Link link, String schema, Transaction transaction) {
    if (link.dialect().readsSnapshots() || !link.dialect().rollsBackDefinitions()) {
      makeApart(link, schema, transaction);
    } else {
      try {
        makeInside(link, schema);
      } catch (PenstockException e) {
        return Optional.empty();
      }
    }
    return find(link, schema);
  }

  private static void makeApart(Link link, String schema, Transaction transaction) {
    if (find(link, schema).isEmpty()) {
      // Apart from the load where that cannot block it, so that first loads which meet can all go
      // on.
      Transaction apart = transaction.another();
      try {
        create(apart.links().linkTo(link.database()), schema);
        apart.commit();
      } catch (PenstockException e) {
        // Another load has made it. Or it cannot be made that way, and the next try says why.
      } finally {
        apart.rollback();
      }
    }
  }

  private static void makeInside(Link link, String schema) {
    if (find(link, schema).isEmpty()) {
      try {
        create(link, schema);
      } catch (PenstockException e) {
        throw e.code()
            .error(
                "the table " + TABLE + ", which holds bookmarks, cannot be made: " + e.problem(),
                "Run the first load as a user who may create tables in that schema, and grant this one its rows.",
                e);
      }
    }
  }

  private static void create(Link link, String schema) {
    List<String> key = BookmarkTable.COLUMNS.subList(0, 2);
    List<ColumnDefinition> columns =
        BookmarkTable.COLUMNS.stream()
            .map(
                name ->
                    new ColumnDefinition(
                        name,
                        (key.contains(name)
                                ? Type.varchar(BookmarkTable.LONGEST_KEY)
                                : Type.VARCHAR)
                            .withNullable(false),
                        null,
                        null))
            .toList();
    StoredTable shape =
        StoredTable.fresh(
            TABLE,
            columns,
            List.of(new StoredTable.Index("", StoredTable.Index.Kind.PRIMARY, key)));
    AttachedDefinition definition = new AttachedDefinition(link, schema, shape, Map.of(), false);
    definition.begin();
    definition.publish();
  }

  private static BookmarkTable tableIn(Link link, String schema) {
    BookmarkTable.Access access =
        new BookmarkTable.Access() {
          @Override
          public <T> T run(boolean writes, Transaction.Work<T> work) {
            Line.Work<T> onLine = line -> work.on(line.connection);
            return writes ? link.write(onLine) : link.look(onLine);
          }
        };
    return new BookmarkTable(
        access, link.dialect().qualified(schema, TABLE), link.dialect()::quote, KEYS_AT_ONCE);
  }

  /** Whether rows that are loaded into the table commit together with a bookmark, or not at all. */
  public static boolean canServe(AttachedTable table) {
    return table.nativeName().equals(table.table())
        ? table.link().look(line -> line.dialect.rollsBack(line, table))
        : table.link().dialect().rollsBackDefinitions();
  }
}
