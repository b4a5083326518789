package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AttachedMetadataTest {
  @TempDir Path folder;

  private static void runNatively(String url, String script) throws SQLException {
    try (Connection direct = DriverManager.getConnection(url)) {
      for (String statement : script.split(";", -1)) {
        Sql.run(direct, statement);
      }
    }
  }

  private static List<String> lower(ResultSet rows, String... labels) throws SQLException {
    return Sql.values(rows, labels).stream().map(row -> row.toLowerCase(Locale.ROOT)).toList();
  }

  @ParameterizedTest
  @EnumSource(Server.class)
  void databaseIsACatalog(Server server) throws SQLException {
    try (Connection connection = Sql.inMemory()) {
      String comment =
          switch (server) {
            case H2, POSTGRES ->
                ";COMMENT ON TABLE shops IS 'all'; COMMENT ON COLUMN shops.city IS 'where'";
            case MARIADB ->
                ";ALTER TABLE shops COMMENT 'all', MODIFY city VARCHAR(20) COMMENT 'where'";
            case SQLITE -> "";
          };
      runNatively(
          server.attachTo(connection, folder),
          """
          CREATE TABLE shops (id INT NOT NULL PRIMARY KEY, city VARCHAR(20));
          CREATE TABLE sales (shop INT, amount INT, CONSTRAINT sold_in FOREIGN KEY (shop) REFERENCES shops (id));
          CREATE INDEX by_amount ON sales (amount, shop);
          CREATE VIEW shop_cities AS SELECT city FROM shops
          """
              + comment);
      DatabaseMetaData metadata = connection.getMetaData();
      assertThat(Sql.rows(metadata.getCatalogs())).containsExactly("dw", "main");
      String schema =
          switch (server) {
            case H2, POSTGRES -> "public";
            case MARIADB ->
                Sql.run(connection, "SELECT * FROM query('dw', 'SELECT database()')").get(0);
            case SQLITE -> null;
          };
      assertThat(lower(metadata.getSchemas("dw", schema), "TABLE_SCHEM"))
          .isEqualTo(schema == null ? List.of() : List.of(schema));
      assertThat(
              lower(
                  metadata.getTables("dw", schema, "%", new String[] {"TABLE", "VIEW"}),
                  "TABLE_CAT",
                  "TABLE_SCHEM",
                  "TABLE_NAME",
                  "TABLE_TYPE"))
          .containsExactly(
              "dw | " + schema + " | sales | table",
              "dw | " + schema + " | shops | table",
              "dw | " + schema + " | shop_cities | view");
      boolean remarks = server != Server.SQLITE;
      assertThat(lower(metadata.getTables("dw", schema, "shops", null), "REMARKS"))
          .containsExactly(remarks ? "all" : "null");
      assertThat(
              lower(
                  metadata.getColumns("dw", schema, "shops", "city"),
                  "TYPE_NAME",
                  "ORDINAL_POSITION",
                  "REMARKS"))
          .containsExactly("varchar | 2 | " + (remarks ? "where" : "null"));
      assertThat(lower(metadata.getPrimaryKeys("dw", schema, "shops"), "COLUMN_NAME", "KEY_SEQ"))
          .containsExactly("id | 1");
      assertThat(
              lower(
                  metadata.getIndexInfo("dw", schema, "sales", false, true),
                  "INDEX_NAME",
                  "NON_UNIQUE",
                  "COLUMN_NAME"))
          .containsSequence("by_amount | true | amount", "by_amount | true | shop");
      for (ResultSet keys :
          List.of(
              metadata.getImportedKeys("dw", schema, "sales"),
              metadata.getExportedKeys("dw", schema, "shops"),
              metadata.getCrossReference("dw", schema, "shops", "dw", schema, "sales"))) {
        assertThat(
                lower(
                    keys,
                    "PKTABLE_CAT",
                    "PKTABLE_SCHEM",
                    "PKTABLE_NAME",
                    "PKCOLUMN_NAME",
                    "FKTABLE_NAME",
                    "FKCOLUMN_NAME"))
            .containsExactly("dw | " + schema + " | shops | id | sales | shop");
      }
    }
  }

  @Test
  void brokenViewHidesNoOtherTable() throws SQLException {
    try (Connection connection = Sql.inMemory()) {
      runNatively(
          Server.H2.attachTo(connection, folder),
          "CREATE FORCE VIEW broken AS SELECT * FROM gone; CREATE TABLE whole (n INT)");
      ResultSet columns = connection.getMetaData().getColumns("dw", "PUBLIC", null, null);
      assertThat(Sql.values(columns, "TABLE_NAME")).containsExactly("WHOLE");
    }
  }

  @Test
  void databaseThatIsDownFailsOnlyTheCallsThatNameIt() throws Exception {
    try (Connection connection = Sql.inMemory()) {
      String url = Server.H2.freshDatabase(folder);
      DriverManager.getConnection(url).close();
      Sql.run(connection, "ATTACH '" + url + ";IFEXISTS=TRUE' AS dw; CREATE TABLE own (n INT)");
      Files.delete(Path.of(url.substring("jdbc:h2:file:".length()) + ".mv.db"));
      DatabaseMetaData metadata = connection.getMetaData();
      assertThat(Sql.rows(metadata.getCatalogs())).containsExactly("dw", "main");
      assertThat(Sql.values(metadata.getTables(null, null, null, null), "TABLE_NAME"))
          .contains("own");
      assertThatThrownBy(() -> metadata.getTables("dw", null, null, null))
          .isInstanceOf(SQLException.class)
          .hasMessageContaining("cannot connect to dw");
    }
  }
}
