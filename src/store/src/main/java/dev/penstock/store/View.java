package dev.penstock.store;

import java.util.List;

/**
 * A query under a name. It is planned anew for each use.
 *
 * @param folder where the relative paths in its SQL start
 * @param aliases the names given to its first columns, if any
 */
public record View(
    String name, String sql, String folder, List<String> aliases, List<ColumnDefinition> columns)
    implements TableDefinition {}
