package dev.penstock.sql.statement;

import dev.penstock.api.BadRow;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Transform;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.relational.Values;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.plan.Planner;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoreErrors;
import dev.penstock.store.Target;
import dev.penstock.store.attached.AttachedTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * The rows of INSERT ... VALUES. Each value is converted for its own column, so they need not
 * agree.
 */
final class InsertedValues {
  private final Planner planner;
  private final Target table;
  private final List<ColumnDefinition> targets;
  private final List<SqlNode> rows;
  private final Set<Integer> spoilt = new HashSet<>();
  private final Map<Integer, BadRow> rejected = new HashMap<>();

  InsertedValues(Planner planner, Target table, List<ColumnDefinition> named, SqlCall values) {
    this.planner = planner;
    this.table = table;
    this.rows = rowsOf(values, named.size());
    this.targets =
        planner.at(
            rows.get(0),
            () -> Inserts.byPosition(table, named, ((SqlCall) rows.get(0)).operandCount()));
  }

  /** The rows of VALUES, with DEFAULT VALUES spelled out. */
  private static List<SqlNode> rowsOf(SqlCall values, int width) {
    if (values.<SqlCall>operand(0).operandCount() > 0) {
      return values.getOperandList();
    }
    SqlParserPos place = values.getParserPosition();
    return List.of(
        SqlStdOperatorTable.ROW.createCall(
            place, Collections.nCopies(width, SqlStdOperatorTable.DEFAULT.createCall(place))));
  }

  /** Adds the rows to the flow, and ends it at the table. */
  void addTo(FlowBuilder flow, Inserts inserts) {
    List<List<@Nullable Object>> values = new ArrayList<>();
    rows.forEach(row -> values.add(valuesOf((SqlCall) row, values.size())));
    // A column with a bad value travels as text, so that the error table can show that value.
    for (int at : spoilt) {
      values.forEach(
          row -> row.set(at, Optional.ofNullable(row.get(at)).map(ValueText::of).orElse(null)));
    }
    List<Column> columns =
        IntStream.range(0, targets.size())
            .mapToObj(
                at ->
                    new Column(
                        Column.UNUSED,
                        targets.get(at).name(),
                        spoilt.contains(at)
                            ? Type.VARCHAR
                            : targets.get(at).type().withNullable(true)))
            .toList();
    FlowPath all = Values.add(flow, columns, values);
    FlowPath path =
        rejected.isEmpty()
            ? all
            : flow.add(new Configured("values", "that are bad", rejecting()), List.of(all));
    List<Integer> given =
        IntStream.range(0, targets.size()).filter(at -> !isLeftToDatabase(at)).boxed().toList();
    inserts.into(
        flow,
        path.with(given.stream().map(path.columns()::get).toList()),
        table,
        given.stream().map(targets::get).toList());
  }

  private Transform rejecting() {
    return binder -> {
      AtomicInteger seen = new AtomicInteger();
      return (batch, task) -> {
        for (int row = 0; row < batch.size(); row++) {
          BadRow bad = rejected.get(seen.getAndIncrement());
          if (bad != null) {
            batch.reject(row, bad.column(), bad.problem());
          }
        }
      };
    };
  }

  /**
   * Only an attached database knows its own defaults, and gives them to columns that are left out.
   */
  private boolean isLeftToDatabase(int position) {
    long defaults =
        rows.stream()
            .filter(row -> ((SqlCall) row).operand(position).getKind() == SqlKind.DEFAULT)
            .count();
    if (table instanceof AttachedTable && defaults > 0 && defaults < rows.size()) {
      throw planner.located(
          rows.get(0),
          ErrorCode.NOT_SUPPORTED.error(
              "in an attached table, a column is DEFAULT in every row of VALUES or in none.",
              "Insert those rows with a statement of their own."));
    }
    return table instanceof AttachedTable && defaults > 0;
  }

  private List<@Nullable Object> valuesOf(SqlCall row, int number) {
    if (row.operandCount() != targets.size()) {
      throw planner.located(
          row,
          SqlErrors.COLUMNS_DO_NOT_MATCH.error(
              "this row has "
                  + row.operandCount()
                  + " values, and the first has "
                  + targets.size()
                  + ".",
              "Write DEFAULT or NULL for a missing one."));
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (SqlNode cell : row.getOperandList()) {
      ColumnDefinition target = targets.get(values.size());
      Object value = null;
      try {
        if (cell.getKind() != SqlKind.DEFAULT || !(table instanceof AttachedTable)) {
          Constant given = planner.at(cell, () -> given(cell, target));
          value = given.value();
          value =
              planner
                  .at(cell, () -> Inserts.forColumn(table, target, () -> stored(given, target)))
                  .value();
        }
      } catch (PenstockException e) {
        if (planner.context().clauses().errorLog() == null
            || !e.code().sqlState().matches("2[23]...")) {
          throw e;
        }
        // Bytes have no text that a cast reads back.
        if (target.type().kind() == Type.Kind.VARBINARY) {
          value = null;
        } else {
          spoilt.add(values.size());
        }
        rejected.putIfAbsent(number, new BadRow(e, "", 0, target.name(), null));
      }
      values.add(value);
    }
    return values;
  }

  private Constant given(SqlNode cell, ColumnDefinition target) {
    if (cell.getKind() == SqlKind.DEFAULT) {
      Expression byDefault = planner.defaultOf(target);
      return planner.context().secrecy().screening(() -> Constant.evaluate(byDefault));
    }
    Assignments.requireWritable(planner, cell, target);
    return planner.constant(cell);
  }

  private Constant stored(Constant given, ColumnDefinition target) {
    Constant value = Constant.evaluate(Assignments.converted(target, given));
    if (value.value() == null && !target.type().nullable() && !target.identity()) {
      throw StoreErrors.NULL_NOT_ALLOWED.error(
          "table " + table.name() + " takes no NULL here.", "Give a value.");
    }
    return value;
  }
}
