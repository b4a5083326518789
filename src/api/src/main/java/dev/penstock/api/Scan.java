package dev.penstock.api;

import java.util.List;
import java.util.OptionalLong;

/**
 * What a statement wants of a source.
 *
 * @param columns the columns that it uses, among them all that the conditions name
 * @param conditions those that the source accepted; a wanted row meets them all
 * @param limit if present, only so many of the first wanted rows are used; giving more is harmless
 */
public record Scan(List<Column> columns, List<Condition> conditions, OptionalLong limit) {
  public Scan {
    columns = List.copyOf(columns);
    conditions = List.copyOf(conditions);
  }
}
