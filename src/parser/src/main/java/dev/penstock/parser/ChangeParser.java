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
    if (in.sees("ALL") || in.sees("FIRST", "WHEN") || in.sees("FIRST", "INTO")) {
      return fanOut(in);
    }
    in.skips("INTO");
    SqlIdentifier table = in.qualifiedName();
    if (in.skips("DEFAULT", "VALUES")) {
      SqlParserPos place = table.getParserPosition();
      SqlNode emptyRow = SqlStdOperatorTable.ROW.createCall(place);
      return new Statement.Insert(
          table, List.of(), false, SqlStdOperatorTable.VALUES.createCall(place, emptyRow));
    }
    boolean byName = in.skips("BY", "NAME");
    List<SqlIdentifier> columns = byName ? List.of() : columnList(in);
    if (!in.seesQuery()) {
      throw in.unexpected("VALUES or a query");
    }
    return new Statement.Insert(table, columns, byName, in.parse(Grammar::WholeQuery));
  }

  private static List<SqlIdentifier> columnList(TokenReader in) {
    return (in.sees("(") && !in.seesQuery()) ? in.bracketed(in::name) : List.of();
  }

  private static Statement fanOut(TokenReader in) {
    boolean firstOnly = !in.skips("ALL") && in.skips("FIRST");
    List<Statement.Route> routes = new ArrayList<>();
    if (!firstOnly && !in.sees("WHEN")) {
      routes.add(new Statement.Route(null, false, branches(in)));
    } else if (!in.sees("WHEN")) {
      throw in.unexpected("WHEN and a condition; INSERT ALL needs none");
    }
    boolean conditional = in.sees("WHEN");
    while (in.skips("WHEN")) {
      SqlNode condition = in.parse(Grammar::ScalarExpression);
      in.expect("THEN");
      routes.add(new Statement.Route(condition, false, branches(in)));
    }
    if (conditional && in.skips("ELSE")) {
      routes.add(new Statement.Route(null, true, branches(in)));
    }
    if (!in.seesQuery()) {
      throw in.unexpected("WHEN, INTO or a query");
    }
    return new Statement.FanOut(firstOnly, List.copyOf(routes), in.parse(Grammar::WholeQuery));
  }

  private static List<Statement.Branch> branches(TokenReader in) {
    List<Statement.Branch> branches = new ArrayList<>();
    do {
      in.expect("INTO");
      SqlIdentifier table = in.qualifiedName();
      boolean byName = in.skips("BY", "NAME");
      List<SqlIdentifier> columns = byName ? List.of() : columnList(in);
      List<SqlNode> values =
          in.skips("VALUES") ? in.bracketed(() -> in.parse(Grammar::ScalarExpression)) : List.of();
      branches.add(new Statement.Branch(table, columns, byName, values));
    } while (in.sees("INTO"));
    return List.copyOf(branches);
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
