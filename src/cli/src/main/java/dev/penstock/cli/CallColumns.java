package dev.penstock.cli;

import dev.penstock.api.Column;
import dev.penstock.parser.Script;
import dev.penstock.sql.plan.Query;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.session.SessionOptions;
import dev.penstock.store.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Finds the columns of a file or a source's call by planning it. That happens in a session of its
 * own, which has no attached database to wait for and no transaction to disturb.
 */
final class CallColumns implements AutoCloseable {
  private static final long PATIENCE_MILLIS = 2000;

  private final ExecutorService planner =
      Executors.newSingleThreadExecutor(
          work -> {
            Thread thread = new Thread(work, "penstock-completion");
            thread.setDaemon(true);
            return thread;
          });
  private final Map<String, CompletableFuture<List<String>>> known = new HashMap<>();
  private final Session scratch;
  private final CompletableFuture<List<String>> warmUp;

  /** Also loads the planner's classes, while the first statement is being typed. */
  CallColumns(SessionOptions options) {
    scratch = new Session(Workspace.inMemory(), options);
    warmUp = start("generate_series(1, 1)");
  }

  /** Two threads that first touch Calcite's classes at once could wait for each other for ever. */
  void awaitWarmUp() {
    warmUp.join();
  }

  /** Empty if it is wrong or slow. A slow one goes on, and may be known at the next asking. */
  List<String> of(String table) {
    return known
        .computeIfAbsent(table, this::start)
        .copy()
        .completeOnTimeout(List.of(), PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
        .join();
  }

  /** A statement may change the files. */
  void forget() {
    known.clear();
  }

  private CompletableFuture<List<String>> start(String table) {
    return CompletableFuture.supplyAsync(() -> plan(table), planner)
        .exceptionally(reportedWhenItIsRun -> List.of());
  }

  private List<String> plan(String table) {
    return scratch
        .describe(Script.parse("", "SELECT * FROM " + table).get(0))
        .map(Query::columns)
        .orElse(List.of())
        .stream()
        .map(Column::name)
        .toList();
  }

  @Override
  public void close() {
    planner.shutdownNow();
  }
}
