package dev.penstock.parquet;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.Pushdown;
import dev.penstock.api.Rows;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.api.guess.DeclaredTypes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** One thread's reader. A split is a row group, placed by the stored bytes of those before it. */
final class ParquetReader implements SplitReader {
  private static final long BATCH_BYTES = 4 << 20;

  /** Pages cannot spill, so a thread has this much outside the budget, as it has its buffers. */
  private static final long WORKING_BYTES = 8 << 20;

  private final Parquet source;
  private final DeclaredTypes declared;
  private final List<Column> columns;
  private final List<Condition> conditions;
  private final long estimate;
  private @Nullable ParquetFile open;
  private Map<Split, Piece> pieces = Map.of();
  private long heldBytes;

  private record Piece(RowGroup group, long rowsBefore) {}

  ParquetReader(Parquet source, List<Column> columns, List<Condition> conditions, long estimate) {
    this.source = source;
    this.declared = DeclaredTypes.parse(source.types());
    this.columns = columns;
    this.conditions = conditions;
    this.estimate = estimate;
  }

  @Override
  public Pushdown accepts(Condition condition) {
    return Pushdown.INEXACT;
  }

  @Override
  public OptionalLong estimatedRows() {
    return OptionalLong.of(estimate);
  }

  @Override
  public List<Split> splits(Task task) {
    List<Split> splits = new ArrayList<>();
    for (Path path : source.files()) {
      task.checkCancelled();
      ParquetFile file = use(path);
      pieces.forEach(
          (split, piece) -> {
            if (ParquetErrors.guarded(path, () -> mayMatch(file, piece.group()))) {
              splits.add(split);
            }
          });
    }
    release();
    return splits;
  }

  private ParquetFile use(Path path) {
    if (open != null && open.path().equals(path)) {
      return open;
    }
    release();
    ParquetFile file = ParquetFile.open(path);
    open = file;
    pieces = new LinkedHashMap<>();
    long start = 0;
    long rows = 0;
    for (RowGroup group : file.groups()) {
      long end = start + 1;
      for (ColumnChunk chunk : group.columns) {
        end += chunk.isSetMeta_data() ? Math.max(0, chunk.meta_data.total_compressed_size) : 0;
      }
      if (group.num_rows > 0) {
        pieces.put(new Split(path.toString(), start, end), new Piece(group, rows));
      }
      start = end;
      rows += group.num_rows;
    }
    return file;
  }

  private boolean mayMatch(ParquetFile file, RowGroup group) {
    return conditions.stream()
        .allMatch(condition -> Bounds.mayMeet(condition, name -> bounds(file, group, name)));
  }

  private Bounds bounds(ParquetFile file, RowGroup group, String name) {
    Column column =
        columns.stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
    Field field = file.column(name);
    return field == null
        ? Bounds.only(fromFolder(file, column).get(0))
        : Bounds.of(file, group, field, column.type());
  }

  /** The one value of a column that the file lacks: that in a folder's name, or NULL. */
  private static Vector fromFolder(ParquetFile file, Column column) {
    Vector value = Vector.of(column.type(), 1);
    Partitions.of(file.path())
        .getOrDefault(column.name(), Optional.empty())
        .ifPresent(text -> ColumnFiller.converter(column, true).set(value, 0, text));
    return value;
  }

  @Override
  public void read(Split split, Rows out, Task task) {
    Path path = Location.path(split.location());
    ParquetFile file = use(path);
    Piece piece = pieces.get(split);
    if (piece == null) {
      throw ErrorCode.FILE_UNREADABLE.error(
          path + " changed while it was being read.", "Run the statement again.");
    }
    heldBytes = 0;
    GroupReader group =
        ParquetErrors.guarded(path, () -> new GroupReader(file, piece.group(), task));
    out.from(split.location());
    long rows = piece.group().num_rows;
    for (long done = 0; done < rows; ) {
      Batch batch = out.batch();
      int size = (int) Math.min(rows - done, Math.min(batch.capacity(), group.rowsAtOnce));
      for (int row = 0; row < size; row++) {
        batch.setLine(row, piece.rowsBefore() + done + row + 1);
      }
      done += size;
      boolean last = done == rows;
      out.emit(ParquetErrors.guarded(path, () -> group.fill(batch, size, last)));
    }
    task.hold(0);
    warnOfNanoseconds(file, task);
  }

  private void warnOfNanoseconds(ParquetFile file, Task task) {
    for (Column column : columns) {
      Field field = file.column(column.name());
      if (field != null
          && field.leaves().stream().anyMatch(leaf -> leaf.decoder().droppedNanos())
          && !task.shared(AtomicBoolean.class, AtomicBoolean::new).getAndSet(true)) {
        task.warn(
            ParquetErrors.NANOSECONDS,
            file.path()
                + ": times in "
                + column.name()
                + " have nanoseconds, and were cut to microseconds.");
      }
    }
  }

  private void hold(long change, Task task) {
    heldBytes += change;
    if (heldBytes > WORKING_BYTES && !task.tryHold(heldBytes - WORKING_BYTES)) {
      throw ParquetErrors.PAST_LIMIT.error(
          "its pages need "
              + (heldBytes >> 20)
              + " MiB at once, which is more memory than is free.",
          "Select fewer columns, use fewer threads, or give Java more memory with -Xmx.");
    }
  }

  @Override
  public void release() {
    if (open != null) {
      open.close();
      open = null;
    }
  }

  /** The used columns of one row group. */
  private final class GroupReader {
    private final List<ColumnFiller> fillers = new ArrayList<>();
    private final Map<Column, Vector> constants = new HashMap<>();
    private final long rowsAtOnce;

    GroupReader(ParquetFile file, RowGroup group, Task task) {
      long bytes = 0;
      for (Column column : columns) {
        Field field = file.column(column.name());
        if (field == null) {
          constants.put(column, fromFolder(file, column));
        } else {
          boolean isDeclared = declared.of(column.name()).isPresent();
          fillers.add(
              new ColumnFiller(
                  file, group, field, column, isDeclared, change -> hold(change, task)));
          for (Leaf leaf : field.leaves()) {
            bytes += ParquetFile.chunk(group, leaf).total_uncompressed_size;
          }
        }
      }
      rowsAtOnce = Math.max(1, BATCH_BYTES / Math.max(1, bytes / group.num_rows));
    }

    int fill(Batch batch, int rows, boolean last) {
      for (ColumnFiller filler : fillers) {
        filler.fill(batch, rows);
        if (last) {
          filler.requireEnd();
        }
      }
      constants.forEach(
          (column, value) -> {
            Vector into = batch.vector(column);
            for (int row = 0; row < rows; row++) {
              into.borrow(row, value, 0);
            }
          });
      return rows;
    }
  }
}
