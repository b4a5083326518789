package dev.penstock.engine.run;

import dev.penstock.api.Step;
import dev.penstock.engine.buffer.Buffer;
import org.jspecify.annotations.Nullable;

/** Applies a synchronous transform to each buffer in place, and passes the same buffer on. */
final class StepInlet implements Inlet {
  private final NodeRun transform;
  private final Downstream next;

  StepInlet(NodeRun transform, Downstream next) {
    this.transform = transform;
    this.next = next;
  }

  @Override
  public Lane open() {
    Lane onward = next.inlet().open();
    return new Lane() {
      private @Nullable Instance instance;

      @Override
      public void beginSegment() {
        onward.beginSegment();
      }

      @Override
      public void push(Buffer buffer) {
        if (instance == null) {
          instance = transform.take();
        }
        apply(instance, buffer);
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
