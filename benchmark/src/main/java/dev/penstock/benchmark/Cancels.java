package dev.penstock.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** How soon a cancelled call returns, beside how long its work takes to be undone. */
final class Cancels {
  private static final long HEAD_START_MILLIS = 3000;
  private static final int BATCH_ENTRIES = 50_000;
  private static final String ROWS = "SELECT value, 'x' || value FROM generate_series(1, %s)";
  private static final String ENDLESS = ROWS.formatted("1000000000000");
  private static final String LOAD = "INSERT INTO t " + ENDLESS;

  /** Gets a call ready. */
  private interface Work {
    Call on(Connection connection) throws SQLException;
  }

  private record Call(Statement statement, Callable<?> run) {}

  /** Nanoseconds from the cancel. */
  private record Waits(long returned, long undone) {}

  private Cancels() {}

  static void compare(Options options, Inputs inputs) throws Exception {
    Path file =
        Files.writeString(
            inputs.scratch("load.sql"), "TASK load AS BEGIN ATOMIC " + LOAD + "; END;");
    Map<String, Work> works = new LinkedHashMap<>();
    works.put("A sort", plain(ENDLESS + " ORDER BY 2"));
    works.put(
        "An export",
        plain("COPY (" + ENDLESS + ") TO " + Tables.literal(inputs.scratch("cancelled.csv"))));
    works.put("A load", plain(LOAD));
    works.put("A batch of small loads", Cancels::batch);
    works.put(
        "A package", plain("CALL run_package(" + Tables.literal(file) + ", restart => true)"));

    Report.table("Cancelled", "The call returns", "The next change is done", "Ratio");
    try (ServerProcess server =
        ServerProcess.start(
            inputs.scratch("served"), options.threads(), "write,files,export,code")) {
      String embedded =
          "jdbc:penstock:" + inputs.scratch("embedded") + ";threads=" + options.threads();
      for (Map.Entry<String, Work> work : works.entrySet()) {
        report(work.getKey(), work.getValue(), embedded, options.runs());
        report(
            work.getKey() + ", through a server",
            work.getValue(),
            server.driverUrl(),
            options.runs());
      }
    }
  }

  private static Work plain(String sql) {
    return connection -> {
      Statement statement = connection.createStatement();
      return new Call(statement, () -> statement.execute(sql));
    };
  }

  private static Call batch(Connection connection) throws SQLException {
    PreparedStatement load = connection.prepareStatement("INSERT INTO t " + ROWS.formatted("?"));
    for (int entry = 0; entry < BATCH_ENTRIES; entry++) {
      load.setInt(1, 10_000);
      load.addBatch();
    }
    return new Call(load, load::executeBatch);
  }

  /** The limit is for every cancel, so the worst counts. */
  private static void report(String name, Work work, String url, int runs) throws Exception {
    long returned = 0;
    long undone = 0;
    try (Connection connection = DriverManager.getConnection(url);
        Statement other = connection.createStatement()) {
      other.execute("CREATE TABLE IF NOT EXISTS t (n BIGINT, v VARCHAR)");
      for (int run = 0; run < runs; run++) {
        Waits waits = cancel(work.on(connection), other);
        returned = Math.max(returned, waits.returned());
        undone = Math.max(undone, waits.undone());
      }
    }
    Report.row(name, returned / 1e9, undone / 1e9, (double) undone / returned);
  }

  private static Waits cancel(Call call, Statement other) throws Exception {
    try (Statement statement = call.statement()) {
      FutureTask<?> running = new FutureTask<>(call.run());
      new Thread(running).start();
      Thread.sleep(HEAD_START_MILLIS);
      long start = System.nanoTime();
      statement.cancel();
      awaitCancelled(running);
      long returned = System.nanoTime() - start;
      other.execute("DELETE FROM t WHERE 1 = 0");
      long undone = System.nanoTime() - start;
      try (ResultSet left = other.executeQuery("SELECT * FROM t")) {
        if (left.next()) {
          throw new IllegalStateException("A cancelled call has left rows.");
        }
      }
      return new Waits(returned, undone);
    }
  }

  private static void awaitCancelled(FutureTask<?> running) throws Exception {
    try {
      running.get();
    } catch (ExecutionException e) {
      if (String.valueOf(e.getMessage()).contains("CANCELLED")) {
        return;
      }
      throw e;
    }
    throw new IllegalStateException("The call ended before it was cancelled.");
  }
}
