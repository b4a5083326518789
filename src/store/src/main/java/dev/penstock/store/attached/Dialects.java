package dev.penstock.store.attached;

import static java.util.stream.Collectors.toSet;

import dev.penstock.engine.Names;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the dialect, and the settings that a driver needs before it connects. */
final class Dialects {
  private Dialects() {}

  static Dialect of(DatabaseMetaData database) throws SQLException {
    return switch (database.getDatabaseProductName()) {
      case "PostgreSQL" -> new PostgresDialect(database);
      case "MariaDB", "MySQL" -> new MysqlDialect(database);
      case "Microsoft SQL Server" -> new SqlServerDialect(database);
      case "SQLite" -> new SqliteDialect(database);
      case "DuckDB" -> new DuckDbDialect(database);
      case "H2" -> new AttachedH2Dialect(database);
      default -> new Dialect(database);
    };
  }

  /** The driver's properties: those given, and ours unless they or the URL name the same. */
  static Properties properties(String url, Map<String, String> given) {
    Properties properties = defaultsFor(url);
    // SQL Server's driver ignores case, and puts a property before the URL.
    Set<String> named =
        Stream.concat(Stream.of(url.split("[?&;]")), given.keySet().stream())
            .map(setting -> Names.key(setting.replaceFirst("(?s)=.*", "").strip()))
            .collect(toSet());
    properties.keySet().removeIf(key -> named.contains(Names.key(key.toString())));
    properties.putAll(given);
    return properties;
  }

  /** The properties that keep a database in a file from being made or written when it is opened. */
  static Map<String, String> leavingFilesAlone(String url) {
    if (url.startsWith("jdbc:h2:")) {
      return isH2Server(url)
          ? Map.of("IFEXISTS", "TRUE")
          : Map.of("IFEXISTS", "TRUE", "ACCESS_MODE_DATA", "r", "TRACE_LEVEL_FILE", "0");
    }
    if (url.startsWith("jdbc:sqlite:")) {
      return Map.of("open_mode", "1");
    }
    return url.startsWith("jdbc:duckdb:") ? Map.of("duckdb.read_only", "true") : Map.of();
  }

  static boolean isH2Server(String url) {
    return url.matches("(?s)jdbc:h2:(tcp|ssl):.*");
  }

  private static Properties defaultsFor(String url) {
    Properties defaults = new Properties();
    if (url.startsWith("jdbc:postgresql:")) {
      defaults.putAll(Map.of("ApplicationName", "Penstock", "tcpKeepAlive", "true"));
    } else if (url.startsWith("jdbc:sqlserver:")) {
      // By default a time is sent as a datetime, which counts 300ths of a second.
      defaults.putAll(Map.of("applicationName", "Penstock", "sendTimeAsDatetime", "false"));
    } else if (url.startsWith("jdbc:mariadb:") || url.startsWith("jdbc:mysql:")) {
      // With local files allowed, a server could ask the driver for any file of this user's.
      defaults.putAll(
          Map.of(
              "yearIsDateType", "false",
              "allowLocalInfile", "false",
              "rewriteBatchedStatements", Boolean.toString(url.startsWith("jdbc:mysql:")),
              "zeroDateTimeBehavior", "CONVERT_TO_NULL"));
    } else if (url.startsWith("jdbc:duckdb:")) {
      defaults.put("jdbc_stream_results", "true");
    }
    return defaults;
  }
}
