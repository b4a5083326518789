package dev.penstock.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query under a name. It is planned anew for each use.
 *
 * @param folder where the relative paths in its SQL start
 * @param aliases the names given to its first columns, if any
 * @param maker null where the workspace's owner made it
 * @param home where the plain names in its SQL are found; null for main
 */
public record View(
    String name,
    String sql,
    String folder,
    List<String> aliases,
    List<ColumnDefinition> columns,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Maker maker,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Home home)
    implements TableDefinition {}
