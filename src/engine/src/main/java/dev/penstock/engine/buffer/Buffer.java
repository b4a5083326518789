package dev.penstock.engine.buffer;

import dev.penstock.api.BadRow;
import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The engine's {@link Batch}: a vector for each column of a run of synchronous components. */
public final class Buffer implements Batch {
  private final List<Column> layout;
  private final int firstLineageId;
  private final @Nullable Vector[] byLineage;
  private final long[] lines;
  private final boolean[] dropped;
  private final int[] survivors;
  private final SortedMap<Integer, BadRow> rejected = new TreeMap<>();
  private int droppedRows;
  private String source = "";
  private int size;

  public Buffer(List<Column> layout, int capacity) {
    this.layout = distinct(layout);
    IntSummaryStatistics ids = layout.stream().mapToInt(Column::lineageId).summaryStatistics();
    firstLineageId = ids.getMin();
    byLineage = new Vector[layout.isEmpty() ? 0 : ids.getMax() - firstLineageId + 1];
    for (Column column : this.layout) {
      byLineage[column.lineageId() - firstLineageId] = Vector.of(column.type(), capacity);
    }
    lines = new long[capacity];
    dropped = new boolean[capacity];
    survivors = new int[capacity];
  }

  /** An empty buffer for the same columns. */
  public Buffer emptyLike(int capacity) {
    return new Buffer(layout, capacity);
  }

  /** These columns, less those that are only another name for an earlier one. */
  public static List<Column> distinct(List<Column> columns) {
    Set<Integer> seen = new HashSet<>();
    return columns.stream().filter(column -> seen.add(column.lineageId())).toList();
  }

  /** The vectors of these columns of any batch. */
  public static Vector[] vectors(Batch batch, List<Column> columns) {
    Vector[] vectors = new Vector[columns.size()];
    for (int column = 0; column < vectors.length; column++) {
      vectors[column] = batch.vector(columns.get(column));
    }
    return vectors;
  }

  @Override
  public int size() {
    return size;
  }

  public void setSize(int size) {
    this.size = Objects.checkIndex(size, capacity() + 1);
  }

  @Override
  public int capacity() {
    return lines.length;
  }

  @Override
  public Vector vector(Column column) {
    int slot = column.lineageId() - firstLineageId;
    Vector vector = slot >= 0 && slot < byLineage.length ? byLineage[slot] : null;
    if (vector == null) {
      throw new IllegalArgumentException("column " + column.name() + " is not in this buffer");
    }
    return vector;
  }

  @Override
  public String source() {
    return source;
  }

  public void setSource(String source) {
    this.source = source;
  }

  @Override
  public long line(int row) {
    return lines[row];
  }

  @Override
  public void setLine(int row, long line) {
    lines[row] = line;
  }

  @Override
  public void drop(int row) {
    droppedRows += dropped[row] ? 0 : 1;
    dropped[row] = true;
  }

  @Override
  public void reject(int row, @Nullable String column, PenstockException problem) {
    rejected.putIfAbsent(row, new BadRow(problem, source, lines[row], column, null));
    drop(row);
  }

  /** Replaces the contents with the listed rows of another batch, borrowing their text. */
  public void gather(Batch other, List<Column> columns, int[] rows, int count) {
    size = count;
    source = other.source();
    columns.forEach(column -> vector(column).gather(other.vector(column), rows, count));
    for (int row = 0; row < count; row++) {
      lines[row] = other.line(rows[row]);
    }
  }

  public boolean isDropped(int row) {
    return dropped[row];
  }

  /** The rows that were dropped but not rejected. Ask before taking the rejected ones. */
  public int filteredRows() {
    return droppedRows - rejected.size();
  }

  /**
   * Hands over the rows rejected since the last call, in order, with any of these columns as JSON.
   */
  public List<BadRow> takeRejected(IntFunction<List<Column>> columns) {
    if (rejected.isEmpty()) {
      return List.of();
    }
    List<BadRow> rows = new ArrayList<>();
    rejected.forEach(
        (row, bad) -> {
          // Names that start with $ are the planner's own.
          List<Column> shown =
              columns.apply(row).stream().filter(column -> !column.name().startsWith("$")).toList();
          String raw = shown.isEmpty() ? null : RowJson.of(shown, vectors(this, shown), row);
          rows.add(
              new BadRow(bad.problem(), bad.source(), bad.line(), among(shown, bad.column()), raw));
        });
    rejected.clear();
    return rows;
  }

  /** For rows that have no error output to go to: throws the first one's problem. */
  public void throwIfRejected() {
    if (!rejected.isEmpty()) {
      throw takeRejected(row -> List.of()).get(0).problem();
    }
  }

  /** Closes the gaps that dropped rows leave, in these columns, which must be distinct. */
  public void compact(List<Column> columns) {
    if (droppedRows == 0) {
      return;
    }
    int kept = 0;
    for (int row = 0; row < size; row++) {
      survivors[kept] = row;
      kept += dropped[row] ? 0 : 1;
    }
    for (Column column : columns) {
      vector(column).gather(vector(column), survivors, kept);
    }
    for (int row = 0; row < kept; row++) {
      lines[row] = lines[survivors[row]];
    }
    Arrays.fill(dropped, false);
    droppedRows = 0;
    size = kept;
  }

  /** Empties the buffer for its next use. */
  public void clear() {
    layout.forEach(column -> vector(column).clear());
    Arrays.fill(lines, 0);
    Arrays.fill(dropped, false);
    droppedRows = 0;
    size = 0;
  }

  /** Replaces the contents with these columns of another batch, which may then be reused. */
  public void copyFrom(Batch other, List<Column> columns) {
    clear();
    append(other, columns);
  }

  /** Adds the rows of another batch from the same source, for which there must be room. */
  public void append(Batch other, List<Column> columns) {
    int first = size;
    int added = other.size();
    size += added;
    source = other.source();
    for (Column column : columns) {
      vector(column).copyAll(first, other.vector(column), added);
    }
    for (int row = 0; row < added; row++) {
      lines[first + row] = other.line(row);
    }
  }

  /** Roughly the heap that this buffer keeps alive. */
  public long retainedBytes() {
    long bytes = (long) capacity() * (Long.BYTES + Integer.BYTES + 1);
    for (Column column : layout) {
      bytes += vector(column).retainedBytes();
    }
    return bytes;
  }

  /**
   * A message calls a value on its way into a table by that table's name too, and its row does not.
   */
  private static @Nullable String among(List<Column> shown, @Nullable String column) {
    return shown.stream()
        .map(Column::name)
        .filter(name -> column != null && ("." + column).endsWith("." + name))
        .max(Comparator.comparing(String::length))
        .orElse(column);
  }
}
