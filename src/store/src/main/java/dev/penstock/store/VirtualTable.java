package dev.penstock.store;

import java.util.List;
import java.util.Map;

/**
 * A source with its arguments, under a name.
 *
 * @param version the version of the component that was given these arguments
 * @param arguments by parameter name, as text, with paths made absolute
 */
public record VirtualTable(
    String name,
    String component,
    int version,
    Map<String, String> arguments,
    List<ColumnDefinition> columns)
    implements TableDefinition {}
