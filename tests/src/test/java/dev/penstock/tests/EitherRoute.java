package dev.penstock.tests;

import com.google.common.base.Splitter;
import dev.penstock.store.Workspace;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test twice: with the driver embedded, and through a server. */
@ParameterizedClass
@EnumSource(EitherRoute.Route.class)
abstract class EitherRoute {
  enum Route {
    EMBEDDED,
    REMOTE
  }

  @Parameter Route route;

  private final Map<String, Served> servers = new HashMap<>();

  /** Takes what follows {@code jdbc:penstock:} in an embedded URL. */
  final String url(String target) {
    return route == Route.EMBEDDED
        ? "jdbc:penstock:" + target
        : servers.computeIfAbsent(target, EitherRoute::serve).url(Served.Protocol.OURS);
  }

  final Connection open(String target) throws SQLException {
    return DriverManager.getConnection(url(target));
  }

  private static Served serve(String target) {
    String[] parts = target.split(";", 2);
    return Served.unrestricted(
        () -> parts[0].equals("mem") ? Workspace.inMemory() : Workspace.at(Path.of(parts[0])),
        parts.length == 1 ? Map.of() : Splitter.on(';').withKeyValueSeparator('=').split(parts[1]),
        Served.USUAL);
  }

  /** Checks that no server is left with a connection or a statement. */
  final void awaitRelease() throws InterruptedException {
    for (Served served : servers.values()) {
      served.awaitUsage(0, 0);
    }
  }

  @AfterEach
  final void stopServers() throws InterruptedException {
    try {
      awaitRelease();
    } finally {
      servers.values().forEach(Served::close);
    }
  }
}
