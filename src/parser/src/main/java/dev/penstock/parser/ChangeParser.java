package dev.penstock.parser;

import dev.penstock.parser.grammar.Grammar;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Reads the statements that change a table's rows, after their first word. */
final class ChangeParser {
  private ChangeParser() {}

  static Statement insert(TokenReader in) {
    in.skips("INTO");
    SqlIdentifier table = in.qualifiedName();
    if (in.skips("DEFAULT", "VALUES")) {
      SqlParserPos place = table.getParserPosition();
      SqlNode emptyRow = SqlStdOperatorTable.ROW.createCall(place);
      return new Statement.Insert(
          table, List.of(), false, SqlStdOperatorTable.VALUES.createCall(place, emptyRow));
    }
    boolean byName = in.skips("BY", "NAME");
    List<SqlIdentifier> columns =
        !byName && in.sees("(") && !in.seesQuery() ? in.bracketed(in::name) : List.of();
    if (!in.seesQuery()) {
      throw in.unexpected("VALUES or a query");
    }
    return new Statement.Insert(table, columns, byName, in.parse(Grammar::WholeQuery));
  }

  static Statement update(TokenReader in) {
    Statement.Target target = target(in);
    Statement.Action action = assignments(in, Statement.Match.BOTH, null);
    return new Statement.Change(
        target,
        in.skips("FROM") ? in.parse(Grammar::FromClause) : null,
        where(in),
        List.of(action),
        false);
  }

  static Statement delete(TokenReader in) {
    in.skips("FROM");
    Statement.Target target = target(in);
    SqlNode source = in.skips("USING") || in.skips("FROM") ? in.parse(Grammar::FromClause) : null;
    return new Statement.Change(
        target, source, where(in), List.of(deletion(Statement.Match.BOTH, null)), false);
  }

  static Statement merge(TokenReader in) {
    in.skips("INTO");
    Statement.Target target = target(in);
    in.expect("USING");
    SqlNode source = in.parse(Grammar::TableRef);
    in.expect("ON");
    SqlNode condition = in.parse(Grammar::ScalarExpression);
    List<Statement.Action> actions = new ArrayList<>();
    do {
      actions.add(when(in));
    } while (in.sees("WHEN"));
    return new Statement.Change(target, source, condition, List.copyOf(actions), true);
  }

  private static Statement.Target target(TokenReader in) {
    SqlIdentifier table = in.qualifiedName();
    return new Statement.Target(
        table,
        in.skips("AS") || in.seesName() ? in.name() : table.getComponent(table.names.size() - 1));
  }

  private static @Nullable SqlNode where(TokenReader in) {
    return in.skips("WHERE") ? in.parse(Grammar::ScalarExpression) : null;
  }

  private static Statement.Action when(TokenReader in) {
    in.expect("WHEN");
    boolean matched = !in.skips("NOT");
    in.expect("MATCHED");
    Statement.Match match =
        matched
            ? Statement.Match.BOTH
            : in.skips("BY", "SOURCE") ? Statement.Match.TARGET_ONLY : Statement.Match.SOURCE_ONLY;
    in.skips("BY", "TARGET");
    SqlNode condition = in.skips("AND") ? in.parse(Grammar::ScalarExpression) : null;
    in.expect("THEN");
    if (match == Statement.Match.SOURCE_ONLY) {
      in.expect("INSERT");
      List<SqlIdentifier> columns = in.sees("(") ? in.bracketed(in::name) : List.of();
      in.expect("VALUES");
      return new Statement.Action(match, condition, false, columns, in.bracketed(() -> value(in)));
    }
    if (in.skips("DELETE")) {
      return deletion(match, condition);
    }
    if (!in.skips("UPDATE")) {
      throw in.unexpected("UPDATE or DELETE");
    }
    return assignments(in, match, condition);
  }

  private static Statement.Action deletion(Statement.Match match, @Nullable SqlNode condition) {
    return new Statement.Action(match, condition, true, List.of(), List.of());
  }

  private static Statement.Action assignments(
      TokenReader in, Statement.Match match, @Nullable SqlNode condition) {
    in.expect("SET");
    List<SqlIdentifier> columns = new ArrayList<>();
    List<SqlNode> values =
        in.list(
            () -> {
              columns.add(in.qualifiedName());
              in.expect("=");
              return value(in);
            });
    return new Statement.Action(match, condition, false, List.copyOf(columns), values);
  }

  private static SqlNode value(TokenReader in) {
    return in.parse(in.sees("DEFAULT") ? Grammar::Default : Grammar::ScalarExpression);
  }
}
