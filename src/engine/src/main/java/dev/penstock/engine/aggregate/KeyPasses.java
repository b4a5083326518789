package dev.penstock.engine.aggregate;

import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.KeyTable;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.run.Crew;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Walks over the keys of a table, a piece at a time. */
final class KeyPasses {

  // Starting a thread costs as much as some thousands of keys do.
  private static final int KEYS_PER_JOB = 16_384;

  /** Hears of some keys, whose numbers run on from the first. */
  interface Reader {
    void accept(Vector[] keys, int first, int count);
  }

  private KeyPasses() {}

  /** Shows a reader every key, in order. */
  static void read(KeyTable table, Reader reader) {
    read(table, table.keysAtOnce(), reader);
  }

  /** The same, so many at a time. */
  static void read(KeyTable table, int atOnce, Reader reader) {
    read(table, 0, table.size(), atOnce, reader);
  }

  /** Shows every key to one of several readers, each on a thread of its own. */
  static void readAtOnce(KeyTable table, Task task, Supplier<Reader> newReader) {
    int jobs = (table.size() + KEYS_PER_JOB - 1) / KEYS_PER_JOB;
    List<Reader> readers = Stream.generate(newReader).limit(Crew.size(task, jobs)).toList();
    Crew.run(
        task,
        jobs,
        (worker, job) ->
            read(
                table,
                job * KEYS_PER_JOB,
                Math.min(table.size(), (job + 1) * KEYS_PER_JOB),
                table.keysAtOnce(),
                readers.get(worker)));
  }

  /** For each key of a table, its number in another or {@link KeyTable#ABSENT}. */
  static int[] find(KeyTable table, KeyTable other, Task task) {
    int[] numbers = new int[table.size()];
    readAtOnce(
        table,
        task,
        () -> {
          KeyTable.Finder finder = new KeyTable.Finder(table.types());
          int[] found = new int[table.keysAtOnce()];
          return (keys, first, count) -> {
            finder.findAll(other, keys, count, found);
            System.arraycopy(found, 0, numbers, first, count);
          };
        });
    return numbers;
  }

  /** Keeps, at the front of their vectors, the keys that were not found. Gives their count. */
  static int keepAbsent(Vector[] keys, int[] numbers, int first, int count) {
    int[] absent = new int[count];
    int size = 0;
    for (int row = 0; row < count; row++) {
      absent[size] = row;
      size += numbers[first + row] >>> 31;
    }
    for (Vector column : keys) {
      column.gather(column, absent, size);
    }
    return size;
  }

  private static void read(KeyTable table, int from, int to, int atOnce, Reader reader) {
    Vector[] keys = new RowStore(table.types()).columns();
    for (int first = from; first < to; first += atOnce) {
      int count = Math.min(atOnce, to - first);
      table.read(first, count, keys);
      reader.accept(keys, first, count);
    }
  }
}
