package dev.penstock.server.console;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.KeptRows;
import dev.penstock.engine.run.PathSample;
import dev.penstock.jdbc.backend.Pages;
import dev.penstock.server.clients.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows as a page gets them. Every value is text, since JavaScript's numbers would round.
 *
 * @param more whether rows were left out
 */
record Table(List<Field> columns, List<List<@Nullable String>> rows, boolean more) {
  private static final int MOST_CHARACTERS = 8 << 20;
  private static final int MOST_VALUES = 300_000;
  private static final int SHORTEST_CUT = 120;
  private static final int LONGEST_LISTED = 4000;

  /**
   * A column.
   *
   * @param family number, time or text, for alignment and charts
   */
  record Field(String name, String type, String family) {}

  static List<Field> fields(List<Column> columns) {
    return columns.stream()
        .map(column -> new Field(column.name(), column.type().toString(), family(column.type())))
        .toList();
  }

  private static String family(Type type) {
    if (type.isNumeric()) {
      return "number";
    }
    return type.kind() == Type.Kind.DATE || type.kind() == Type.Kind.TIMESTAMP ? "time" : "text";
  }

  /** Some of a result. The fewer values are asked for, the longer each may be. */
  static Table of(KeptRows kept, long from, int wanted) {
    int width = Math.max(1, kept.columns().size());
    int count = Math.max(1, Math.min(wanted, MOST_VALUES / width));
    int longest = Math.max(SHORTEST_CUT, MOST_CHARACTERS / width / count);
    List<List<@Nullable String>> rows = new ArrayList<>();
    kept.read(Math.max(0, from), count, (values, row) -> rows.add(texts(values, row, longest)));
    return new Table(fields(kept.columns()), rows, from + rows.size() < kept.size());
  }

  /** The first rows of a job that has been started. */
  static Table of(Job job, Pages pages, int mostRows) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    AtomicLong characters = new AtomicLong();
    BooleanSupplier hasRoom =
        () -> rows.size() <= mostRows && characters.get() < 2L * MOST_CHARACTERS;
    boolean last = false;
    while (!last && hasRoom.getAsBoolean()) {
      last =
          job.take(
              (values, row) -> {
                List<@Nullable String> texts = texts(values, row, LONGEST_LISTED);
                rows.add(texts);
                texts.forEach(text -> characters.addAndGet(String.valueOf(text).length() + 1L));
                return hasRoom.getAsBoolean();
              },
              true);
    }
    return new Table(
        fields(pages.columns()),
        rows.subList(0, Math.min(rows.size(), mostRows)),
        !last || rows.size() > mostRows);
  }

  static Table of(PathSample sample) {
    return new Table(fields(sample.columns()), sample.rows(), false);
  }

  private static List<@Nullable String> texts(Vector[] values, int row, int longest) {
    List<@Nullable String> texts = new ArrayList<>(values.length);
    for (Vector vector : values) {
      texts.add(vector.isNull(row) ? null : PathSample.cut(ValueText.of(vector, row), longest));
    }
    return texts;
  }
}
