package dev.penstock.sql.lower;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Pushdown;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.function.Casts;
import dev.penstock.engine.relational.Values;
import dev.penstock.sql.rel.SourceScan;
import dev.penstock.sql.types.TypeFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Lowers the nodes that rows start from. */
final class Scans {
  private Scans() {}

  /** A source, and the conditions just above it. It is offered each that it could understand. */
  static Relation lower(Lowering lowering, SourceScan scan, List<RexNode> conditions) {
    List<Column> columns = TypeFactory.columnsOf(scan.getRowType());
    SortedMap<Integer, Column> declared = new TreeMap<>();
    columns.forEach(column -> declared.put(column.lineageId(), column));
    RexTranslator translator = new RexTranslator(scan.getCluster(), declared);
    List<Condition> pushed = new ArrayList<>();
    List<RexNode> remaining = new ArrayList<>();
    for (RexNode condition : conditions) {
      Optional<Condition> offer = SourceConditions.of(translator.translate(condition));
      Pushdown answer = offer.map(scan::accepts).orElse(Pushdown.NO);
      if (answer != Pushdown.NO) {
        pushed.add(offer.orElseThrow());
      }
      if (answer != Pushdown.EXACT) {
        remaining.add(condition);
      }
    }
    ImmutableBitSet used = lowering.used(scan);
    FlowPath path =
        lowering.flow.source(
            scan.source(),
            used.asList().stream().map(columns::get).toList(),
            pushed,
            remaining.isEmpty() ? lowering.limitOf(scan) : OptionalLong.empty());
    return lowering.filter(Relation.of(path, used), remaining, scan);
  }

  /** Rows of expressions that read no column, as the rows of this node. */
  static Relation constants(Lowering lowering, RelNode node, List<List<? extends RexNode>> rows) {
    RexTranslator translator = new RexTranslator(node.getCluster(), Map.of());
    ImmutableBitSet used = lowering.used(node);
    List<Column> columns =
        used.asList().stream().map(TypeFactory.columnsOf(node.getRowType())::get).toList();
    List<List<@Nullable Object>> values = new ArrayList<>();
    for (List<? extends RexNode> row : rows) {
      List<@Nullable Object> cells = new ArrayList<>();
      columns.forEach(
          column ->
              cells.add(
                  Constant.evaluate(
                          Casts.assign(
                              column.type(), translator.translate(row.get(column.lineageId()))))
                      .value()));
      values.add(cells);
    }
    return Relation.of(Values.add(lowering.flow, columns, values), used);
  }
}
