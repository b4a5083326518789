package dev.penstock.parser;

import dev.penstock.parser.grammar.Grammar;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** What may follow a statement that loads, empties or drops a table. */
public record Clauses(@Nullable ErrorLog errorLog, @Nullable Fate bookmarks) {
  public static final Clauses NONE = new Clauses(null, null);

  /** LOG ERRORS. With no limit, any number of rows may be rejected. */
  public record ErrorLog(SqlIdentifier table, @Nullable SqlNode limit, boolean percent) {}

  /** What becomes of a table's bookmarks when its rows go. */
  public enum Fate {
    KEEP,
    RESET
  }

  static Clauses read(TokenReader in, Statement whole) {
    Statement statement = whole instanceof Statement.Explain explain ? explain.statement() : whole;
    Fate fate = fate(in, statement);
    ErrorLog log = in.sees("LOG", "ERRORS") ? errorLog(in, statement) : null;
    return new Clauses(log, fate == null ? fate(in, statement) : fate);
  }

  private static @Nullable Fate fate(TokenReader in, Statement statement) {
    boolean fits =
        statement instanceof Statement.Truncate
            || statement instanceof Statement.Drop
            || statement instanceof Statement.CreateTable;
    return Stream.of(Fate.values())
        .filter(fate -> fits && in.skips(fate.name(), "BOOKMARKS"))
        .findFirst()
        .orElse(null);
  }

  private static ErrorLog errorLog(TokenReader in, Statement statement) {
    if (!(statement instanceof Statement.Insert
        || statement instanceof Statement.FanOut
        || statement instanceof Statement.Change
        || statement instanceof Statement.Copy
        || (statement instanceof Statement.CreateTable create && create.query() != null))) {
      throw in.here(
          SourceText.SYNTAX_ERROR.error(
              "only a statement that loads rows takes LOG ERRORS.",
              "In a query, give the source on_error => 'skip'."));
    }
    in.expect("LOG", "ERRORS", "INTO");
    SqlIdentifier table = in.qualifiedName();
    if (!in.skips("REJECT", "LIMIT") || in.skips("UNLIMITED")) {
      return new ErrorLog(table, null, false);
    }
    SqlNode limit = in.parse(Grammar::UnsignedNumericLiteralOrParam);
    return new ErrorLog(table, limit, in.skips("PERCENT") || in.skips("%"));
  }
}
