package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Loader;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.TextBuffer;
import dev.penstock.api.files.FileLoader;
import dev.penstock.api.guess.ColumnNames;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The content of a CSV or TSV file. Its first rows decide what is quoted in all of them. */
final class CsvOutput implements FileLoader.Content {
  private static final int HELD_ROWS = 1000;
  private static final int HELD_CHARACTERS = 1 << 18;

  private final OutputStream stream;
  private final Writer out;
  private final CsvDestination options;
  private final char separator;
  private final OutputText encoding;
  private final List<Column> columns;
  private final CsvRows own;
  private final Queue<CsvRows> everyThreads = new ConcurrentLinkedQueue<>();
  // The latest is taken first. In turn, many small buffers would each grow large.
  private final Deque<TextBuffer> spare = new ConcurrentLinkedDeque<>();
  private final List<@Nullable String[]> held = new ArrayList<>();
  private long heldCharacters;
  private @Nullable Started started;
  // Set once the rows that follow need not be seen in order.
  private volatile @Nullable QuotingPlan settled;

  private record Started(QuotingPlan plan, Lookalikes unmarked, boolean hidesHeader) {}

  private CsvOutput(
      OutputStream stream,
      CsvDestination options,
      char separator,
      OutputText encoding,
      List<Column> columns)
      throws IOException {
    this.stream = stream;
    this.out = encoding.open(stream);
    this.options = options;
    this.separator = separator;
    this.encoding = encoding;
    this.columns = columns;
    this.own = new CsvRows(options, separator, columns);
    everyThreads.add(own);
    // Any byte-order mark goes ahead of the bytes that are written past this writer.
    out.flush();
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
    QuotingPlan plan = settled;
    if (plan != null && CsvWriter.fitsAtOnce(own.vectorsOf(batch), batch.size())) {
      own.put(batch, plan);
      send(own.take(spare));
    } else {
      writeByRow(batch);
    }
  }

  private void writeByRow(Batch batch) throws IOException {
    Vector[] vectors = own.vectorsOf(batch);
    for (int row = 0; row < batch.size(); row++) {

      @Nullable String[] texts = own.textsOf(vectors, row);
      if (!isEncodable(texts, batch, row)) {
        continue;
      }
      if (started == null) {
        hold(texts);
      } else {
        put(texts, started);
      }
      send(own.take(spare));
    }
  }

  @Override
  public Optional<Loader.Packer> newPacker() {
    QuotingPlan plan = settled;
    if (plan == null) {
      return Optional.empty();
    }
    CsvRows rows = new CsvRows(options, separator, columns);
    rows.csv.quote(plan.texts);
    everyThreads.add(rows);
    return Optional.of(
        batch -> {
          if (!CsvWriter.fitsAtOnce(rows.vectorsOf(batch), batch.size())) {
            return Optional.empty();
          }
          rows.put(batch, plan);
          TextBuffer text = rows.take(spare);
          return Optional.of(new Loader.Parcel(text.bytes().length, () -> send(text)));
        });
  }

  private void send(TextBuffer text) throws IOException {
    if (options.encoding().equals(UTF_8)) {
      stream.write(text.bytes(), 0, text.size());
    } else {
      out.write(text.toString());
    }
    text.setSize(0);
    spare.push(text);
  }

  private boolean isEncodable(@Nullable String[] texts, Batch batch, int row) {
    for (int column = 0; column < texts.length; column++) {
      String text = texts[column];
      PenstockException refusal = text == null ? null : encoding.refusal(text);
      if (refusal != null) {
        batch.reject(row, columns.get(column).name(), refusal);
        return false;
      }
    }
    return true;
  }

  /** The header waits for the first rows, which show the columns to quote. */
  private void hold(@Nullable String[] texts) throws IOException {
    held.add(texts);
    for (String text : texts) {
      heldCharacters += 1 + (text == null ? 0 : text.length());
    }
    if (held.size() == HELD_ROWS || heldCharacters > HELD_CHARACTERS) {
      start(false);
    }
  }

  private Started start(boolean isWhole) throws IOException {
    boolean hasHeader = options.header();
    QuotingPlan plan = new QuotingPlan(columns, held, isWhole, hasHeader, separator);
    Lookalikes unmarked =
        new Lookalikes(
            ColumnNames.usable(
                columns.stream().map(column -> hasHeader ? column.name() : "").toList()),
            plan.unmarked);
    Started made = new Started(plan, unmarked, plan.hidesHeader());
    started = made;
    if (hasHeader) {
      own.csv.quote(plan.names);
      own.csv.header(columns);
    }
    for (int row = 0; row < held.size(); row++) {
      own.csv.quote(plan.textsIn(row));
      put(held.get(row), made);
    }
    own.csv.quote(plan.texts);
    held.clear();
    return made;
  }

  private void put(@Nullable String[] row, Started file) throws IOException {
    file.unmarked().add(row);
    own.put(row, file.plan());
    if (file.unmarked().isSettled() && encoding.holdsAllText()) {
      settled = file.plan();
    }
  }

  @Override
  public void end(Task task) throws IOException {
    Started file = started != null ? started : start(true);
    send(own.take(spare));
    out.close();
    long guarded = everyThreads.stream().mapToLong(rows -> rows.csv.guarded()).sum();
    long rowsOfEmptyTexts = everyThreads.stream().mapToLong(CsvRows::rowsOfEmptyTexts).sum();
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
    if (guarded > 0) {
      task.warn(
          CsvWriter.FORMULAS_GUARDED,
          "put an apostrophe before "
              + guarded
              + " value(s) that a spreadsheet would run. The option (exact true) leaves them as they are.");
    }
  }
}
