package dev.penstock.sql.session;

import dev.penstock.parser.Clauses;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Statement;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.plan.FullNames;
import dev.penstock.sql.plan.Planner;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;

/** The tables that a statement acts on, apart from those that its queries read. */
final class Subjects {
  private Subjects() {}

  static List<SqlIdentifier> of(Statement statement) {
    if (statement instanceof Statement.Explain explain) {
      return of(explain.statement());
    }
    if (statement instanceof Statement.FanOut fanOut) {
      return fanOut.routes().stream()
          .flatMap(route -> route.branches().stream())
          .map(Statement.Branch::table)
          .toList();
    }
    if (statement instanceof Statement.Drop drop) {
      return drop.names();
    }
    if (statement instanceof Statement.Describe describe
        && describe.subject() instanceof SqlIdentifier name) {
      return List.of(name);
    }
    if (statement instanceof Statement.DropIndex drop) {
      return Stream.ofNullable(drop.table()).toList();
    }
    if (statement instanceof Statement.Creation creation) {
      return List.of(creation.name());
    }
    return statement instanceof Statement.OnTable one ? List.of(one.table()) : List.of();
  }

  /**
   * Writes their names in full, and the error table's, so that the rest need not know of defaults.
   */
  static void spellOut(ParsedStatement.Tree tree, Planner planner) {
    FullNames full = new FullNames(planner.context());
    Statement statement =
        tree.statement() instanceof Statement.Explain explain
            ? explain.statement()
            : tree.statement();
    UnaryOperator<SqlIdentifier> spelling =
        statement instanceof Statement.Creation ? full::ofNew : full::of;
    of(statement)
        .forEach(name -> name.setNames(planner.at(name, () -> spelling.apply(name)).names, null));
    if (statement instanceof Statement.Drop drop && drop.ifExists()) {
      drop.names().forEach(name -> takeAsTemporaryIfAbsent(name, planner.context()));
    }
    Clauses.ErrorLog log = tree.clauses().errorLog();
    if (log != null) {
      log.table().setNames(planner.at(log.table(), () -> full.of(log.table())).names, null);
    }
  }

  /** One who may make only temporary tables drops each, if it exists, before making it. */
  private static void takeAsTemporaryIfAbsent(SqlIdentifier name, StatementContext context) {
    if (name.isSimple()
        && context.permissions().mayChangeTemporary()
        && context.catalog().find(name.getSimple()).isEmpty()) {
      name.setNames(List.of(StatementContext.TEMP, name.getSimple()), null);
    }
  }
}
