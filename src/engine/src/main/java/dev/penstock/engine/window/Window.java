package dev.penstock.engine.window;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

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
import dev.penstock.engine.buffer.RowKeys;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.RowWriter;
import dev.penstock.engine.flow.BuiltIn;
import dev.penstock.engine.sort.Sort;
import dev.penstock.engine.sort.SortKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds window functions to rows that are sorted by their partition and then by their order. Its
 * output is its input's columns, and then one for each call.
 */
public record Window(List<Column> partition, List<SortKey> order, List<WindowCall> calls)
    implements AsyncTransform, BuiltIn {
  @Override
  public Stage bind(Binder binder) {
    List<Column> inputs = binder.inputs(0);
    List<Column> outputs = new ArrayList<>(Outputs.like(binder, inputs));
    calls.forEach(call -> outputs.add(binder.output(call.name(), call.type())));
    return new Partitioner(this, inputs, outputs);
  }

  @Override
  public String name() {
    return "window";
  }

  @Override
  public String detail() {
    return calls.stream().map(WindowCall::toString).collect(joining(", "))
        + (partition.isEmpty()
            ? ""
            : partition.stream().map(Column::name).collect(joining(", ", " per ", "")))
        + (order.isEmpty() ? "" : " " + new Sort(order).detail());
  }

  private static final class Partitioner implements Stage {
    private final Window window;
    private final List<Column> inputs;
    private final List<Column> outputs;
    private final RowStore key;
    private @Nullable Partition rows;
    private @Nullable Peers peers;
    private Partition.@Nullable Cursor current;
    private List<WindowFunction> functions = List.of();

    Partitioner(Window window, List<Column> inputs, List<Column> outputs) {
      this.window = window;
      this.inputs = inputs;
      this.outputs = outputs;
      this.key = new RowStore(RowStore.typesOf(window.partition()));
    }

    @Override
    public void prepare(Task task) {
      Partition partition = new Partition(inputs, window.order(), task);
      rows = partition;
      peers = new Peers(partition);
      current = partition.cursor(inputs);
      functions = window.calls().stream().map(call -> call.open(partition)).toList();
    }

    @Override
    public void accept(int input, Batch batch, Rows out, Task task) {
      Partition partition = requireNonNull(rows);
      Vector[] columns = Buffer.vectors(batch, inputs);
      Vector[] keys = Buffer.vectors(batch, window.partition());
      RowWriter writer = new RowWriter(out, outputs);
      for (int row = 0; row < batch.size(); row++) {
        if (key.size() == 0 || !RowKeys.same(key.columns(), 0, keys, row)) {
          emit(partition, writer);
          key.clear();
          key.add(keys, row);
        }
        partition.add(columns, row);
      }
      writer.flush();
      partition.spillIfTooLarge();
    }

    @Override
    public void finish(int input, Rows out, Task task) {
      RowWriter writer = new RowWriter(out, outputs);
      emit(requireNonNull(rows), writer);
      writer.flush();
    }

    private void emit(Partition partition, RowWriter writer) {
      functions.forEach(WindowFunction::restart);
      Peers peers = requireNonNull(this.peers);
      Partition.Cursor current = requireNonNull(this.current);
      peers.restart();
      for (long position = 0; position < partition.size(); position++) {
        peers.advanceTo(position);
        int from = current.seek(position);
        int row = writer.newRow();
        for (int column = 0; column < inputs.size(); column++) {
          writer.vector(column).copy(row, current.columns()[column], from);
        }
        for (int call = 0; call < functions.size(); call++) {
          functions.get(call).compute(position, peers, writer.vector(inputs.size() + call), row);
        }
      }
      partition.clear();
    }

    @Override
    public void release() {
      rows = null;
      peers = null;
      current = null;
      functions = List.of();
    }
  }
}
