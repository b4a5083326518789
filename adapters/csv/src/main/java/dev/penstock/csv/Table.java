package dev.penstock.csv;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Task;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TotalRows;
import dev.penstock.api.guess.TypeGuess;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One file with its layout, and what has been learnt of its values. Threads share it. */
final class Table {
  /** Types and notations come from so many rows or bytes at the top of a file. */
  static final int SAMPLE_BYTES = 2 << 20;

  static final int SAMPLE_ROWS = 20_000;

  final CsvFile file;
  final Layout layout;
  private final Csv options;
  private final @Nullable String nullText;
  private final NavigableMap<Long, Position> recordStarts = new ConcurrentSkipListMap<>();
  private @Nullable List<Finding> sampled;
  private @Nullable List<Notation> whole;
  private @Nullable Set<Long> totalLines;

  private record Extent(long rows, long bytes) {}

  private record Finding(Notation notation, boolean isTyped) {}

  /** What some rows say of each column, and how many rows and bytes they were. */
  record Sample(List<TypeGuess> columns, long rows, long bytes) {}

  Table(InputFile input, Csv options) {
    this.options = options;
    this.nullText = options.nullText().orElse(null);
    try {
      this.file = CsvFile.of(input, options.encoding());
      this.layout = LayoutFinder.find(file, options);
    } catch (IOException e) {
      throw input.failure(e);
    }
    recordStarts.put(0L, layout.data());
  }

  /** A field's text, or null if it stands for NULL. */
  @Nullable String value(@Nullable String[] values, int field) {
    return value(field < values.length ? values[field] : null);
  }

  @Nullable String value(@Nullable String text) {
    return text == null || text.equals(nullText) || (layout.quotesAll() && text.isEmpty())
        ? null
        : text;
  }

  Sample sample(long mostBytes) {
    return look(SAMPLE_ROWS, mostBytes, () -> {});
  }

  private synchronized List<Finding> sampled() {
    if (sampled == null) {
      sampled =
          sample(SAMPLE_BYTES).columns().stream()
              .map(guess -> new Finding(guess.notation(), guess.isTyped()))
              .toList();
    }
    return sampled;
  }

  /** How the top of the file writes a column. */
  Notation notation(int field) {
    return sampled().get(field).notation();
  }

  /** Whether the top of the file has numbers, dates or the like in a column. */
  boolean isTyped(int field) {
    return sampled().get(field).isTyped();
  }

  /** Whether that is so for some column, so that no row can equal the header. */
  boolean hasTypedColumn() {
    return sampled().stream().anyMatch(Finding::isTyped);
  }

  /** How all of the file writes it. This costs a pass over the file, once. */
  synchronized Notation notationThroughout(int field, Task task) {
    if (whole == null) {
      whole =
          look(Long.MAX_VALUE, Long.MAX_VALUE, task::checkCancelled).columns().stream()
              .map(TypeGuess::notation)
              .toList();
    }
    return whole.get(field);
  }

  /** Whether a line adds up those above it. This costs a pass over the file, once. */
  synchronized boolean isTotal(long line, Task task) {
    if (totalLines == null) {
      Set<Long> lines = new HashSet<>();
      TotalRows totals = new TotalRows();
      walk(
          Long.MAX_VALUE,
          Long.MAX_VALUE,
          task::checkCancelled,
          (records, values) -> {
            if (totals.addsUp(Remarks.totalLabel(values) >= 0, figures(values))) {
              lines.add(records.line());
            }
          });
      totalLines = lines;
    }
    return totalLines.contains(line);
  }

  private Map<Integer, Double> figures(@Nullable String[] values) {
    Map<Integer, Double> figures = new HashMap<>();
    for (int field = 0; field < layout.names().size(); field++) {
      String text = value(values, field);
      if (text != null) {
        int column = field;
        TotalRows.figure(text, notation(field)).ifPresent(figure -> figures.put(column, figure));
      }
    }
    return figures;
  }

  private Sample look(long mostRows, long mostBytes, Runnable checkCancelled) {
    Notation given = options.notation();
    List<TypeGuess> columns =
        Stream.generate(() -> new TypeGuess(given)).limit(layout.names().size()).toList();
    BitSet quotedThroughout = layout.mayBeMarked();
    BitSet quotedByChoice = new BitSet();
    Extent seen =
        walk(
            mostRows,
            mostBytes,
            checkCancelled,
            (records, values) -> {
              int label = options.totalRows().orElse(false) ? -1 : Remarks.totalLabel(values);
              for (int field = 0; field < columns.size(); field++) {
                String text = value(values, field);
                if (text != null && (field != label || isQuotedLabel(records, label))) {
                  columns.get(field).add(text);
                  if (quotedThroughout.get(field)) {
                    quotedThroughout.set(field, records.quoted().get(field));
                    if (layout.quotesMarkText(field, text)) {
                      quotedByChoice.set(field);
                    }
                  }
                }
              }
            });
    quotedThroughout.stream()
        .filter(quotedByChoice::get)
        .forEach(field -> columns.get(field).keepAsText());
    if (layout.choice().mixedColumn() >= 0 && layout.choice().mixedColumn() < columns.size()) {
      columns.get(layout.choice().mixedColumn()).keepAsText();
    }
    TypeGuess.settle(columns, layout.dialect().habit());
    return new Sample(columns, seen.rows(), seen.bytes());
  }

  /** Whether a label such as "Total" is marked as data, in a file that seldom quotes. */
  boolean isQuotedLabel(RecordSplitter records, int label) {
    return (layout.hasBareName() || layout.choice().isShown()) && records.quoted().get(label);
  }

  /** Shows the well-formed rows at the top of the table to a visitor. */
  private Extent walk(
      long mostRows,
      long mostBytes,
      Runnable checkCancelled,
      BiConsumer<RecordSplitter, @Nullable String[]> visitor) {
    long rows = 0;
    long bytes = 0;
    try (InputStream in = file.open(layout.data())) {
      RecordSplitter records = new RecordSplitter(in, file.name(), layout.dialect(), layout.data());
      RecordParser parser = new RecordParser(records, layout.dialect());
      while (rows < mostRows && bytes < mostBytes && records.next()) {
        checkCancelled.run();
        bytes = records.endOffset() - layout.data().offset();
        @Nullable String[] values = records.isEmpty() ? null : parser.values();
        if (values != null
            && layout.fits(values, options.shortRows())
            && !layout.repeatsHeader(values)
            && !layout.hasNamesOfHeader(values)
            && records.line() != layout.unitsLine()) {
          rows++;
          visitor.accept(records, values);
        }
      }
    } catch (IOException e) {
      throw file.input().failure(e);
    }
    return new Extent(rows, bytes);
  }

  /**
   * The first record that starts at or after an offset. Only the bytes above a line end can tell
   * whether it is inside quotes, so this splits records from the last known one: far quicker work
   * than the parsing that other threads do meanwhile.
   */
  Position recordFrom(long offset) throws IOException {
    synchronized (recordStarts) {
      Position known = requireNonNull(recordStarts.floorEntry(offset)).getValue();
      if (known.offset() < offset) {
        try (InputStream in = file.open(known)) {
          RecordSplitter records = new RecordSplitter(in, file.name(), layout.dialect(), known);
          boolean more = true;
          while (more && records.endOffset() < offset) {
            more = records.next();
          }
          known = records.end();
        }
        recordStarts.put(offset, known);
      }
      return known;
    }
  }

  /** Saves {@link #recordFrom} its work, for a reader that has come that far. */
  void noteRecordFrom(long offset, Position start) {
    recordStarts.put(offset, start);
  }
}
