package dev.penstock.sql.statement;

import dev.penstock.api.ErrorCode;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoredTable;
import dev.penstock.store.Target;
import dev.penstock.store.attached.AttachedTable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which columns of the rows that it inserts an INSERT should give back. With none named, they are
 * those that the table generates.
 *
 * @param positions among the table's columns, counted from 1
 */
public record KeyRequest(List<String> names, List<Integer> positions) {
  public static final KeyRequest GENERATED = new KeyRequest(List.of(), List.of());

  /** The columns, for an INSERT that gives values to these. */
  List<ColumnDefinition> columnsOf(Target table, List<ColumnDefinition> given) {
    if (equals(GENERATED)) {
      return table.columns().stream()
          .filter(
              column ->
                  column.identity()
                      || (isInKey(table, column) && !given.contains(column))
                      || mayBeNumbered(table, column))
          .filter(column -> givesBack(table, column))
          .toList();
    }
    List<ColumnDefinition> asked =
        Stream.concat(
                names.stream().map(name -> Tables.column(table, name, "")),
                positions.stream().map(position -> columnAt(table, position)))
            .toList();
    Tables.requireDistinct(asked.stream().map(ColumnDefinition::name).toList(), "Ask for it once.");
    for (ColumnDefinition column : asked) {
      if (!givesBack(table, column)) {
        throw ErrorCode.NOT_SUPPORTED.error(
            table.name() + " cannot give back the column " + column.name() + " of a new row.",
            "Ask only for an identity column, or read the row with a query.");
      }
    }
    return asked;
  }

  /** SQLite numbers such a column where it is given NULL, and its driver does not say so. */
  private static boolean mayBeNumbered(Target table, ColumnDefinition column) {
    return table instanceof AttachedTable attached
        && attached.key().size() == 1
        && isInKey(table, column)
        && column.type().isInteger();
  }

  private static ColumnDefinition columnAt(Target table, int position) {
    if (position < 1 || position > table.columns().size()) {
      throw ErrorCode.UNKNOWN_COLUMN.error(
          "table " + table.name() + " has no column number " + position + ".",
          "It has " + table.columns().size() + ", counted from 1.");
    }
    return table.columns().get(position - 1);
  }

  private static boolean isInKey(Target table, ColumnDefinition column) {
    return table instanceof AttachedTable attached
        ? attached.key().stream().anyMatch(key -> key.name().equals(column.name()))
        : table instanceof StoredTable stored
            && stored.indexes().stream()
                .anyMatch(
                    index ->
                        index.kind() == StoredTable.Index.Kind.PRIMARY
                            && index.columns().contains(column.name()));
  }

  private static boolean givesBack(Target table, ColumnDefinition column) {
    return table instanceof AttachedTable attached
        ? column.identity() || attached.givesBackAnyColumn()
        : table instanceof StoredTable;
  }
}
