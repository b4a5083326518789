package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.FileLoader;
import dev.penstock.api.Loader;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.api.guess.ColumnNames;
import dev.penstock.api.guess.Lookalikes;
import dev.penstock.api.guess.TypeGuess;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The content of a CSV or TSV file. */
final class CsvOutput implements FileLoader.Content {
  private static final Pattern POINT_IN_DOUBT = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

  private static final int HELD_ROWS = 1000;
  private static final int HELD_CHARACTERS = 1 << 18;

  private final Writer out;
  private final CsvWriter csv;
  private final OutputText encoding;
  private final List<Column> columns;
  private final boolean pointsInDoubt;
  private final boolean writesValuesAsTheyAre;
  private final boolean hasHeader;
  private final char separator;
  private final @Nullable String[] texts;
  private final List<@Nullable String[]> held = new ArrayList<>();
  private long heldCharacters;
  private @Nullable Started started;
  private long rowsOfEmptyTexts;

  private record Started(QuotingPlan plan, Lookalikes unmarked, boolean hidesHeader) {}

  private CsvOutput(
      OutputStream stream,
      CsvDestination options,
      char separator,
      OutputText encoding,
      List<Column> columns)
      throws IOException {
    this.out = encoding.open(stream);
    // Any byte-order mark goes ahead of what is written past this writer.
    out.flush();
    String lineEnd = options.crlf() ? "\r\n" : "\n";
    this.csv =
        options.encoding().equals(UTF_8)
            ? new CsvWriter(stream, separator, lineEnd, options.exact())
            : new CsvWriter(out, separator, lineEnd, options.exact());
    this.encoding = encoding;
    this.columns = columns;
    this.separator = separator;
    this.hasHeader = options.header();
    this.pointsInDoubt =
        !options.exact() && new Dialect(separator, '"', false).habit() == TypeGuess.Habit.NONE;
    this.writesValuesAsTheyAre =
        encoding.holdsAllText()
            && !(pointsInDoubt
                && columns.stream()
                    .map(Column::type)
                    .anyMatch(type -> type.isNumeric() && !type.isInteger()));
    this.texts = new @Nullable String[columns.size()];
  }

  static Loader loader(CsvDestination options, List<Column> columns) {
    int separator = Dialect.sign("separator", options.separator());
    if (separator == Dialect.NONE || separator == '"') {
      throw ErrorCode.BAD_ARGUMENT.error(
          "separator is " + ValueText.literal(options.separator()) + ".",
          "Give a character such as ';', or 'tab'.");
    }
    OutputText encoding = new OutputText(options.encoding(), options.bom());
    for (Column column : options.header() ? columns : List.<Column>of()) {
      PenstockException refusal = encoding.refusal(column.name());
      if (refusal != null) {
        throw refusal.at("the header");
      }
    }
    return new FileLoader(
        options.path(),
        (stream, task) -> new CsvOutput(stream, options, (char) separator, encoding, columns));
  }

  @Override
  public void write(Batch batch, Task task) throws IOException {
    Vector[] vectors = columns.stream().map(batch::vector).toArray(Vector[]::new);
    for (int row = 0; row < batch.size(); row++) {
      if (started != null && writesValuesAsTheyAre && csv.isOrdinary(vectors, row)) {
        int shown = row;
        started
            .unmarked()
            .add(at -> vectors[at].isNull(shown) ? null : ValueText.of(vectors[at], shown));
        csv.ordinaryRow(vectors, row);
      } else if (gather(batch, vectors, row)) {
        if (started != null) {
          put(texts, started);
        } else {
          hold();
        }
      }
    }
  }

  /** The header waits for the first rows, which show the columns to quote. */
  private void hold() throws IOException {
    held.add(texts.clone());
    for (String text : texts) {
      heldCharacters += 1 + (text == null ? 0 : text.length());
    }
    if (held.size() == HELD_ROWS || heldCharacters > HELD_CHARACTERS) {
      start(false);
    }
  }

  private Started start(boolean isWhole) throws IOException {
    QuotingPlan plan = QuotingPlan.of(columns, held, isWhole, hasHeader, separator);
    Lookalikes unmarked =
        new Lookalikes(
            ColumnNames.usable(
                columns.stream().map(column -> hasHeader ? column.name() : "").toList()),
            IntStream.range(0, columns.size())
                .filter(
                    at -> Lookalikes.isFreeText(columns.get(at).type()) && !plan.marked().get(at)),
            text -> true);
    Started made = new Started(plan, unmarked, hasHeader && plan.hidesHeader(columns, held));
    started = made;
    csv.quote(plan.texts());
    if (hasHeader) {
      csv.header(columns);
    }
    for (@Nullable String[] row : held) {
      put(row, made);
    }
    held.clear();
    return made;
  }

  private void put(@Nullable String[] row, Started file) throws IOException {
    file.unmarked().add(at -> row[at]);
    if (row[0] == null && Arrays.stream(row).allMatch(Objects::isNull)) {
      Arrays.setAll(row, file.plan().nullRow()::get);
    } else if (!file.plan().showsChoice() && QuotingPlan.isEmptyTexts(row)) {
      rowsOfEmptyTexts++;
    }
    csv.row(row);
  }

  private boolean gather(Batch batch, Vector[] vectors, int row) {
    for (int column = 0; column < vectors.length; column++) {
      String text = vectors[column].isNull(row) ? null : text(vectors[column], row);
      PenstockException refusal = text == null ? null : encoding.refusal(text);
      if (refusal != null) {
        batch.reject(row, columns.get(column).name(), refusal);
        return false;
      }
      texts[column] = text;
    }
    return true;
  }

  private String text(Vector values, int row) {
    String text = ValueText.of(values, row);
    // Between semicolons 1.234 is often over a thousand, and 1.2340 never is.
    return pointsInDoubt && values.type().isNumeric() && POINT_IN_DOUBT.matcher(text).matches()
        ? text + "0"
        : text;
  }

  @Override
  public void end(Task task) throws IOException {
    Started file = started != null ? started : start(true);
    csv.flush();
    out.close();
    file.unmarked().warning().ifPresent(message -> task.warn(CsvErrors.READS_OTHERWISE, message));
    if (file.hidesHeader()) {
      task.warn(
          CsvErrors.READS_OTHERWISE,
          "a name in the header looks like a value, so the header may be taken for a row. Read it back with header => true.");
    }
    if (rowsOfEmptyTexts > 0) {
      task.warn(
          CsvErrors.READS_OTHERWISE,
          rowsOfEmptyTexts + " row(s) hold empty texts alone, which csv reads back as NULLs.");
    }
    if (csv.guarded() > 0) {
      task.warn(
          CsvWriter.FORMULAS_GUARDED,
          "put an apostrophe before "
              + csv.guarded()
              + " value(s) that a spreadsheet would run. The option (exact true) leaves them as they are.");
    }
  }
}
