package dev.penstock.engine.run;

import dev.penstock.api.Column;
import dev.penstock.api.Step;
import dev.penstock.engine.buffer.Buffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies a synchronous transform to each buffer in place, and passes the same buffer on. */
final class StepInlet implements Inlet {
  private final NodeRun transform;
  private final Downstream next;
  private final List<Column> inputs;

  StepInlet(NodeRun transform, Downstream next) {
    this.transform = transform;
    this.next = next;
    this.inputs = Buffer.distinct(transform.node.inputs().get(0).columns());
  }

  @Override
  public Lane open() {
    Lane onward = next.inlet().open();
    Portions portions = new Portions(inputs, next.live());
    return new Lane() {
      private @Nullable Instance instance;

      @Override
      public void beginSegment() {
        onward.beginSegment();
      }

      @Override
      public void push(Buffer buffer) {
        portions.serve(buffer, this::pass);
      }

      private void pass(Buffer buffer) {
        if (instance == null) {
          instance = transform.take();
        }
        apply(instance, buffer);
        portions.measure(buffer);
        if (buffer.size() > 0) {
          onward.push(buffer);
        }
      }

      @Override
      public void endSegment(boolean complete) {
        onward.endSegment(complete);
      }
    };
  }

  private void apply(Instance step, Buffer buffer) {
    step.call(() -> step.as(Step.class).apply(buffer, step.task));
    if (transform.watch.isOn()) {
      DeclaredValues.check(transform.node, buffer);
    }
    transform.rowsFiltered.addAndGet(buffer.filteredRows());
    transform.errors.collect(buffer, transform.node.inputs().get(0).columns());
    buffer.compact(next.live());
    transform.rowsOut.addAndGet(buffer.size());
  }

  @Override
  public void end() {
    next.inlet().end();
  }

  @Override
  public boolean wantsRows() {
    return next.inlet().wantsRows();
  }
}
