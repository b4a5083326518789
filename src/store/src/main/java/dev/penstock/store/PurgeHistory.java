package dev.penstock.store;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import dev.penstock.engine.plugin.Supplied;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Keeps the run history from growing for ever. */
@Plugin(name = "purge_history", doc = "Forgets old runs of packages, with their tasks and events.")
public record PurgeHistory(
    @Supplied Transaction transaction, @Property(doc = "the days of history to keep") int days)
    implements Procedure {
  @Override
  public void call(Task task) {
    if (days < 0) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the days to keep cannot be " + days + ".", "Give 0 or more.");
    }
    LocalDateTime before = LocalDateTime.now(ZoneOffset.UTC).minusDays(Math.min(days, 365_000));
    int runs = transaction.workspace().exists() ? RunTable.purge(transaction, before) : 0;
    task.log("Forgot " + runs + (runs == 1 ? " run." : " runs."));
  }
}
