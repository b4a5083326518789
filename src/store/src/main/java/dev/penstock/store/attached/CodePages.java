package dev.penstock.store.attached;

import java.nio.charset.Charset;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** SQL Server stores a question mark for what the code page of a VARCHAR lacks, with no error. */
final class CodePages {
  private CodePages() {}

  /** The character set of each column that does not hold Unicode, by the column's SQL. */
  static Map<String, Charset> of(Line line, AttachedTable table) throws SQLException {
    Map<String, Charset> charsets = new HashMap<>();
    try (PreparedStatement query =
        line.prepare(
            """
            SELECT name, CAST(COLLATIONPROPERTY(collation_name, 'CodePage') AS int) FROM sys.columns
            WHERE object_id = OBJECT_ID(?) AND TYPE_NAME(system_type_id) IN ('char', 'varchar', 'text')
            """)) {
      query.setString(1, table.sql(line.dialect));
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          String column = line.dialect.quote(rows.getString(1));
          // Neither name is known for 65001, which is UTF-8.
          Stream.of("windows-" + rows.getInt(2), "cp" + rows.getInt(2))
              .filter(Charset::isSupported)
              .findFirst()
              .ifPresent(name -> charsets.put(column, Charset.forName(name)));
        }
      }
    }
    return charsets;
  }
}
