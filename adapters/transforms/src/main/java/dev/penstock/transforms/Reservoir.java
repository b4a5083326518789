package dev.penstock.transforms;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Stage;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a fixed number of rows, each as likely as any other, without knowing how many will come.
 */
final class Reservoir implements Stage {
  private static final int BYTES_PER_ROW = 96;
  private static final int BYTES_PER_VALUE = 56;

  private record Kept(
      long position, String source, long line, List<@Nullable Object> values, long bytes) {}

  private final Passage passage;
  private final int size;
  private final SplittableRandom random;
  private final List<Kept> kept = new ArrayList<>();
  private long seen;
  private long bytes;

  Reservoir(Passage passage, int size, SplittableRandom random) {
    this.passage = passage;
    this.size = size;
    this.random = random;
  }

  @Override
  public void accept(int input, Batch batch, Rows out, Task task) {
    for (int row = 0; row < batch.size(); row++) {
      seen++;
      long slot = seen <= size ? kept.size() : random.nextLong(seen);
      if (slot < size) {
        Kept copy = copy(batch, row);
        bytes += copy.bytes();
        if (slot == kept.size()) {
          kept.add(copy);
        } else {
          bytes -= kept.set((int) slot, copy).bytes();
        }
      }
    }
    task.hold(bytes);
  }

  @Override
  public void finish(int input, Rows out, Task task) {
    kept.sort(Comparator.comparingLong(Kept::position));
    for (Kept row : kept) {
      out.from(row.source());
      out.line(row.line());
      for (int column = 0; column < row.values().size(); column++) {
        out.set(passage.outputs().get(column), row.values().get(column));
      }
      out.endRow();
    }
  }

  // Objects, not vectors, since a vector does not give back the room of text that is replaced.
  private Kept copy(Batch batch, int row) {
    List<@Nullable Object> values = new ArrayList<>(passage.inputs().size());
    long rowBytes = BYTES_PER_ROW;
    for (Column column : passage.inputs()) {
      Vector vector = batch.vector(column);
      Object value = vector.get(row);
      values.add(value);
      boolean hasLength = value instanceof String || value instanceof byte[];
      rowBytes += value == null ? Long.BYTES : BYTES_PER_VALUE;
      rowBytes += hasLength ? vector.length(row) : 0;
    }
    return new Kept(seen, batch.source(), batch.line(row), values, rowBytes);
  }
}
