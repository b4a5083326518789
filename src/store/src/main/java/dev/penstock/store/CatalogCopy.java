package dev.penstock.store;

import dev.penstock.store.attached.Attachment;
import java.util.List;

/** The definitions of a workspace, without its rows or its bookmarks. */
public record CatalogCopy(
    List<TableDefinition> tables, List<Attachment> databases, List<StoredFunction> functions) {
  public static CatalogCopy of(Transaction transaction) {
    return new CatalogCopy(
        transaction.tables(),
        Registry.ATTACHMENTS.all(transaction),
        Registry.FUNCTIONS.all(transaction));
  }

  /** Adds them to an empty workspace. */
  public Transaction addTo(Transaction transaction) {
    transaction.startWriting();
    for (TableDefinition table : tables) {
      if (table instanceof StoredTable stored) {
        transaction.makeStorage(stored, null);
      }
      transaction.add(table);
    }
    databases.forEach(database -> Registry.ATTACHMENTS.put(transaction, database.name(), database));
    functions.forEach(function -> Registry.FUNCTIONS.put(transaction, function.name(), function));
    return transaction;
  }
}
