package dev.penstock.store.attached;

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
  private static final String TABLE = "penstock_bookmarks";

  private AttachedBookmarks() {}

  public static Optional<BookmarkTable> find(Link link, String schema) {
    return link.tables(schema).containsKey(TABLE)
        ? Optional.of(tableIn(link, schema))
        : Optional.empty();
  }

  /** The table, which is made if it is not there. */
  public static BookmarkTable make(Link link, String schema) {
    if (find(link, schema).isEmpty()) {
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
    return tableIn(link, schema);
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
        access, link.dialect().qualified(schema, TABLE), link.dialect()::quote);
  }

  /** Whether rows that are loaded into the table commit together with a bookmark, or not at all. */
  public static boolean canServe(AttachedTable table) {
    return table.nativeName().equals(table.table())
        ? table.link().look(line -> line.dialect.rollsBack(line, table))
        : table.link().dialect().rollsBackDefinitions();
  }
}
