package dev.penstock.store;

import dev.penstock.store.attached.AttachedBookmarks;
import dev.penstock.store.attached.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where an attached database keeps a row that commits with a transaction, so that it can be asked
 * later whether that landed. The rows share the table of bookmarks.
 *
 * @param schema null if the table could not be made, so that there is no row
 */
public record Witness(String database, @Nullable String schema) {
  /** Adds the row to the transaction's work in each attached database. */
  public static List<Witness> leave(Transaction transaction, String runId, String token) {
    List<Witness> left = new ArrayList<>();
    for (Link link : transaction.links().writing()) {
      String schema = link.schemaWrittenTo();
      Optional<BookmarkTable> table = AttachedBookmarks.tryMake(link, schema, transaction);
      table.ifPresent(rows -> rows.swap(nameOf(runId), token, Optional.empty(), "committed"));
      left.add(new Witness(link.name(), table.isPresent() ? schema : null));
    }
    return left;
  }

  /** Names the same databases, and leaves no row in them. */
  public static List<Witness> none(Transaction transaction) {
    return transaction.links().writing().stream()
        .map(link -> new Witness(link.name(), null))
        .toList();
  }

  /** No bookmark's name starts with a space. */
  private static String nameOf(String runId) {
    return " run " + runId;
  }

  /** Whether that transaction landed here. Empty if there is no telling. */
  public Optional<Boolean> saw(Transaction transaction, String runId, String token) {
    // Adding the same row waits for a commit that is still under way, and fails if it landed.
    return tableIn(transaction)
        .map(table -> !table.swap(nameOf(runId), token, Optional.empty(), "asked"));
  }

  /** Removes the rows of a run. */
  public void forget(Transaction transaction, String runId) {
    tableIn(transaction).ifPresent(table -> table.forget(nameOf(runId)));
  }

  private Optional<BookmarkTable> tableIn(Transaction transaction) {
    return Optional.ofNullable(schema)
        .flatMap(name -> AttachedBookmarks.find(transaction.links().require(database), name));
  }
}
