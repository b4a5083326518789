package dev.penstock.engine.run;

import dev.penstock.api.Column;
import dev.penstock.api.Loader;
import dev.penstock.engine.buffer.Buffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Hands buffers to a destination. A {@link Sequencer} stands in front, so there is one lane. */
final class LoaderInlet implements Inlet, Lane, Sequencer.Packing {
  private static final long MOST_GATHERED_BYTES = 4 << 20;

  private final NodeRun destination;
  private final Instance instance;
  private final Loader loader;
  private final List<Column> columns;
  private @Nullable Buffer gathered;
  private long emptyBytes;

  LoaderInlet(NodeRun destination) {
    this.destination = destination;
    this.instance = destination.first();
    this.loader = instance.as(Loader.class);
    this.columns = Buffer.distinct(destination.node.inputs().get(0).columns());
  }

  @Override
  public Lane open() {
    return this;
  }

  @Override
  public void beginSegment() {}

  /**
   * A source ends its buffer at each bad row, and a database pays by the buffer, so those are
   * gathered.
   */
  @Override
  public void push(Buffer buffer) {
    boolean small =
        instance.task.outlivesBadRows() && buffer.size() <= destination.options.bufferRows() / 2;
    if (gathered != null
        && !(small
            && gathered.source().equals(buffer.source())
            && gathered.size() + buffer.size() <= gathered.capacity()
            && gathered.retainedBytes() < MOST_GATHERED_BYTES + emptyBytes)) {
      flush();
    }
    if (!small) {
      write(buffer);
      return;
    }
    if (gathered == null) {
      gathered = new Buffer(columns, destination.options.bufferRows());
      emptyBytes = gathered.retainedBytes();
    }
    gathered.append(buffer, columns);
  }

  @Override
  public Function<Buffer, Sequencer.@Nullable Waiting> newPacker() {
    return new ThreadPacker();
  }

  private final class ThreadPacker implements Function<Buffer, Sequencer.@Nullable Waiting> {
    private Optional<Loader.Packer> packer = Optional.empty();
    private Optional<Loader.Parcel> packed = Optional.empty();

    @Override
    public Sequencer.@Nullable Waiting apply(Buffer buffer) {
      instance.call(
          () -> {
            packer = packer.or(loader::newPacker);
            packed = packer.isPresent() ? packer.get().pack(buffer) : Optional.empty();
          });
      int rows = buffer.size();
      return packed
          .map(parcel -> new Sequencer.Waiting(parcel.bytes(), () -> deliver(parcel, rows)))
          .orElse(null);
    }
  }

  private void deliver(Loader.Parcel parcel, int rows) {
    flush();
    instance.call(parcel.delivery()::run);
    destination.rowsOut.addAndGet(rows);
  }

  private void flush() {
    if (gathered != null && gathered.size() > 0) {
      write(gathered);
      gathered.clear();
    }
  }

  private void write(Buffer buffer) {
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
    flush();
    instance.call(() -> loader.finish(instance.task));
  }

  @Override
  public boolean wantsRows() {
    return true;
  }
}
