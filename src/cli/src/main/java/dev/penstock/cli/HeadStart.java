package dev.penstock.cli;

import dev.penstock.engine.function.FunctionLibrary;
import dev.penstock.parser.Script;
import java.util.concurrent.CompletableFuture;

/** Sets up the parser and the functions on another core while the command line is being read. */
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
    FunctionLibrary.standard();
  }

  /** Two threads that first touch Calcite's classes at once could wait for each other for ever. */
  void await() {
    done.exceptionally(metAgainByTheCaller -> null).join();
  }
}
