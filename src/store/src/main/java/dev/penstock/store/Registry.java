package dev.penstock.store;

import dev.penstock.engine.Names;
import dev.penstock.store.attached.Attachment;
import java.util.List;
import java.util.Optional;

/** A part of the catalog whose entries have nothing to them but a name and a definition. */
public record Registry<T>(String table, Class<T> kind) {
  public static final Registry<Attachment> ATTACHMENTS =
      new Registry<>("penstock.attachments", Attachment.class);
  public static final Registry<StoredFunction> FUNCTIONS =
      new Registry<>("penstock.functions", StoredFunction.class);
  public static final Registry<Remarks> REMARKS = new Registry<>("penstock.remarks", Remarks.class);

  /** Every entry, by name. */
  public List<T> all(Transaction transaction) {
    return select(transaction, " ORDER BY name_key");
  }

  public Optional<T> find(Transaction transaction, String name) {
    return select(transaction, " WHERE name_key = ?", Names.key(name)).stream().findFirst();
  }

  private List<T> select(Transaction transaction, String rest, String... parameters) {
    return transaction.workspace().exists()
        ? transaction.read(
            reader ->
                Catalog.parse(
                    Catalog.texts(reader, "SELECT definition FROM " + table + rest, parameters),
                    kind))
        : List.of();
  }

  /** Stores an entry, in place of any other of its name. */
  public void put(Transaction transaction, String name, T entry) {
    transaction.startWriting();
    transaction.noteChange();
    transaction.write(
        writer ->
            Catalog.update(
                writer,
                "MERGE INTO " + table + " KEY (name_key) VALUES (?, ?)",
                Names.key(name),
                Catalog.toJson(entry)));
  }

  public void remove(Transaction transaction, String name) {
    transaction.noteChange();
    transaction.write(
        writer ->
            Catalog.update(
                writer, "DELETE FROM " + table + " WHERE name_key = ?", Names.key(name)));
  }
}
