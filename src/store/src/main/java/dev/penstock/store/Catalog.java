package dev.penstock.store;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The definitions of a workspace's tables and views, as rows of an H2 table.
 *
 * <p>H2 commits on every DDL statement. So a table's rows live in an H2 table with a name of its
 * own, made beforehand, and it is a row here that makes them the table: creating, replacing and
 * dropping then commit or roll back like any other change.
 */
final class Catalog {
  private static final ObjectMapper JSON =
      new ObjectMapper().setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE);

  private Catalog() {}

  /** Run by a new owner, before anyone else can connect. */
  static void setUp(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE SCHEMA IF NOT EXISTS "main";
          CREATE SCHEMA IF NOT EXISTS penstock;
          CREATE TABLE IF NOT EXISTS penstock.catalog (
            name_key VARCHAR PRIMARY KEY, storage VARCHAR, definition VARCHAR NOT NULL);
          CREATE TABLE IF NOT EXISTS penstock.attachments (
            name_key VARCHAR PRIMARY KEY, definition VARCHAR NOT NULL);
          CREATE TABLE IF NOT EXISTS penstock.functions (
            name_key VARCHAR PRIMARY KEY, definition VARCHAR NOT NULL);
          CREATE TABLE IF NOT EXISTS penstock.remarks (
            name_key VARCHAR PRIMARY KEY, definition VARCHAR NOT NULL);
          CREATE TABLE IF NOT EXISTS penstock.bookmarks (
            bookmark VARCHAR, item VARCHAR, state VARCHAR NOT NULL, PRIMARY KEY (bookmark, item));
          CREATE TABLE IF NOT EXISTS penstock.checkpoints (
            bookmark VARCHAR, item VARCHAR, state VARCHAR NOT NULL, PRIMARY KEY (bookmark, item));
          CREATE TABLE IF NOT EXISTS penstock.discarded (storage VARCHAR NOT NULL);
          DELETE FROM penstock.discarded
          """);
      RunTable.setUp(connection);
      // Left by a process that was killed while making a table, or still being read when replaced.
      String orphans =
          """
          SELECT table_name FROM information_schema.tables WHERE table_schema = 'main'
          EXCEPT SELECT storage FROM penstock.catalog
          """;
      for (String storage : texts(connection, orphans)) {
        statement.execute(H2Dialect.dropTable(storage));
      }
    }
  }

  static List<TableDefinition> all(Connection connection) throws SQLException {
    return parse(
        texts(connection, "SELECT definition FROM penstock.catalog ORDER BY name_key"),
        TableDefinition.class);
  }

  /** With a lock, waits for whoever is changing the entry and keeps others out until the commit. */
  static Optional<TableDefinition> find(Connection connection, String name, boolean lock)
      throws SQLException {
    String query =
        "SELECT definition FROM penstock.catalog WHERE name_key = ?" + (lock ? " FOR UPDATE" : "");
    return parse(texts(connection, query, Names.key(name)), TableDefinition.class).stream()
        .findFirst();
  }

  static boolean hasStorage(Connection connection, String storage) throws SQLException {
    return !texts(connection, "SELECT name_key FROM penstock.catalog WHERE storage = ?", storage)
        .isEmpty();
  }

  static void add(Connection connection, TableDefinition table) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO penstock.catalog VALUES (?, ?, ?)")) {
      insert.setString(1, Names.key(table.name()));
      insert.setString(2, table instanceof StoredTable stored ? stored.storage() : null);
      insert.setString(3, toJson(table));
      insert.executeUpdate();
    } catch (SQLIntegrityConstraintViolationException e) {
      throw StoreErrors.TABLE_EXISTS.error(
          "another connection has just made a table named " + table.name() + ".",
          "Choose another name.",
          e);
    }
  }

  static int remove(Connection connection, String name) throws SQLException {
    return update(connection, "DELETE FROM penstock.catalog WHERE name_key = ?", Names.key(name));
  }

  static int update(Connection connection, String sql, String... parameters) throws SQLException {
    try (PreparedStatement statement = prepare(connection, sql, parameters)) {
      return statement.executeUpdate();
    }
  }

  static PreparedStatement prepare(Connection connection, String sql, String... parameters)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int index = 0; index < parameters.length; index++) {
      statement.setString(index + 1, parameters[index]);
    }
    return statement;
  }

  static String toJson(Object entry) {
    try {
      return JSON.writeValueAsString(entry);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  static <T> List<T> parse(List<String> definitions, Class<T> kind) {
    List<T> tables = new ArrayList<>();
    for (String definition : definitions) {
      try {
        tables.add(JSON.readValue(definition, kind));
      } catch (JsonProcessingException e) {
        throw StoreErrors.WORKSPACE_UNUSABLE.error(
            "the catalog entry " + PenstockException.quote(definition) + " cannot be read.",
            "Restore the workspace from a copy.",
            e);
      }
    }
    return tables;
  }

  static List<String> texts(Connection connection, String query, String... parameters)
      throws SQLException {
    try (PreparedStatement statement = prepare(connection, query, parameters)) {
      List<String> texts = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          texts.add(rows.getString(1));
        }
      }
      return texts;
    }
  }
}
