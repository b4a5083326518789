package dev.penstock.store;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The comments on a table and its columns. They are kept apart from its definition, since a change
 * to that fails the loads that are running.
 *
 * @param columns by the key of each column's name
 */
public record Remarks(String table, @Nullable String text, Map<String, String> columns) {
  public static Remarks none(String table) {
    return new Remarks(table, null, Map.of());
  }
}
