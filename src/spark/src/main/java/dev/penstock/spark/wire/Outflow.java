package dev.penstock.spark.wire;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Destination;
import dev.penstock.api.Loader;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The destination at the end of a part, before a cut in the flow.
 *
 * @param input the turn that its rows have behind the cut
 */
public record Outflow(Ports ports, Route route, int input, int pieceBytes) implements Destination {
  private static final long MOST_WAITING_BYTES = 32 << 20;

  @Override
  public Loader bind(Binder binder) {
    return new Sender(binder.inputs(0));
  }

  private final class Sender implements Loader {
    private final List<Column> columns;
    private final Route.Chooser chooser = route.open();
    private final Pieces.@Nullable Writer[] writers = new Pieces.Writer[route.targets()];
    private final long fullBytes = Math.min(pieceBytes, MOST_WAITING_BYTES / writers.length);

    Sender(List<Column> columns) {
      this.columns = columns;
    }

    @Override
    public void write(Batch batch, Task task) {
      Vector[] values = Buffer.vectors(batch, columns);
      IntUnaryOperator targets = chooser.in(batch);
      for (int row = 0; row < batch.size(); row++) {
        int target = targets.applyAsInt(row);
        Pieces.Writer writer = writers[target];
        if (writer == null) {
          writer = new Pieces.Writer();
          writers[target] = writer;
        }
        writer.add(batch, values, row);
        if (writer.size() >= fullBytes) {
          send(target);
        }
      }
    }

    private void send(int target) {
      Pieces.Writer writer = writers[target];
      if (writer != null && writer.size() > 0) {
        ports.output(
            new Piece(
                route instanceof Route.Whole whole ? whole.target() : target,
                input,
                writer.take(),
                null));
      }
    }

    @Override
    public void finish(Task task) {
      abort();
    }

    /** The rows before an error may be all that a LIMIT wants. */
    @Override
    public void abort() {
      IntStream.range(0, writers.length).forEach(this::send);
    }
  }
}
