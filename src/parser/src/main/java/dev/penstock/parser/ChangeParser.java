package dev.penstock.parser;

import dev.penstock.parser.grammar.Grammar;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;

/** Reads the statements that change a table's rows, after their first word. */
final class ChangeParser {
  private ChangeParser() {}

  static Statement insert(TokenReader in) {
    in.skips("INTO");
    SqlIdentifier table = in.qualifiedName();
    boolean byName = in.skips("BY", "NAME");
    List<SqlIdentifier> columns =
        !byName && in.sees("(") && !in.seesQuery() ? in.bracketed(in::name) : List.of();
    if (!in.seesQuery()) {
      throw in.unexpected("VALUES or a query");
    }
    return new Statement.Insert(table, columns, byName, in.parse(Grammar::WholeQuery));
  }
}
