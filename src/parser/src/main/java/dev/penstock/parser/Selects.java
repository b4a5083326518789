package dev.penstock.parser;

import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds the queries that statements imply. */
public final class Selects {
  private Selects() {}

  /** {@code SELECT * FROM table}. */
  public static SqlSelect allFrom(SqlNode table) {
    return of(List.of(SqlIdentifier.star(table.getParserPosition())), table, null);
  }

  /** {@code SELECT items FROM table WHERE condition}. */
  public static SqlSelect of(
      List<SqlNode> items, @Nullable SqlNode table, @Nullable SqlNode condition) {
    SqlParserPos position = (table == null ? items.get(0) : table).getParserPosition();
    return new SqlSelect(
        position,
        null,
        new SqlNodeList(items, position),
        table,
        condition,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }
}
