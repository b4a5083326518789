package dev.penstock.testkit;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Source;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * Gives an {@link Input}. A NULL in a real buffer covers whatever was there before, so each of
 * these covers a value too.
 *
 * @param rowToASplit so that several threads share even a few rows
 */
record InputSource(Input input, boolean rowToASplit, int residue, LongConsumer passed)
    implements Source {
  @Override
  public SplitReader bind(Binder binder) {
    List<Column> columns =
        input.columns.stream().map(column -> binder.output(column.name(), column.type())).toList();
    return new SplitReader() {
      @Override
      public List<Split> splits(Task task) {
        return rowToASplit
            ? IntStream.range(0, input.rows.size())
                .mapToObj(row -> new Split("", row, row + 1L))
                .toList()
            : List.of(new Split("", 0, input.rows.size()));
      }

      @Override
      public void read(Split split, Rows out, Task task) {
        for (int row = (int) split.start(); row < split.end(); row++) {
          for (int at = 0; at < columns.size(); at++) {
            out.set(columns.get(at), residueOf(columns.get(at).type()));
            out.set(columns.get(at), input.rows.get(row).get(at));
          }
          out.endRow();
          passed.accept(row + 1L);
        }
      }
    };
  }

  private Object residueOf(Type type) {
    Vector value = Vector.of(type, 1);
    if (type.isCounted()) {
      value.setLong(0, residue);
    } else if (type.isFloating()) {
      value.setDouble(0, residue);
    } else if (type.isNumeric()) {
      value.setDecimal(0, BigDecimal.valueOf(residue, type.scale()));
    } else {
      value.setText(0, Integer.toString(residue));
    }
    return requireNonNull(value.get(0));
  }
}
