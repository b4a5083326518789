package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.server.clients.Limits;
import dev.penstock.tests.Served.Protocol;
import java.io.File;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Clients that ask too much, fall silent or vanish, and servers that do. */
class ServerLimitsTest {
  private static final String ENDLESS = "generate_series(1, 1000000000000000)";
  private static final Duration LONG = Duration.ofMinutes(5);
  private static final Duration SHORT = Duration.ofMillis(700);

  @TempDir Path folder;
  private Served served;

  private void serve(Limits limits) {
    served = Served.start(folder, Served.settings(Served.WRITING, limits));
  }

  @AfterEach
  void leavesNothingBehind() throws Exception {
    served.close();
    served.awaitUsage(0, 0);
    assertThat(Sql.engineThreads()).isEmpty();
    assertThat(Sql.openFiles()).noneMatch(name -> name.startsWith(folder.toString()));
  }

  private static Future<List<String>> inBackground(Connection connection, String sql) {
    FutureTask<List<String>> task = new FutureTask<>(() -> Sql.run(connection, sql));
    new Thread(task).start();
    return task;
  }

  private static ResultSet endlessResult(Connection connection) throws SQLException {
    return connection.createStatement().executeQuery("SELECT value FROM " + ENDLESS);
  }

  @ParameterizedTest
  @EnumSource(names = {"OURS", "PROTOBUF"})
  void statementIsRefusedWhenNoTurnComes(Protocol protocol) throws Exception {
    serve(new Limits(2, 1, Duration.ofMillis(50), LONG));
    try (Connection first = served.connect(protocol);
        Connection second = served.connect(protocol)) {
      assertThatThrownBy(() -> served.connect(protocol)).hasMessageContaining("2 connections");
      ResultSet open = endlessResult(first);
      assertThatThrownBy(() -> Sql.run(second, "VALUES 1")).hasMessageContaining("--max-queries");
      open.getStatement().close();
      served.awaitUsage(2, 0);
      assertThat(Sql.run(second, "VALUES 1")).containsExactly("1");
    }
  }

  @Test
  void statementWaitsForItsTurnAndCanTimeOutMeanwhile() throws Exception {
    serve(new Limits(2, 1, LONG, LONG));
    try (Connection first = served.connect(Protocol.OURS);
        Connection second = served.connect(Protocol.OURS)) {
      ResultSet open = endlessResult(first);
      Future<List<String>> waiting = inBackground(second, "VALUES 1");
      Statement impatient = first.createStatement();
      impatient.setQueryTimeout(1);
      assertThatThrownBy(() -> impatient.execute("VALUES 2"))
          .isInstanceOf(SQLTimeoutException.class);
      assertThat(waiting).isNotDone();
      open.close();
      assertThat(waiting.get()).containsExactly("1");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OURS", "PROTOBUF"})
  void idleResultIsClosedAndSaysSo(Protocol protocol) throws Exception {
    serve(Limits.of(4, SHORT));
    try (Connection connection = served.connect(protocol)) {
      ResultSet forgotten = endlessResult(connection);
      while (served.server().usage().statements() > 0) {
        assertThat(Sql.rows(connection.getMetaData().getCatalogs())).containsExactly("main");
        Thread.sleep(50);
      }
      assertThatThrownBy(() -> Sql.rows(forgotten)).hasMessageContaining("--idle-timeout");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OURS", "PROTOBUF"})
  void idleTransactionIsUndoneAndCannotBeCommitted(Protocol protocol) throws Exception {
    serve(Limits.of(4, SHORT));
    try (Connection owner = Sql.open(folder);
        Connection idle = served.connect(protocol)) {
      Sql.run(owner, "CREATE TABLE t (n INT PRIMARY KEY)");
      idle.setAutoCommit(false);
      Sql.run(idle, "INSERT INTO t VALUES (1)");
      served.awaitUsage(0, 0);
      assertThatThrownBy(idle::commit)
          .hasMessageContaining("CONNECTION_LOST")
          .hasMessageMatching("(?s).*(rolled it back|has undone anything).*");
      assertThat(Sql.run(owner, "INSERT INTO t VALUES (1); SELECT count(*) FROM t"))
          .containsExactly("1");
    }
  }

  @Test
  void silentAvaticaClientComesBackWithItsSettingsAndNoOtherStatement() throws Exception {
    serve(Limits.of(4, SHORT));
    try (Connection ours = served.connect(Protocol.OURS);
        Connection avatica =
            DriverManager.getConnection(
                served.url(Protocol.PROTOBUF) + ";transparent_reconnection=true")) {
      Sql.run(ours, "CREATE TABLE t (n INT)");
      avatica.setAutoCommit(false);
      PreparedStatement earlier = avatica.prepareStatement("SELECT 'earlier'");
      served.awaitUsage(1, 0);
      avatica.prepareStatement("SELECT 'later'");
      assertThatThrownBy(earlier::executeQuery).hasMessageContaining("Prepare it again");
      Sql.run(avatica, "INSERT INTO t VALUES (1)");
      avatica.rollback();
      assertThat(Sql.run(ours, "SELECT n FROM t")).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OURS", "PROTOBUF"})
  void queryOfAVanishedClientStops(Protocol protocol) throws Exception {
    serve(Served.USUAL);
    Future<List<String>> query;
    try (Relay relay = new Relay(served.port())) {
      query =
          inBackground(
              DriverManager.getConnection(Served.url(protocol, relay.address(), Served.PASSWORD)),
              "SELECT count(*) FROM " + ENDLESS);
      served.awaitUsage(1, 1);
    }
    // Avatica's connections outlive their sockets.
    served.awaitUsage(protocol == Protocol.OURS ? 0 : 1, 0);
    assertThatThrownBy(query::get).isInstanceOf(ExecutionException.class);
  }

  @ParameterizedTest
  @EnumSource(names = {"OURS", "PROTOBUF"})
  void stoppingTheServerUndoesALoad(Protocol protocol) throws Exception {
    serve(Served.USUAL);
    Connection connection = served.connect(protocol);
    Sql.run(connection, "CREATE TABLE t (n BIGINT)");
    Future<List<String>> load =
        inBackground(
            connection,
            "INSERT INTO t SELECT value FROM " + ENDLESS + " WHERE value % 1000000 = 1");
    served.awaitUsage(1, 1);
    served.close();
    // The socket may close before the reply has left.
    assertThatThrownBy(load::get)
        .isInstanceOf(ExecutionException.class)
        .hasMessageNotContaining("a database cannot be reached");
    if (protocol == Protocol.OURS) {
      assertThatThrownBy(load::get).hasCauseInstanceOf(SQLNonTransientConnectionException.class);
      assertThat(connection.isValid(5)).isFalse();

      connection.close();
    }
    try (Connection owner = Sql.open(folder)) {
      assertThat(Sql.run(owner, "SELECT count(*) FROM t")).containsExactly("0");
    }
  }

  @Test
  void networkTimeOutGivesUpOnASilentServer() throws Exception {
    serve(Served.USUAL);
    try (Relay relay = new Relay(served.port());
        Connection connection =
            DriverManager.getConnection(
                Served.url(Protocol.OURS, relay.address(), Served.PASSWORD))) {
      assertThat(connection.isValid(30)).isTrue();
      relay.fallSilent();
      assertThat(connection.isValid(1)).isFalse();
      connection.setNetworkTimeout(Runnable::run, 100);
      assertThatThrownBy(() -> Sql.run(connection, "VALUES 1"))
          .hasMessageContaining("network time-out");
      assertThat(connection.isClosed()).isTrue();
    }
  }

  /** No test can make a machine fall silent, so this reads the socket's timer from the kernel. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void silentSocketIsProbedWithinHalfAMinute() throws Exception {
    serve(Served.USUAL);
    Pattern probed =
        Pattern.compile(":%04X \\S+ 01 \\S+ 02:(\\p{XDigit}{8})".formatted(served.port()));
    try (Socket silent = new Socket("127.0.0.1", served.port())) {
      Served.await(() -> probed.matcher(kernelSockets()).find());
      Matcher timer = probed.matcher(kernelSockets());
      assertThat(silent.isConnected() && timer.find()).isTrue();
      assertThat(Duration.ofMillis(10 * Long.parseLong(timer.group(1), 16)))
          .isLessThanOrEqualTo(Duration.ofSeconds(30));
    }
  }

  private static String kernelSockets() {
    return Stream.of("/proc/net/tcp", "/proc/net/tcp6")
        .map(File::new)
        .filter(File::exists)
        .map(Assertions::contentOf)
        .collect(Collectors.joining());
  }
}
