package dev.penstock.engine.sort;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Stage;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.Outputs;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.RowWriter;
import dev.penstock.engine.buffer.SpilledRows;
import dev.penstock.engine.flow.BuiltIn;
import java.util.ArrayList;
import java.util.List;

/** Orders all its input. What does not fit in memory is written out in sorted runs and merged. */
public record Sort(List<SortKey> keys) implements AsyncTransform, BuiltIn {
  @Override
  public Stage bind(Binder binder) {
    List<Column> inputs = binder.inputs(0);
    return new Sorter(inputs, Outputs.like(binder, inputs), new RowOrder(keys, inputs));
  }

  @Override
  public String name() {
    return "sort";
  }

  @Override
  public String detail() {
    return keys.stream().map(SortKey::toString).collect(joining(", ", "by ", ""));
  }

  private static final class Sorter implements Stage {
    private static final int MOST_RUNS_MERGED = 128;
    private static final long SORTING_BYTES_PER_ROW = 24;

    private final List<Column> inputs;
    private final List<Column> outputs;
    private final List<Type> types;
    private final RowOrder order;
    private List<SpilledRows> runs = new ArrayList<>();
    private RowStore store;

    Sorter(List<Column> inputs, List<Column> outputs, RowOrder order) {
      this.inputs = inputs;
      this.outputs = outputs;
      this.types = RowStore.typesOf(inputs);
      this.order = order;
      this.store = new RowStore(types);
    }

    @Override
    public void accept(int input, Batch batch, Rows out, Task task) {
      store.addAll(Buffer.vectors(batch, inputs), batch.size());
      if (!task.tryHold(store.retainedBytes() + SORTING_BYTES_PER_ROW * store.size())) {
        spill(task);
      }
    }

    private void spill(Task task) {
      SpilledRows run = new SpilledRows(task, types);
      for (int row : order.sort(store, task::checkCancelled)) {
        run.add(store.columns(), row);
      }
      run.flush();
      runs.add(run);
      store = new RowStore(types);
      task.hold(0);
    }

    @Override
    public void finish(int input, Rows out, Task task) {
      RowWriter writer = new RowWriter(out, outputs);
      if (runs.isEmpty()) {
        writer.gather(store.columns(), order.sort(store, task::checkCancelled));
      } else {
        spill(task);
        while (runs.size() > MOST_RUNS_MERGED) {
          runs = mergeNeighbours(task);
        }
        RunMerge.merge(runs, order, writer::copy);
      }
      writer.flush();
    }

    private List<SpilledRows> mergeNeighbours(Task task) {
      List<SpilledRows> longer = new ArrayList<>();
      for (int first = 0; first < runs.size(); first += MOST_RUNS_MERGED) {
        SpilledRows run = new SpilledRows(task, types);
        RunMerge.merge(
            runs.subList(first, Math.min(first + MOST_RUNS_MERGED, runs.size())), order, run::add);
        run.flush();
        longer.add(run);
      }
      return longer;
    }

    @Override
    public void release() {
      store = new RowStore(types);
    }
  }
}
