package dev.penstock.engine.run;

import dev.penstock.api.Stage;
import dev.penstock.engine.buffer.Buffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** One input of an asynchronous transform, whose output starts a new buffer. */
final class StageInlet implements Inlet {
  private final NodeRun transform;
  private final int input;
  private final Downstream next;
  private final Queue<Instance> copies = new ConcurrentLinkedQueue<>();
  private volatile boolean wanted;

  StageInlet(NodeRun transform, int input, Downstream next) {
    this.transform = transform;
    this.input = input;
    this.next = next;
    refreshWanted();
  }

  /** Asks the stage again. Only the thread whose turn it is with the stage may do so. */
  void refreshWanted() {
    wanted = wants(transform.first().as(Stage.class));
  }

  private boolean wants(Stage stage) {
    return transform.node.configured().ask(() -> stage.wantsRows(input));
  }

  @Override
  public Lane open() {
    Outlet out = new Outlet(transform, next, () -> false);
    return new Lane() {
      private @Nullable Instance instance;

      @Override
      public void beginSegment() {
        out.beginSegment();
      }

      @Override
      public void push(Buffer buffer) {
        if (!wantsRows()) {
          return;
        }
        if (instance == null) {
          instance = transform.take();
          copies.add(instance);
        }
        accept(instance, buffer, out);
      }

      @Override
      public void endSegment(boolean complete) {
        out.endSegment(complete);
      }
    };
  }

  private void accept(Instance instance, Buffer buffer, Outlet out) {
    Stage stage = instance.as(Stage.class);
    instance.call(out, rows -> stage.accept(input, buffer, rows, instance.task));
    transform.rowsFiltered.addAndGet(buffer.filteredRows());
    transform.errors.collect(buffer, transform.node.inputs().get(input).columns());
    if (!wants(stage)) {
      wanted = false;
    }
  }

  @Override
  public void end() {
    Instance first = transform.first();
    Stage stage = first.as(Stage.class);
    if (next.inlet().wantsRows()) {
      for (Instance copy = copies.poll(); copy != null; copy = copies.poll()) {
        if (!copy.equals(first)) {
          Stage other = copy.as(Stage.class);
          copy.task.hold(0);
          first.call(() -> stage.merge(other, first.task));
        }
      }
      transform.reset();
      Outlet out = new Outlet(transform, next, () -> false);
      out.beginSegment();
      first.call(out, rows -> stage.finish(input, rows, first.task));
      out.endSegment(true);
    }
    if (transform.node.inputOrder().indexOf(input) == transform.node.inputs().size() - 1) {
      // What it kept makes room for the components after it.
      transform.release();
      next.inlet().end();
    }
  }

  @Override
  public boolean wantsRows() {
    return wanted && next.inlet().wantsRows();
  }
}
