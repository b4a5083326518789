package dev.penstock.engine.sort;

import dev.penstock.api.Column;

/** A column to order by. */
public record SortKey(Column column, boolean descending, boolean nullsFirst) {
  @Override
  public String toString() {
    return column.name() + (descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : "");
  }
}
