package dev.penstock.cli;

import dev.penstock.api.Batch;
import dev.penstock.api.PenstockException;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.parser.Script;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Names in attached databases, for completion. A database that is down or slow has none. */
final class AttachedNames {
  private static final long PATIENCE_SECONDS = 2;

  private final Session session;

  AttachedNames(Session session) {
    this.session = session;
  }

  /** These come from the catalog, with no connection made. */
  List<String> databases() {
    return firstColumn("SHOW DATABASES");
  }

  /** The tables of a database or of its schema, as that was typed. */
  List<String> tables(String schema) {
    return inspect("SHOW TABLES FROM " + schema);
  }

  List<String> columns(String table) {
    return inspect("DESCRIBE " + table);
  }

  private List<String> inspect(String sql) {
    // Giving up on a database could break a connection that holds the transaction's work.
    return session.transactions().isOpen() ? List.of() : firstColumn(sql);
  }

  private List<String> firstColumn(String sql) {
    Activity activity = new Activity();
    CompletableFuture<Void> limit =
        CompletableFuture.runAsync(
            activity::cancel,
            CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS));
    try {
      Outcome outcome = session.execute(Script.parse("", sql).get(0), List.of(), activity);
      List<String> names = new ArrayList<>();
      try (ResultStream stream = ((Outcome.Rows) outcome).stream()) {
        for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
          Vector first = Buffer.vectors(batch, stream.columns())[0];
          IntStream.range(0, batch.size()).forEach(row -> names.add(ValueText.of(first, row)));
        }
      }
      return names;
    } catch (PenstockException reportedWhenItIsRun) {
      return List.of();
    } finally {
      limit.cancel(false);
    }
  }
}
