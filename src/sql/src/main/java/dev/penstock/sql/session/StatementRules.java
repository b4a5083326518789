package dev.penstock.sql.session;

import dev.penstock.parser.Clauses;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Statement;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.plan.AttachedName;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;

/**
 * The grant that each kind of statement needs, whatever it names, unless that is only temporary
 * tables. A kind that is not listed here is for the owner alone, on a connection that is not
 * read-only.
 */
final class StatementRules {
  private StatementRules() {}

  static void check(ParsedStatement.Tree tree, Permissions permissions) {
    if (permissions.isOwner() && !permissions.readOnly()) {
      return;
    }
    check(tree.statement(), permissions);
    Clauses.ErrorLog log = tree.clauses().errorLog();
    if (log != null
        && !(AttachedName.isTemporary(log.table()) && permissions.mayChangeTemporary())) {
      permissions.requireChange(Grant.WRITE, "add to an error table");
    }
    if (tree.clauses().bookmarks() == Clauses.Fate.RESET) {
      permissions.require(Grant.FILES, "reset bookmarks");
    }
  }

  private static void check(Statement statement, Permissions permissions) {
    if (statement instanceof Statement.Explain explain) {
      check(explain.statement(), permissions);
    } else if ((changesRows(statement) || defines(statement)) && isOnTemporary(statement)) {
      if (!permissions.mayChangeTemporary()) {
        permissions.require(Grant.TEMP, "make temporary tables");
      }
    } else if (statement instanceof Statement.DropIndex drop
        && drop.table() == null
        && permissions.mayChangeTemporary()) {
      // Only the catalog says whose index it is, so that is checked when it has been found.
      return;
    } else if (changesRows(statement)) {
      permissions.requireChange(Grant.WRITE, "change rows");
    } else if (defines(statement)) {
      permissions.requireChange(Grant.WRITE, "make, alter or drop tables and views");
    } else if (statement instanceof Statement.ResetBookmark) {
      permissions.requireChange(Grant.WRITE, "reset bookmarks");
      permissions.require(Grant.FILES, "reset bookmarks");
    } else if (statement instanceof Statement.Copy) {
      permissions.requireChange(Grant.EXPORT, "write files");
    } else if (statement instanceof Statement.Call) {
      permissions.requireChange(Grant.CODE, "call procedures");
    } else if (statement instanceof Statement.Attach || statement instanceof Statement.Detach) {
      permissions.requireChange(Grant.CODE, "attach or detach databases");
    } else if (statement instanceof Statement.CreateFunction
        || statement instanceof Statement.DropFunction) {
      permissions.requireChange(Grant.CODE, "make or drop functions");
    } else if (!onlyReads(statement)) {
      if (permissions.isOwner()) {
        permissions.requireChange(Grant.WRITE, "run this statement");
      }
      throw SqlErrors.NOT_ALLOWED.error(
          "only the workspace's owner may run this statement.", "No flag of the server allows it.");
    }
  }

  private static boolean isOnTemporary(Statement statement) {
    List<SqlIdentifier> tables = Subjects.of(statement);
    return !tables.isEmpty() && tables.stream().allMatch(AttachedName::isTemporary);
  }

  private static boolean onlyReads(Statement statement) {
    return statement instanceof Statement.Query
        || statement instanceof Statement.Describe
        || statement instanceof Statement.ShowTables
        || statement instanceof Statement.ShowDatabases
        || statement instanceof Statement.Assign
        || statement instanceof Statement.Assert
        || statement instanceof Statement.Test
        || statement instanceof Statement.TransactionControl;
  }

  private static boolean changesRows(Statement statement) {
    return statement instanceof Statement.Insert
        || statement instanceof Statement.FanOut
        || statement instanceof Statement.Change
        || statement instanceof Statement.Truncate;
  }

  private static boolean defines(Statement statement) {
    return statement instanceof Statement.CreateTable
        || statement instanceof Statement.CreateView
        || statement instanceof Statement.CreateVirtualTable
        || statement instanceof Statement.AlterTable
        || statement instanceof Statement.RenameTable
        || statement instanceof Statement.Comment
        || statement instanceof Statement.DropIndex
        || statement instanceof Statement.Drop;
  }
}
