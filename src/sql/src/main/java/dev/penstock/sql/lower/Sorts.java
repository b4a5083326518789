package dev.penstock.sql.lower;

import dev.penstock.api.Column;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.relational.Limit;
import dev.penstock.engine.sort.SortKey;
import dev.penstock.engine.sort.TopN;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Lowers ORDER BY, LIMIT and OFFSET. */
final class Sorts {
  private Sorts() {}

  static Relation lower(Lowering lowering, Sort sort) {
    long offset = count(sort, sort.offset, 0);
    long fetch = count(sort, sort.fetch, Limit.ALL);
    boolean takesFirstRows =
        sort.getCollation().getFieldCollations().isEmpty() && fetch < Limit.ALL - offset;
    Relation input =
        takesFirstRows ? lowering.firstRowsOfInput(sort, offset + fetch) : lowering.input(sort, 0);
    List<SortKey> keys = keys(sort.getCollation(), input);
    FlowPath path = input.path();
    boolean topN = !keys.isEmpty() && offset <= TopN.MOST_ROWS && fetch <= TopN.MOST_ROWS - offset;
    if (topN) {
      path = lowering.flow.add(new TopN(keys, (int) (offset + fetch)), path);
    } else if (!keys.isEmpty()) {
      path = lowering.flow.add(new dev.penstock.engine.sort.Sort(keys), path);
    }
    if (offset > 0 || (fetch != Limit.ALL && !topN)) {
      path = lowering.flow.add(new Limit(offset, fetch), path);
    }
    return Relation.of(path, input.fields().keySet());
  }

  static List<SortKey> keys(RelCollation collation, Relation input) {
    return collation.getFieldCollations().stream()
        .map(key -> key(input.column(key.getFieldIndex()), key.getDirection(), key.nullDirection))
        .toList();
  }

  /** Unless the query says otherwise, NULL is the least value. */
  static SortKey key(
      Column column, RelFieldCollation.Direction direction, RelFieldCollation.NullDirection nulls) {
    boolean nullsFirst =
        nulls == RelFieldCollation.NullDirection.UNSPECIFIED
            ? !direction.isDescending()
            : nulls == RelFieldCollation.NullDirection.FIRST;
    return new SortKey(column, direction.isDescending(), nullsFirst);
  }

  private static long count(Sort sort, @Nullable RexNode count, long orElse) {
    if (count == null) {
      return orElse;
    }
    Object value =
        Constant.evaluate(new RexTranslator(sort.getCluster(), Map.of()).translate(count)).value();
    return value instanceof Long rows
        ? rows
        : new BigDecimal(String.valueOf(value)).min(BigDecimal.valueOf(Limit.ALL)).longValue();
  }
}
