package dev.penstock.cli;

import dev.penstock.engine.function.FunctionLibrary;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.parser.Script;
import dev.penstock.sql.plan.Planner;
import java.util.concurrent.CompletableFuture;

/** Sets up Calcite on another core while the command line is being read. */
final class HeadStart {
  private final CompletableFuture<?> done =
      CompletableFuture.runAsync(HeadStart::setUp, HeadStart::startThread);

  private static void startThread(Runnable work) {
    Thread thread = new Thread(work, "penstock-start");
    thread.setDaemon(true);
    thread.start();
  }

  private static void setUp() {
    Script.parse("", "SELECT a, count(*) FROM t('x') WHERE b = 1 GROUP BY 1");
    Planner.prime();
  }

  /** Two threads that first touch Calcite's classes at once could wait for each other for ever. */
  void await() {
    // These have nothing to do with Calcite, and are quick the second time.
    FunctionLibrary.standard();
    new ComponentRegistry(name -> false).withClassPath();
    done.exceptionally(metAgainByTheCaller -> null).join();
  }
}
