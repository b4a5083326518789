package dev.penstock.engine.relational;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Stage;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.Outputs;
import dev.penstock.engine.buffer.RowWriter;
import dev.penstock.engine.flow.BuiltIn;
import java.util.List;

/** Emits each row as many times as its last column says, without that column. */
public record Repeat() implements AsyncTransform, BuiltIn {
  @Override
  public Stage bind(Binder binder) {
    List<Column> inputs = binder.inputs(0);
    List<Column> outputs = Outputs.like(binder, inputs.subList(0, inputs.size() - 1));
    return new Stage() {
      @Override
      public void accept(int input, Batch batch, Rows out, Task task) {
        Vector[] columns = Buffer.vectors(batch, inputs);
        RowWriter writer = new RowWriter(out, outputs);
        for (int row = 0; row < batch.size(); row++) {
          for (long left = columns[outputs.size()].getLong(row); left > 0; left--) {
            writer.copy(columns, row);
          }
        }
        writer.flush();
      }
    };
  }

  @Override
  public String name() {
    return "repeat";
  }

  @Override
  public String detail() {
    return "";
  }
}
