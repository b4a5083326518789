package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** EXPLAIN (FORMAT MERMAID). */
class MermaidTest {
  private Connection connection;

  @BeforeEach
  void open() throws SQLException {
    connection = DriverManager.getConnection("jdbc:penstock:mem");
    Sql.run(connection, "CREATE TABLE hits (url VARCHAR); CREATE TABLE few (n TINYINT)");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private String chart(String sql) throws SQLException {
    return String.join("\n", Sql.run(connection, sql)) + "\n";
  }

  @Test
  void framesEachBufferAndLetsNoTextPassForSyntax() throws SQLException {
    assertThat(
            chart(
                "EXPLAIN (FORMAT MERMAID) SELECT url, count(*) FROM hits WHERE url > '\"]<b>%%' GROUP BY url"))
        .isEqualTo(
            """
            flowchart TD
              subgraph b1 ["buffer 1"]
                n0["table<br>hits<br>columns#58; url"]
                n1["filter<br>url #62; '#34;#93;#60;b#62;#37;#37;'"]
              end
              subgraph b2 ["buffer 2"]
                n2["hash aggregate<br>count(#42;) by url"]
                n3["result"]
              end
              n0 --> n1
              n1 --> n2
              n2 --> n3
            """);
  }

  @Test
  void textStartsNoFormulaOrIcon() throws SQLException {
    assertThat(chart("EXPLAIN (FORMAT MERMAID) SELECT url || '$$ fa:fa-car' FROM hits"))
        .contains("'#36;#8203;#36; fa#58;#8203;fa-car'");
  }

  @Test
  void analyzeAddsCountsAndTheErrorOutputsThatWereTaken() throws SQLException {
    String load = "INSERT INTO few SELECT value FROM generate_series(126, 130) LOG ERRORS INTO bad";
    assertThat(chart("EXPLAIN (FORMAT MERMAID) " + load))
        .contains("n0 --> n1", "n0 -.-> e0([\"bad\"])")
        .doesNotContain("e1");
    assertThat(chart("EXPLAIN (ANALYZE, FORMAT MERMAID) " + load))
        .contains("n0 -->|\"5 rows\"| n1", "n1 -->|\"2 rows\"| n2")
        .contains("n1 -.->|\"3 rows\"| e1([\"bad\"])\n  style e1 stroke:#d1242f\n  linkStyle 3 ");
    assertThat(Sql.run(connection, "SELECT count(*) FROM few")).containsExactly("2");
  }

  @Test
  void secretIsMaskedBeforeItIsEscaped() throws SQLException {
    Sql.run(connection, "DECLARE @key VARCHAR SECRET = 'hush<hush'");
    assertThat(chart("EXPLAIN (FORMAT MERMAID) SELECT url FROM hits WHERE url > @key"))
        .contains("#42;#42;#42;")
        .doesNotContain("hush");
  }

  @Test
  void optionsAreToldFromAQueryInBrackets() throws SQLException {
    assertThat(chart("EXPLAIN (FORMAT TEXT) (SELECT 1)"))
        .startsWith("result")
        .isEqualTo(chart("EXPLAIN ((SELECT 1))"));
    assertThatThrownBy(() -> chart("EXPLAIN (FORMAT JSON) SELECT 1"))
        .hasMessageContaining("Expected TEXT or MERMAID");
  }
}
