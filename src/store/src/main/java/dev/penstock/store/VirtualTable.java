package dev.penstock.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A source with its arguments, under a name.
 *
 * @param version the version of the component that was given these arguments
 * @param arguments by parameter name, as text, with paths made absolute
 * @param maker null where the workspace's owner made it
 */
public record VirtualTable(
    String name,
    String component,
    int version,
    Map<String, String> arguments,
    List<ColumnDefinition> columns,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Maker maker)
    implements TableDefinition {}
