package dev.penstock.sql.statement;

import dev.penstock.api.ErrorCode;
import dev.penstock.engine.Names;
import dev.penstock.parser.Statement;
import dev.penstock.sql.plan.Planner;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Registry;
import dev.penstock.store.Remarks;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** COMMENT ON, and what becomes of comments when their table is altered. */
final class Comments {
  private Comments() {}

  static Outcome set(Statement.Comment comment, Planner planner) {
    Tables tables = new Tables(planner);
    TableDefinition table = tables.require(comment.table());
    Transaction transaction = planner.context().transaction().of(table);
    SqlIdentifier named = comment.column();
    String column =
        named == null ? null : planner.at(named, () -> column(table, named.getSimple()));
    String text = text(comment, planner);

    Definitions.requireNoSecret(text, comment.text(), planner);
    transaction.lock(table);
    Remarks old =
        Registry.REMARKS.find(transaction, table.name()).orElse(Remarks.none(table.name()));
    Map<String, String> columns = new TreeMap<>(old.columns());
    if (column != null) {
      columns.compute(Names.key(column), (key, earlier) -> text);
    }
    Registry.REMARKS.put(
        transaction,
        table.name(),
        new Remarks(table.name(), column == null ? text : old.text(), columns));
    String subject = table.name() + (column == null ? "" : "." + column);
    return new Outcome.Done(
        0, (text == null ? "Removed" : "Set") + " the comment on " + subject + ".");
  }

  private static String column(TableDefinition table, String name) {
    List<String> known = table.columns().stream().map(ColumnDefinition::name).toList();
    return known.stream()
        .filter(each -> Names.key(each).equals(Names.key(name)))
        .findFirst()
        .orElseThrow(
            () ->
                ErrorCode.UNKNOWN_COLUMN.error(
                    table.kindName() + " " + table.name() + " has no column " + name + ".",
                    Names.suggestion(name, known)));
  }

  private static @Nullable String text(Statement.Comment comment, Planner planner) {
    Object value = planner.constant(comment.text()).value();
    if (value != null && !(value instanceof String)) {
      throw planner.located(
          comment.text(),
          ErrorCode.WRONG_TYPE.error("a comment must be text.", "Put it in single quotes."));
    }
    return (value instanceof String text && !text.isEmpty()) ? text : null;
  }

  /** Moves a table's comments to its new names, given the former name of each column that stays. */
  static void follow(
      Transaction transaction, String oldName, String newName, Map<String, String> formerNames) {
    Optional<Remarks> old = Registry.REMARKS.find(transaction, oldName);
    if (old.isEmpty()) {
      return;
    }
    Map<String, String> columns = new TreeMap<>();
    formerNames.forEach(
        (name, former) ->
            columns.computeIfAbsent(
                Names.key(name), key -> old.get().columns().get(Names.key(former))));
    Registry.REMARKS.remove(transaction, oldName);
    Registry.REMARKS.put(transaction, newName, new Remarks(newName, old.get().text(), columns));
  }
}
