package dev.penstock.sql.plan;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/**
 * A validated query, not yet optimised.
 *
 * @param columns its result, under the names that the user sees
 * @param parameters the types of its unbound parameters
 */
public record Query(RelNode algebra, List<Column> columns, List<Type> parameters) {}
