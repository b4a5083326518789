package dev.penstock.engine.run;

import dev.penstock.api.BadRow;
import dev.penstock.api.Column;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The first rows on a path, as text, whichever thread brings them first. */
public final class PathSample {
  static final List<Column> OF_BAD_ROWS =
      BadRowLog.COLUMNS.subList(2, BadRowLog.COLUMNS.size() - 1);

  private static final int LONGEST_VALUE = 300;

  private final List<Column> columns;
  private final int mostRows;
  private final UnaryOperator<String> mask;
  private final NavigableMap<Place, List<@Nullable String>> rows =
      new TreeMap<>(Comparator.comparingLong(Place::segment).thenComparingLong(Place::row));
  private long badRows;

  private record Place(long segment, long row) {}

  PathSample(List<Column> columns, int mostRows, UnaryOperator<String> mask) {
    this.columns = columns;
    this.mostRows = mostRows;
    this.mask = mask;
  }

  public List<Column> columns() {
    return columns.stream().map(column -> column.named(mask.apply(column.name()))).toList();
  }

  public synchronized List<List<@Nullable String>> rows() {
    return List.copyOf(rows.values());
  }

  /** Takes those rows of a buffer that are among the first. So many of its segment came before. */
  synchronized void offer(Buffer buffer, long segment, long before) {
    for (int row = 0; row < buffer.size() && hasRoom(segment); row++) {
      List<@Nullable String> values = new ArrayList<>();
      for (Vector vector : Buffer.vectors(buffer, columns)) {
        values.add(vector.isNull(row) ? null : shown(ValueText.of(vector, row)));
      }
      rows.put(new Place(segment, before + row), values);
      if (rows.size() > mostRows) {
        rows.pollLastEntry();
      }
    }
  }

  private boolean hasRoom(long segment) {
    return rows.size() < mostRows || segment < rows.lastKey().segment();
  }

  synchronized void offer(BadRow bad, Activity activity) {
    if (hasRoom(0)) {
      rows.put(
          new Place(0, badRows++),
          Arrays.asList(
              bad.problem().code().name(),
              shown(activity.screened(bad.problem()).problem()),
              shown(bad.column()),
              bad.source().isEmpty() ? null : shown(bad.source()),
              bad.line() == 0 ? null : Long.toString(bad.line()),
              shown(bad.raw())));
    }
  }

  private @Nullable String shown(@Nullable String value) {
    return value == null ? null : cut(mask.apply(value), LONGEST_VALUE);
  }

  /** The start of a text, marked if there was more. */
  public static String cut(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length)
        + "…";
  }
}
