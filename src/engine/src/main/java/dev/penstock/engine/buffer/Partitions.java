package dev.penstock.engine.buffer;

import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;
import java.util.stream.Stream;

/** Spilled rows, divided by the hash of their keys so that each part can be handled alone. */
public final class Partitions {
  private static final int BITS = 5;
  public static final int COUNT = 1 << BITS;

  /** How often a part can be divided again, each time by other bits of the hash. */
  public static final int DEEPEST = Integer.SIZE / BITS - 1;

  private final int depth;
  private final List<SpilledRows> parts;

  public Partitions(Task task, List<Type> types, int depth) {
    this.depth = depth;
    this.parts = Stream.generate(() -> new SpilledRows(task, types)).limit(COUNT).toList();
  }

  private void add(long hash, Vector[] columns, int row) {
    parts.get((int) (hash >>> (depth * BITS)) & (COUNT - 1)).add(columns, row);
  }

  /** Adds the first rows of these vectors, by their keys. */
  public void addAll(Vector[] keys, Vector[] columns, int rows) {
    for (int row = 0; row < rows; row++) {
      add(RowKeys.hash(keys, row), columns, row);
    }
  }

  public SpilledRows part(int number) {
    return parts.get(number);
  }

  /** Writes what is pending in every part. */
  public void flush() {
    parts.forEach(SpilledRows::flush);
  }
}
