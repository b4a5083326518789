package dev.penstock.csv;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.TextBuffer;
import dev.penstock.api.guess.TypeGuess;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One thread's lines of a CSV file, as UTF-8. */
final class CsvRows {
  private static final Pattern POINT_IN_DOUBT = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

  final CsvWriter csv;
  private final List<Column> columns;
  private final boolean pointsInDoubt;
  private long rowsOfEmptyTexts;

  CsvRows(CsvDestination options, char separator, List<Column> columns) {
    this.csv = new CsvWriter(null, separator, options.crlf() ? "\r\n" : "\n", options.exact());
    this.columns = columns;
    this.pointsInDoubt =
        !options.exact()
            && new Dialect(separator, '"', false).habit() == TypeGuess.Habit.NONE
            && columns.stream()
                .map(Column::type)
                .anyMatch(type -> type.isNumeric() && !type.isInteger());
  }

  Vector[] vectorsOf(Batch batch) {
    return columns.stream().map(batch::vector).toArray(Vector[]::new);
  }

  @Nullable String[] textsOf(Vector[] vectors, int row) {
    @Nullable String[] texts = new @Nullable String[vectors.length];
    Arrays.setAll(texts, column -> vectors[column].isNull(row) ? null : text(vectors[column], row));
    return texts;
  }

  private String text(Vector values, int row) {
    String text = ValueText.of(values, row);
    // Between semicolons 1.234 is often over a thousand, and 1.2340 never is.
    return pointsInDoubt && values.type().isNumeric() && POINT_IN_DOUBT.matcher(text).matches()
        ? text + "0"
        : text;
  }

  void put(Batch batch, QuotingPlan plan) throws IOException {
    Vector[] vectors = vectorsOf(batch);
    CsvWriter.SpecialRows byTexts = row -> put(textsOf(vectors, row), plan);
    if (pointsInDoubt) {
      for (int row = 0; row < batch.size(); row++) {
        byTexts.write(row);
      }
    } else {
      csv.rows(vectors, batch.size(), byTexts);
    }
  }

  void put(@Nullable String[] row, QuotingPlan plan) throws IOException {
    if (row[0] == null && Arrays.stream(row).allMatch(Objects::isNull)) {
      Arrays.setAll(row, plan::inRowOfNulls);
    } else if (!plan.showsChoice() && QuotingPlan.isEmptyTexts(row)) {
      rowsOfEmptyTexts++;
    }
    csv.row(row);
  }

  long rowsOfEmptyTexts() {
    return rowsOfEmptyTexts;
  }

  /** Takes the lines so far, and leaves a spare buffer or a new one in their place. */
  TextBuffer take(Queue<TextBuffer> spare) {
    return csv.exchange(Objects.requireNonNullElseGet(spare.poll(), TextBuffer::new));
  }
}
