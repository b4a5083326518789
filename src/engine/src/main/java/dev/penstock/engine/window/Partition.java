package dev.penstock.engine.window;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.SpilledRows;
import dev.penstock.engine.sort.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one partition, in memory or on disk, read by position through cursors. */
public final class Partition {
  private final List<Column> columns;
  private final List<SortKey> order;
  private final Task task;
  private final RowStore inMemory;
  private @Nullable SpilledRows onDisk;
  private long size;
  private long stateBytes;

  Partition(List<Column> columns, List<SortKey> order, Task task) {
    this.columns = columns;
    this.order = order;
    this.task = task;
    this.inMemory = new RowStore(RowStore.typesOf(columns));
  }

  long size() {
    return size;
  }

  List<SortKey> order() {
    return order;
  }

  void add(Vector[] from, int row) {
    size++;
    if (onDisk == null) {
      inMemory.add(from, row);
    } else {
      onDisk.add(from, row);
    }
  }

  void spillIfTooLarge() {
    if (onDisk == null && !task.tryHold(inMemory.retainedBytes())) {
      onDisk = new SpilledRows(task, RowStore.typesOf(columns));
      for (int row = 0; row < inMemory.size(); row++) {
        onDisk.add(inMemory.columns(), row);
      }
      inMemory.clear();
      task.hold(0);
    }
  }

  /** Called now and then by functions, with what one keeps. It also notices cancellation. */
  void holdState(long bytes) {
    task.checkCancelled();
    if (bytes > stateBytes) {
      stateBytes = bytes;
      task.hold(bytes);
    }
  }

  void clear() {
    inMemory.clear();
    onDisk = null;
    size = 0;
    stateBytes = 0;
  }

  /** A way to read these columns. Each place that is read at once wants a cursor of its own. */
  Cursor cursor(List<Column> wanted) {
    return new Cursor(wanted);
  }

  Cursor orderCursor() {
    return cursor(order.stream().map(SortKey::column).toList());
  }

  /** Stays usable from one partition to the next. */
  final class Cursor {
    private final int[] positions;
    private final Vector[] view;
    private @Nullable SpilledRows reading;
    private SpilledRows.@Nullable Reader reader;

    private Cursor(List<Column> wanted) {
      positions = new int[wanted.size()];
      for (int at = 0; at < positions.length; at++) {
        while (columns.get(positions[at]).lineageId() != wanted.get(at).lineageId()) {
          positions[at]++;
        }
      }
      view = new Vector[positions.length];
    }

    /** Returns the place of a row in {@link #columns}, which holds it until the next seek. */
    int seek(long position) {
      if (onDisk != null && !onDisk.equals(reading)) {
        reading = onDisk;
        reader = onDisk.reader();
      }
      Vector[] all = onDisk == null ? inMemory.columns() : requireNonNull(reader).columns();
      for (int at = 0; at < positions.length; at++) {
        if (!all[positions[at]].equals(view[at])) {
          view[at] = all[positions[at]];
        }
      }
      return onDisk == null ? (int) position : requireNonNull(reader).seek(position);
    }

    Vector[] columns() {
      return view;
    }
  }
}
