package dev.penstock.engine.sort;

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
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.RowWriter;
import dev.penstock.engine.flow.BuiltIn;
import dev.penstock.engine.run.Screened;
import java.util.List;
import java.util.stream.IntStream;

/** The first rows in an order. It keeps about twice that many, however long its input. */
public record TopN(List<SortKey> keys, int count) implements AsyncTransform, BuiltIn {
  /** A larger count is better served by a sort, which can spill. */
  public static final int MOST_ROWS = 10_000;

  @Override
  public Stage bind(Binder binder) {
    List<Column> inputs = binder.inputs(0);
    return new Keeper(inputs, Outputs.like(binder, inputs), new RowOrder(keys, inputs), count);
  }

  @Override
  public String name() {
    return "top-n";
  }

  @Override
  public String detail() {
    return count + " " + new Sort(keys).detail();
  }

  private static final class Keeper implements Stage, Screened {
    private static final int LEAST_SPARE_ROWS = 64;

    private final List<Column> inputs;
    private final List<Column> outputs;
    private final RowOrder order;
    private final int count;
    private RowStore best;

    // After a trim the first rows are in order, and the last of them is the one to beat.
    private boolean trimmed;

    Keeper(List<Column> inputs, List<Column> outputs, RowOrder order, int count) {
      this.inputs = inputs;
      this.outputs = outputs;
      this.order = order;
      this.count = count;
      this.best = new RowStore(RowStore.typesOf(inputs));
    }

    @Override
    public Screen newScreen() {
      return new TopScreen(inputs, order, count);
    }

    @Override
    public boolean wantsRows(int input) {
      return count > 0;
    }

    @Override
    public void accept(int input, Batch batch, Rows out, Task task) {
      Vector[] vectors = Buffer.vectors(batch, inputs);
      for (int row = 0; row < batch.size(); row++) {
        if (!trimmed || order.compare(vectors, row, best.columns(), count - 1) < 0) {
          best.add(vectors, row);
          if (best.size() >= count + Math.max(count, LEAST_SPARE_ROWS)) {
            trim(task);
          }
        }
      }
      task.hold(best.retainedBytes());
    }

    private void trim(Task task) {
      RowStore kept = new RowStore(RowStore.typesOf(inputs));
      IntStream.of(order.sort(best, task::checkCancelled))
          .limit(count)
          .forEach(row -> kept.add(best.columns(), row));
      best = kept;
      trimmed = true;
    }

    @Override
    public void finish(int input, Rows out, Task task) {
      trim(task);
      RowWriter writer = new RowWriter(out, outputs);
      for (int row = 0; row < best.size(); row++) {
        writer.copy(best.columns(), row);
      }
      writer.flush();
    }
  }
}
