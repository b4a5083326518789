package dev.penstock.jdbc.backend;

import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.run.KeptRows;
import dev.penstock.store.StoreErrors;
import org.jspecify.annotations.Nullable;

/** The generated keys of a batch's entries, gathered into one result. */
final class BatchKeys {
  private @Nullable KeptRows all;

  void add(@Nullable KeptRows keys) {
    if (all == null || keys == null) {
      all = all == null ? keys : all;
      return;
    }
    try (keys) {
      if (!RowStore.typesOf(keys.columns()).equals(RowStore.typesOf(all.columns()))) {
        throw StoreErrors.changed("the table");
      }
      keys.read(0, Math.toIntExact(keys.size()), all::add);
    }
  }

  /** Gives them if their rows stand, and otherwise lets them go. */
  @Nullable Pages finish(boolean stand) {
    if (all != null && !stand) {
      all.close();
    }
    return stand ? KeptPages.of(all) : null;
  }
}
