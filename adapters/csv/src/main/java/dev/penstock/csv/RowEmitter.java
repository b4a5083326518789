package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.BadRow;
import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Rows;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.guess.DeclaredTypes;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.PlainConverter;
import dev.penstock.api.guess.TextConverter;
import dev.penstock.api.guess.TotalRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes typed rows, or bad rows, of the records of one split. */
final class RowEmitter {
  private static final int MOST_BATCH_BYTES = 2 << 20;

  private final Table table;
  private final Layout layout;
  private final RecordSplitter records;
  private final RecordParser parser;
  private final Rows out;
  private final Task task;
  private final DeclaredTypes declared;
  private final boolean shortRows;
  private final boolean emptyRows;
  private final Optional<Boolean> totalRows;
  private final boolean trustsQuotes;
  private final boolean showsChoice;
  private final boolean separatorsAreRows;
  private final OrdinaryRows ordinary;
  private final byte @Nullable [] nullText;
  private final boolean hasDateFormat;
  private final List<Field> fields = new ArrayList<>();
  private final Vector[] vectors;
  private Batch batch;
  private int size;
  private long batchStart;

  /** A column that the statement uses and this file has. */
  private final class Field {
    final int index;
    final Column column;
    final PlainConverter plain;
    private @Nullable TextConverter converter;

    Field(int index, Column column) {
      this.index = index;
      this.column = column;
      this.plain = new PlainConverter(column.type(), hasDateFormat);
    }

    /** Made when first needed, as finding the notation means reading the top of the file again. */
    TextConverter converter() {
      if (converter == null) {
        boolean text = column.type().kind() == Type.Kind.VARCHAR;
        converter =
            new TextConverter(
                CsvErrors.BAD_VALUE,
                column.name(),
                column.type(),
                declared.of(column.name()).isPresent(),
                text ? Notation.UNKNOWN : table.notation(index));
        converter.whenInDoubt(() -> table.notationThroughout(index, task));
      }
      return converter;
    }
  }

  private static final class TotalWarning {
    final AtomicBoolean given = new AtomicBoolean();
  }

  RowEmitter(
      Table table, RecordSplitter records, Csv options, List<Column> columns, Rows out, Task task) {
    this.table = table;
    this.layout = table.layout;
    this.records = records;
    this.parser = new RecordParser(records, layout.dialect());
    this.out = out;
    this.task = task;
    this.shortRows = options.shortRows();
    this.totalRows = options.totalRows();
    this.ordinary = new OrdinaryRows(layout);
    this.nullText = options.nullText().map(text -> text.getBytes(UTF_8)).orElse(null);
    this.hasDateFormat = options.notation().dateFormat().isPresent();
    this.trustsQuotes = options.quote().isPresent();
    this.showsChoice = layout.choice().isShown();
    this.separatorsAreRows = showsChoice && options.emptyRows().isEmpty();
    // A blank line is how everyone writes NULL in a file of one column.
    this.emptyRows = options.emptyRows().orElse(layout.names().size() == 1);
    Map<String, Integer> indexes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    layout.names().forEach(name -> indexes.put(name, indexes.size()));
    this.declared = options.declaredTypes();
    for (Column column : columns) {
      Integer index = indexes.get(column.name());
      if (index != null) {
        fields.add(new Field(index, column));
      }
    }
    this.vectors = new Vector[fields.size()];
    this.batch = emptyBatch();
  }

  /** Takes the records that start before this offset. */
  void emitUpTo(long end) throws IOException {
    try {
      while (records.endOffset() < end && records.next()) {
        PlainRecords plain =
            records.fields() == layout.names().size() ? parser.plainFields() : null;
        if (plain != null && ordinary.isData(plain, records.line()) && convertPlain(plain)) {
          endRow();
        } else if (emptyRows || !records.isEmpty() || (separatorsAreRows && records.fields() > 1)) {
          take(parser.values());
        } else {
          task.checkCancelled();
        }
      }
    } catch (PenstockException e) {
      // A LIMIT may be content with the rows above the fault.
      flush();
      throw e;
    }
    flush();
  }

  private void take(@Nullable String @Nullable [] values) {
    if (values == null) {
      reject(faultyQuote(), null);
    } else if (layout.names().size() > 1 && (records.isEmpty() || isQuotedNulls(values))) {
      if (emptyRows || !layout.quotesAll()) {
        endRow();
      }
    } else if (!layout.fits(values, shortRows)) {
      reject(wrongShape(values.length), null);
    } else if (records.lines() > 1 && !trustsQuotes && StrayQuotes.joinRows(parser.raw(), table)) {
      // Skipping it as one bad row would lose the good ones inside it.
      throw joinedRows();
    } else if (records.line() == layout.unitsLine()) {
      reject(
          CsvErrors.NOT_DATA.error(
              "the row under the header holds units or underlining, not values.",
              "To read it as data, add header => true."),
          null);
    } else if (layout.hasNamesOfHeader(values)
        && !layout.repeatsHeader(values)
        && table.hasTypedColumn()) {
      // Skipping it would put the values below it in the wrong columns.
      throw CsvErrors.MIXED_HEADERS.error(
          records.name() + " line " + records.line() + " is the header again, in another order.",
          "Cut the file in two there. Several files are matched by column name.");
    } else if (!(layout.repeatsHeader(values) && table.hasTypedColumn())
        && passesAsData(values)
        && convert(values)) {
      endRow();
    }
  }

  /** A row is a total if it adds up, or if its label cannot be a value of its column. */
  private boolean passesAsData(@Nullable String[] values) {
    int label = Remarks.totalLabel(values);
    if (label < 0 || totalRows.orElseGet(() -> table.isQuotedLabel(records, label))) {
      return true;
    }
    String column = layout.names().get(label);
    boolean amongValues =
        declared
            .of(column)
            .map(type -> type.kind() != Type.Kind.VARCHAR)
            .orElseGet(() -> table.isTyped(label));
    if (amongValues || table.isTotal(records.line(), task)) {
      if (totalRows.isEmpty()) {
        reject(TotalRows.undecided(CsvErrors.NOT_DATA), null);
      }
      return false;
    }
    if (!task.shared(TotalWarning.class, TotalWarning::new).given.getAndSet(true)) {
      task.warn(CsvErrors.TOTAL_READ, TotalRows.readAsData(records.name(), records.line()));
    }
    return true;
  }

  /** This is how {@link QuotingPlan} writes a row of NULLs, if all columns are text. */
  private boolean isQuotedNulls(@Nullable String[] values) {
    return !showsChoice && QuotingPlan.isEmptyTexts(values);
  }

  private boolean convert(@Nullable String[] values) {
    for (int at = 0; at < vectors.length; at++) {
      String text = table.value(values, fields.get(at).index);
      PenstockException problem = text == null ? null : convert(at, text);
      if (problem != null) {
        reject(problem, fields.get(at).column.name());
        return false;
      }
    }
    return true;
  }

  /** False, with nothing set or reported, if some value is bad. */
  private boolean convertPlain(PlainRecords plain) {
    byte[] bytes = plain.bytes();
    for (int at = 0; at < vectors.length; at++) {
      Field field = fields.get(at);
      int start = plain.start(field.index);
      int end = plain.end(field.index);
      boolean hasNoValue = start == end && (layout.quotesAll() || !plain.isQuoted(field.index));
      boolean asItStands =
          !plain.hasDoubledQuote(field.index)
              && !(nullText != null && nullText.length == end - start);
      if (hasNoValue || (asItStands && field.plain.set(vectors[at], size, bytes, start, end))) {
        continue;
      }
      String text = table.value(plain.value(field.index));
      if (text != null && convert(at, text) != null) {
        return false;
      }
    }
    return true;
  }

  /** Sets a value. If it is bad, this empties the row and says why. */
  private @Nullable PenstockException convert(int at, String text) {
    Field field = fields.get(at);
    try {
      field.converter().set(vectors[at], size, text);
      return null;
    } catch (PenstockException e) {
      if (e.code().equals(TextConverter.AMBIGUOUS)) {
        throw e.at(records.name() + " line " + records.line() + ", field " + field.column.name());
      }
      if (!e.code().equals(CsvErrors.BAD_VALUE)) {
        throw e;
      }
      Stream.of(vectors).forEach(vector -> vector.setNull(size));
      return e;
    }
  }

  private void endRow() {
    batch.setLine(size++, records.line());
    if (size == batch.capacity() || records.endOffset() - batchStart > MOST_BATCH_BYTES) {
      flush();
    }
  }

  private void flush() {
    int rows = size;
    if (rows > 0) {
      size = 0;
      out.emit(rows);
      batch = emptyBatch();
    }
  }

  private Batch emptyBatch() {
    Batch empty = out.batch();
    Arrays.setAll(vectors, at -> empty.vector(fields.get(at).column));
    batchStart = records.endOffset();
    return empty;
  }

  private void reject(PenstockException problem, @Nullable String column) {
    flush();
    out.reject(new BadRow(problem, records.name(), records.line(), column, parser.raw()));
  }

  private PenstockException faultyQuote() {
    return CsvErrors.BAD_QUOTE.error(
        records.fault() == RecordSplitter.Fault.NEVER_CLOSED
            ? "a quote is opened and never closed."
            : "a quoted value goes on after its closing quote.",
        "Mend the line: a quote inside a quoted value is written twice. If quotes are plain text in this file, add quote => ''.");
  }

  private PenstockException joinedRows() {
    return CsvErrors.BAD_QUOTE.error(
        records.name()
            + " line "
            + records.line()
            + ": a quote here and one on line "
            + (records.line() + records.lines() - 1)
            + " make one value of lines that each look like a row.",
        "If quotes are plain text in this file, add quote => ''. If it is one value, add quote => '\"'.");
  }

  private PenstockException wrongShape(int values) {
    int columns = layout.names().size();
    String span =
        records.lines() == 1
            ? ""
            : " Its quotes carry it on to line " + (records.line() + records.lines() - 1) + ".";
    return CsvErrors.BAD_ROW.error(
        "the row has "
            + values
            + (values == 1 ? " value" : " values")
            + " where the table has "
            + columns
            + "."
            + span,
        values < columns
            ? "If the missing values are the last ones, add short_rows => true."
            : "Put quotes around a value that holds the separator. If the table was misjudged, give separator or skip.");
  }
}
