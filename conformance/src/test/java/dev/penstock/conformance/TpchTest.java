package dev.penstock.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.BufferedWriter;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The 22 queries of TPC-H over stored tables, beside DuckDB over the same generated rows. */
class TpchTest {
  private static Connection penstock;
  private static Connection duckDb;

  @BeforeAll
  static void load(@TempDir Path folder) throws Exception {
    penstock = DriverManager.getConnection("jdbc:penstock:mem");
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    for (TpchTable<?> table : TpchTable.getTables()) {
      String name = table.getTableName();
      run(penstock, "CREATE TABLE " + name + " AS SELECT * FROM tpch('" + name + "')");
      Path file = folder.resolve(name);
      try (BufferedWriter out = Files.newBufferedWriter(file)) {
        for (TpchEntity row : table.createGenerator(TpchRows.SCALE, 1, 1)) {
          out.append(row.toLine().replaceFirst("\\|$", "\n"));
        }
      }
      String columns =
          table.getColumns().stream()
              .map(column -> column.getColumnName() + " " + TpchRows.typeOf(column))
              .collect(Collectors.joining(", "));
      run(duckDb, "CREATE TABLE " + name + " (" + columns + ")");
      run(duckDb, "COPY " + name + " FROM '" + file + "' (DELIMITER '|', HEADER false)");
    }
  }

  @AfterAll
  static void close() throws SQLException {
    penstock.close();
    duckDb.close();
  }

  static IntStream queries() {
    return IntStream.rangeClosed(1, 22);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void givesTheAnswerThatDuckDbGives(int number) throws Exception {
    String script;
    try (InputStream in = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
      script = new String(in.readAllBytes(), StandardCharsets.UTF_8).replaceAll("--.*", "").strip();
    }
    List<Object> expected = run(duckDb, script);
    List<Object> actual = run(penstock, script);
    assertThat(actual).isNotEmpty().hasSameSizeAs(expected);
    for (int cell = 0; cell < expected.size(); cell++) {
      // DuckDB's averages and quotients of decimals are doubles, where ours stay decimals.
      if (expected.get(cell) instanceof Double inexact) {
        assertThat(((Number) actual.get(cell)).doubleValue()).isCloseTo(inexact, within(1e-6));
      } else if (expected.get(cell) instanceof Number exact) {
        assertThat(new BigDecimal(actual.get(cell).toString()))
            .isEqualByComparingTo(exact.toString());
      } else {
        assertThat(actual.get(cell)).hasToString(expected.get(cell).toString());
      }
    }
  }

  /** The values that the script's queries give, row after row. */
  private static List<Object> run(Connection connection, String script) throws SQLException {
    List<Object> cells = new ArrayList<>();
    for (String sql : script.split(";")) {
      try (Statement statement = connection.createStatement()) {
        ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
        while (rows != null && rows.next()) {
          for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
            cells.add(rows.getObject(column));
          }
        }
      }
    }
    return cells;
  }
}
