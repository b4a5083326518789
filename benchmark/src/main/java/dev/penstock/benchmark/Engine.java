package dev.penstock.benchmark;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * One side of the comparison.
 *
 * @param log the SQL that reads the log as a table
 */
record Engine(Connection connection, String log) implements AutoCloseable {
  // Nothing is left for DuckDB to detect, and it need not look for quotes or comments.
  // The buffer is the size at which it ran fastest, of those from 2 MiB to its default.
  private static final String READ_CSV =
      """
      read_csv(%s, auto_detect = false, header = false, skip = %d, delim = ' ',
        new_line = '\\r\\n', quote = '', escape = '', nullstr = '-', buffer_size = 8388608,
        columns = {'date': 'DATE', 'time': 'TIME', 's_ip': 'VARCHAR', 'cs_method': 'VARCHAR',
          'cs_uri_stem': 'VARCHAR', 'cs_uri_query': 'VARCHAR', 's_port': 'INTEGER',
          'cs_username': 'VARCHAR', 'c_ip': 'VARCHAR', 'cs_user_agent': 'VARCHAR',
          'cs_referer': 'VARCHAR', 'sc_status': 'INTEGER', 'sc_substatus': 'INTEGER',
          'sc_win32_status': 'BIGINT', 'time_taken': 'BIGINT'})
      """;

  static Engine penstock(Path log, int threads) throws SQLException {
    return new Engine(
        DriverManager.getConnection("jdbc:penstock:mem;threads=" + threads),
        "iis_log(" + literal(log) + ")");
  }

  static Engine duckDb(Path log, int threads) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("threads", Integer.toString(threads));
    return new Engine(
        DriverManager.getConnection("jdbc:duckdb:", settings),
        READ_CSV.formatted(literal(log), LogGenerator.HEADER.size()));
  }

  /** Plans and runs a query from its text, and reads every value of the result. */
  Answer run(Query query) throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query.sql().replace("{log}", log))) {
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (int column = 1; column <= width; column++) {
          row.add(result.getObject(column));
        }
        rows.add(row);
      }
    }
    return new Answer(rows);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
