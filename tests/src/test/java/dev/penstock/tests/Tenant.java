package dev.penstock.tests;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A process that uses a shared workspace on several connections until its input ends: either to
 * load or, as a BI tool, to browse and query. It prints a line for each thing that it has done.
 */
final class Tenant {
  private static final int CONNECTIONS = 2;
  private static volatile boolean leaving;

  private Tenant() {}

  /** The arguments are the workspace, the role, and a number that no other tenant has. */
  public static void main(String[] arguments) throws Exception {
    List<Thread> threads = new ArrayList<>();
    for (int each = 0; each < CONNECTIONS; each++) {
      long firstLoad = (Long.parseLong(arguments[2]) * CONNECTIONS + each) * 1_000_000;
      threads.add(new Thread(() -> work(arguments[0], arguments[1].equals("load"), firstLoad)));
      threads.get(each).start();
    }
    System.in.readAllBytes();
    leaving = true;
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private static void work(String workspace, boolean loads, long firstLoad) {
    Random random = new Random(firstLoad);
    long load = firstLoad;
    while (!leaving) {
      try (Connection connection = DriverManager.getConnection("jdbc:penstock:" + workspace)) {
        for (int left = 1 + random.nextInt(8); left > 0 && !leaving; left--) {
          if (loads) {
            load(connection, load++, random);
          } else {
            browse(connection);
          }
          Thread.sleep(random.nextInt(loads ? 100 : 300));
        }
      } catch (SQLException e) {
        if (!e.getMessage().matches("(?s)(OWNER_LOST|OUTCOME_UNKNOWN).*")) {
          e.printStackTrace();
        }
        System.out.println("interrupted " + load);
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private static void load(Connection connection, long load, Random random) throws SQLException {
    int size = 1 + random.nextInt(random.nextInt(10) == 0 ? 5000 : 200);
    boolean keep = random.nextInt(5) > 0;
    Sql.run(
        connection,
        """
        BEGIN;
        INSERT INTO facts SELECT %1$d, value, %2$d FROM generate_series(1, %2$d);
        INSERT INTO loads VALUES (%1$d, %2$d, %3$b);
        %4$s
        """
            .formatted(load, size, keep, keep ? "COMMIT" : "ROLLBACK"));
    System.out.println((keep ? "committed " : "undone ") + load);
    if (random.nextInt(10) == 0) {
      replaceSummary(connection);
    }
  }

  /** Of two that replace it at once, the later is told to run again. */
  private static void replaceSummary(Connection connection) throws SQLException {
    try {
      Sql.run(
          connection,
          "CREATE OR REPLACE TABLE summary AS SELECT value FROM generate_series(1, 50)");
    } catch (SQLTransactionRollbackException e) {
      if (!e.getMessage().startsWith("TABLE_CHANGED")) {
        throw e;
      }
      replaceSummary(connection);
    }
  }

  private static void browse(Connection connection) throws SQLException {
    List<Object> seen =
        List.of(
            Sql.values(connection.getMetaData().getTables(null, "main", "%", null), "TABLE_NAME"),
            Sql.run(
                connection, "SELECT load_id FROM facts GROUP BY 1 HAVING count(*) <> max(total)"),
            Sql.run(connection, "SELECT count(*) FROM summary"));
    if (!seen.toString().equals("[[facts, loads, summary], [], [50]]")) {
      System.err.println("saw " + seen);
    }
    System.out.println("browsed");
  }
}
