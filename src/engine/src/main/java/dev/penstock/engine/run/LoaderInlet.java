package dev.penstock.engine.run;

import dev.penstock.api.Loader;
import dev.penstock.engine.buffer.Buffer;
import java.util.List;

/** Hands buffers to a destination. A {@link Sequencer} stands in front, so there is one lane. */
final class LoaderInlet implements Inlet, Lane {
  private final NodeRun destination;
  private final Instance instance;
  private final Loader loader;

  LoaderInlet(NodeRun destination) {
    this.destination = destination;
    this.instance = destination.first();
    this.loader = instance.as(Loader.class);
  }

  @Override
  public Lane open() {
    return this;
  }

  @Override
  public void beginSegment() {}

  @Override
  public void push(Buffer buffer) {
    instance.call(() -> loader.write(buffer, instance.task));
    destination.rowsFiltered.addAndGet(buffer.filteredRows());
    destination.errors.collect(
        buffer,
        row ->
            loader instanceof ShowsRows own
                ? own.shown(buffer, row)
                : destination.node.inputs().get(0).columns());
    buffer.compact(List.of());
    destination.rowsOut.addAndGet(buffer.size());
  }

  @Override
  public void endSegment(boolean complete) {}

  @Override
  public void end() {
    instance.call(() -> loader.finish(instance.task));
  }

  @Override
  public boolean wantsRows() {
    return true;
  }
}
