package dev.penstock.conformance;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Rows;
import dev.penstock.api.Source;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A TPC-H table, straight from its generator. */
@Plugin(name = "tpch", doc = "Generates a TPC-H table.")
public record TpchRows(@Property(doc = "the table's name") String name) implements Source {
  static final double SCALE = 0.1;

  static Type typeOf(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case INTEGER -> Type.INTEGER;
      case IDENTIFIER -> Type.BIGINT;
      case DATE -> Type.DATE;
      case DOUBLE -> Type.decimal(15, 2);
      case VARCHAR -> Type.VARCHAR;
    };
  }

  @Override
  public SplitReader bind(Binder binder) {
    return reader(TpchTable.getTable(name), binder);
  }

  private <E extends TpchEntity> SplitReader reader(TpchTable<E> table, Binder binder) {
    Map<Column, TpchColumn<E>> columns = new LinkedHashMap<>();
    table
        .getColumns()
        .forEach(
            column -> columns.put(binder.output(column.getColumnName(), typeOf(column)), column));
    return new SplitReader() {
      @Override
      public List<Split> splits(Task task) {
        return List.of(new Split(name, 0, 0));
      }

      @Override
      public void read(Split split, Rows out, Task task) {
        for (E row : table.createGenerator(SCALE, 1, 1)) {
          columns.forEach((column, generated) -> out.set(column, valueOf(generated, row)));
          out.endRow();
        }
      }
    };
  }

  private static <E extends TpchEntity> Object valueOf(TpchColumn<E> column, E row) {
    return switch (column.getType().getBase()) {
      case INTEGER -> Long.valueOf(column.getInteger(row));
      case IDENTIFIER -> Long.valueOf(column.getIdentifier(row));
      case DATE -> LocalDate.ofEpochDay(column.getDate(row));
      case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2);
      case VARCHAR -> column.getString(row);
    };
  }
}
