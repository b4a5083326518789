package dev.penstock.api;

import java.util.List;

/**
 * What a statement wants of a source.
 *
 * @param columns the columns that it uses, among them all that the conditions name
 * @param conditions those that the source accepted; a wanted row meets them all
 */
public record Scan(List<Column> columns, List<Condition> conditions) {
  public Scan {
    columns = List.copyOf(columns);
    conditions = List.copyOf(conditions);
  }
}
