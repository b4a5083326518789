package dev.penstock.engine.relational;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Stage;
import dev.penstock.api.Task;
import dev.penstock.engine.buffer.Outputs;
import dev.penstock.engine.flow.BuiltIn;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of each input in turn. The inputs have the same types, column for column. */
public record UnionAll(int inputCount) implements AsyncTransform, BuiltIn {
  @Override
  public Stage bind(Binder binder) {
    List<List<Column>> inputs = IntStream.range(0, inputCount).mapToObj(binder::inputs).toList();
    List<Column> outputs =
        inputs.get(0).stream()
            .map(column -> binder.output(column.name(), column.type().withNullable(true)))
            .toList();
    return new Stage() {
      @Override
      public void accept(int input, Batch batch, Rows out, Task task) {
        Outputs.forward(batch, inputs.get(input), 0, batch.size(), out, outputs);
      }

      @Override
      public boolean isParallel(int input) {
        return true;
      }
    };
  }

  @Override
  public String name() {
    return "union all";
  }

  @Override
  public String detail() {
    return "";
  }
}
