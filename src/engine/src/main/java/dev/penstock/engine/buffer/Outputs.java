package dev.penstock.engine.buffer;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Vector;
import java.util.List;

/** For asynchronous components whose output rows are some of their input rows. */
public final class Outputs {
  private Outputs() {}

  /** Declares an output for each of these columns. */
  public static List<Column> like(Binder binder, List<Column> columns) {
    return columns.stream().map(column -> binder.output(column.name(), column.type())).toList();
  }

  /** Emits a range of a batch's rows, which keep their file and line. No text is copied. */
  public static void forward(
      Batch batch, List<Column> inputs, int from, int count, Rows out, List<Column> outputs) {
    out.from(batch.source());
    Batch onward = out.batch();
    for (int column = 0; column < inputs.size(); column++) {
      Vector source = batch.vector(inputs.get(column));
      Vector target = onward.vector(outputs.get(column));
      for (int row = 0; row < count; row++) {
        target.borrow(row, source, from + row);
      }
    }
    for (int row = 0; row < count; row++) {
      onward.setLine(row, batch.line(from + row));
    }
    out.emit(count);
  }
}
