package dev.penstock.store;

import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Task;
import dev.penstock.engine.plugin.Supplied;

/** Shrinks the workspace's file. H2 never writes over a page, so a large load leaves many dead. */
@Plugin(name = "compact", doc = "Gives back the disk space that the workspace does not need.")
public record Compact(@Supplied Transaction transaction) implements Procedure {
  @Override
  public void call(Task task) {
    if (transaction.isWriting()) {
      throw StoreErrors.TABLE_BUSY.error(
          "the workspace cannot be compacted inside a transaction.", "COMMIT or ROLLBACK first.");
    }
    transaction.workspace().compact(transaction.activity());
  }
}
