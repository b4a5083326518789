package dev.penstock.sql.plan;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/**
 * A validated query, not yet optimised.
 *
 * @param columns its result, under the names that the user sees
 * @param parameters the types of its unbound parameters
 */
public record Query(RelNode algebra, List<Column> columns, List<Type> parameters) {
  /** The places, from 0, of the columns that show a table's identity column. */
  public Set<Integer> identities() {
    return IntStream.range(0, columns.size())
        .filter(field -> Identities.isIdentity(algebra, field))
        .boxed()
        .collect(Collectors.toSet());
  }
}
