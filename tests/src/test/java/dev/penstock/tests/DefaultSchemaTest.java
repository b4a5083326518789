package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** setCatalog and setSchema. Each table t says where it is. */
class DefaultSchemaTest extends EitherRoute {
  @TempDir Path folder;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = open("mem");
    run("CREATE TABLE t AS SELECT 'main' AS place");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private List<String> run(String sql) throws SQLException {
    return Sql.run(connection, sql);
  }

  private void attachWithSchemas() throws SQLException {
    Server.H2.attachTo(connection, folder);
    run("CALL execute_sql('dw', 'CREATE SCHEMA \"sales\"; CREATE SCHEMA \"main\"')");
    for (String schema : List.of("public", "sales")) {
      run(
          "CREATE TABLE dw."
              + schema
              + ".t (place VARCHAR PRIMARY KEY) AS SELECT '"
              + schema
              + "'");
    }
  }

  @Test
  void batchUsesTheDefaultSchema() throws SQLException {
    attachWithSchemas();
    connection.setCatalog("dw");
    connection.setSchema("sales");
    Statement batch = connection.createStatement();
    batch.addBatch("INSERT INTO t VALUES ('new')");
    batch.executeBatch();
    assertThat(run("SELECT * FROM dw.sales.t")).containsExactlyInAnyOrder("sales", "new");
  }

  @ParameterizedTest
  @EnumSource
  void everyStatementTakesAPlainNameForTheDefaultCatalogs(Server server) throws SQLException {
    server.attachTo(connection, folder);
    connection.setCatalog("DW");
    assertThat(connection.getCatalog()).isEqualTo("dw");
    assertThatThrownBy(() -> run("SELECT * FROM t")).hasMessageContaining("no such table: dw.");
    run(
        """
        CREATE TABLE t (id INT PRIMARY KEY, place VARCHAR(9));
        INSERT INTO t VALUES (1, 'a'), (2, 'b'), (2, 'twice') LOG ERRORS INTO bad;
        INSERT ALL INTO t SELECT 3, 'c';
        UPDATE x SET place = m.place FROM t AS x JOIN main.main.t AS m ON x.id = 1;
        MERGE INTO t USING (VALUES 4) AS s (id) ON t.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id, 'd');
        DELETE FROM t WHERE id = 2
        """);
    assertThat(run("SELECT t.id, dw.t.place FROM t ORDER BY 1"))
        .containsExactly("1 | main", "3 | c", "4 | d");
    assertThat(run("SELECT count(*) FROM row_count(t)")).containsExactly("3");
    assertThat(run("WITH t AS (VALUES 9) SELECT * FROM t")).containsExactly("9");
    assertThat(run("SHOW TABLES")).containsExactly("bad | table", "t | table");
    assertThat(run("DESCRIBE t")).hasSize(2);
    assertThat(run("SELECT {fn database()}")).containsExactly("dw");
    assertThat(
            Sql.values(
                connection.getMetaData().getPrimaryKeys(null, connection.getSchema(), "t"),
                "TABLE_CAT",
                "COLUMN_NAME"))
        .containsExactly("dw | id");
    run("TRUNCATE t; DROP TABLE t");
    connection.setCatalog(null);
    assertThat(run("SELECT * FROM t")).containsExactly("main");
    assertThat(run("SHOW TABLES FROM dw")).containsExactly("bad | table");
  }

  @Test
  void schemaOfTheDefaultCatalogWinsOverADatabaseOfItsName() throws SQLException {
    attachWithSchemas();
    connection.setCatalog("dw");
    assertThat(connection.getSchema()).isEqualTo("PUBLIC");
    assertThat(run("SELECT a.place, sales.t.place FROM t AS a, sales.t"))
        .containsExactly("public | sales");
    connection.setSchema("SALES");
    connection.setCatalog("dw");
    assertThat(run("SELECT place, current_schema() FROM t")).containsExactly("sales | sales");
    assertThat(run("SELECT * FROM dw.t")).containsExactly("public");
    for (String sql : List.of("SELECT * FROM main.t", "DELETE FROM main.t")) {
      assertThatThrownBy(() -> run(sql)).hasMessageContaining("no such table: dw.main.t");
    }
    assertThat(Sql.values(connection.getMetaData().getSchemas(), "TABLE_SCHEM")).contains("sales");
    assertThat(Sql.rows(connection.getMetaData().getFunctions(null, null, "abs"))).hasSize(1);
  }

  @Test
  void viewKeepsTheDefaultsThatItWasMadeUnder() throws SQLException {
    attachWithSchemas();
    run("CREATE VIEW of_main AS SELECT * FROM t");
    connection.setCatalog("dw");
    connection.setSchema("sales");
    run("CREATE VIEW main.main.of_sales AS SELECT * FROM t; ALTER TABLE main.main.t ADD n INT");
    assertThat(run("SELECT place FROM main.main.of_main")).containsExactly("main");
    connection.setCatalog("main");
    assertThat(run("SELECT * FROM of_sales")).containsExactly("sales");
  }

  @Test
  void schemasOfTheWorkspaceCanBeTheDefault() throws SQLException {
    connection.setSchema("sys");
    assertThat(run("SELECT count(*) FROM bookmarks")).containsExactly("0");
    assertThat(run("SHOW TABLES")).contains("runs | system table");
    assertThatThrownBy(() -> run("DROP TABLE t")).hasMessageContaining("can only be read");
    assertThatThrownBy(() -> run("SELECT * FROM t")).hasMessageContaining("There is main.main.t");
    assertThatThrownBy(() -> run("SELECT * FROM u")).hasMessageContaining("default schema is sys");
    connection.setSchema("temp");
    run("CREATE TABLE u AS SELECT * FROM main.t");
    connection.setSchema("");
    assertThat(run("SHOW TABLES")).containsExactly("u | temporary table", "t | table");
  }

  @Test
  void nameThatIsNotThereChangesNothing() throws SQLException {
    attachWithSchemas();
    assertThatThrownBy(() -> connection.setCatalog("dww"))
        .hasMessageContainingAll("UNKNOWN_DATABASE", "dw");
    assertThatThrownBy(() -> connection.setSchema("dw")).hasMessageContaining("setCatalog");
    connection.setCatalog("dw");
    assertThatThrownBy(() -> connection.setSchema("sale"))
        .hasMessageContainingAll("UNKNOWN_SCHEMA", "sales");
    assertThat(run("SELECT * FROM t")).containsExactly("public");
    run("DETACH dw");
    for (String sql : List.of("SELECT * FROM t", "DROP TABLE t")) {
      assertThatThrownBy(() -> run(sql)).hasMessageContaining("no database is attached as dw");
    }
  }

  @Test
  void schemaThatWasLastChosenComesBackWithItsCatalog() throws SQLException {
    attachWithSchemas();
    connection.setCatalog("dw");
    connection.setSchema("sales");
    connection.setCatalog("main");
    assertThat(run("SELECT * FROM t")).containsExactly("main");
    connection.setCatalog("dw");
    run("UPDATE t SET place = upper(sales.t.place) WHERE dw.sales.t.place <> ''");
    assertThat(run("SELECT * FROM t")).containsExactly("SALES");
    connection.setCatalog("main");
    connection.setSchema("main");
    connection.setCatalog("dw");
    assertThat(run("SELECT * FROM t")).containsExactly("public");
  }
}
