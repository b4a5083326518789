package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The driver under HikariCP. */
class PoolTest extends EitherRoute {
  @TempDir Path folder;

  private HikariDataSource pool(int size) {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(url(folder.resolve("workspace").toString()));
    config.setMaximumPoolSize(size);
    config.setAutoCommit(false);
    config.setSchema("main");
    config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    return new HikariDataSource(config);
  }

  @AfterEach
  void leavesNothingBehind() throws Exception {
    awaitRelease();
    assertThat(Sql.engineThreads()).isEmpty();
    assertThat(Sql.openFiles()).noneMatch(name -> name.startsWith(folder.toString()));
  }

  @Test
  void returnedConnectionIsRolledBackAndReset() throws Exception {
    try (HikariDataSource pool = pool(1)) {
      ResultSet abandoned;
      try (Connection connection = pool.getConnection()) {
        Sql.run(connection, "CREATE TABLE t (n INT)");
        connection.commit();
        Sql.run(connection, "INSERT INTO t VALUES (1)");
        connection.setReadOnly(true);
        abandoned =
            connection
                .createStatement()
                .executeQuery("SELECT n FROM numbers(1000000000000, 1000000000000)");
      }
      assertThat(abandoned.isClosed()).isTrue();
      try (Connection connection = pool.getConnection()) {
        assertThat(Sql.run(connection, "INSERT INTO t VALUES (2); SELECT n FROM t"))
            .containsExactly("2");
      }
    }
  }

  @Test
  void manyThreadsShareAFewConnections() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try (HikariDataSource pool = pool(3)) {
      commit(pool, "CREATE TABLE t (n INT)");
      List<Callable<List<String>>> inserts =
          IntStream.rangeClosed(1, 24)
              .<Callable<List<String>>>mapToObj(
                  n -> () -> commit(pool, "INSERT INTO t VALUES (" + n + ")"))
              .toList();
      for (Future<List<String>> insert : threads.invokeAll(inserts)) {
        insert.get();
      }
      assertThat(commit(pool, "SELECT count(*), sum(n) FROM t")).containsExactly("24 | 300");
    } finally {
      threads.shutdown();
    }
  }

  private static List<String> commit(HikariDataSource pool, String sql) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      List<String> rows = Sql.run(connection, sql);
      connection.commit();
      return rows;
    }
  }
}
