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

/** Skips some rows, passes on the next ones, and then stops the components before it. */
public record Limit(long offset, long count) implements AsyncTransform, BuiltIn {
  public static final long ALL = Long.MAX_VALUE;

  @Override
  public Stage bind(Binder binder) {
    List<Column> inputs = binder.inputs(0);
    List<Column> outputs = Outputs.like(binder, inputs);
    return new Stage() {
      private long toSkip = offset;
      private long toPass = count;

      @Override
      public void accept(int input, Batch batch, Rows out, Task task) {
        int skipped = (int) Math.min(toSkip, batch.size());
        int passed = (int) Math.min(toPass, batch.size() - skipped);
        toSkip -= skipped;
        toPass -= passed;
        Outputs.forward(batch, inputs, skipped, passed, out, outputs);
      }

      @Override
      public boolean wantsRows(int input) {
        return toPass > 0;
      }
    };
  }

  @Override
  public String name() {
    return "limit";
  }

  @Override
  public String detail() {
    return (count == ALL ? "all" : Long.toString(count)) + (offset == 0 ? "" : " after " + offset);
  }
}
