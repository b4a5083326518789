package dev.penstock.csv;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.guess.ColumnSet;
import dev.penstock.api.guess.DeclaredTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The bounded look that planning takes at the files. */
final class Survey {
  static final int MOST_FILES = 100;
  private static final int MOST_BYTES = 2 * Table.SAMPLE_BYTES;

  private final Csv options;
  private final List<InputFile> files;
  private long rowsSeen;
  private long bytesSeen;

  Survey(Csv options, List<InputFile> files) {
    this.options = options;
    this.files = files;
  }

  /** All the files, or some spread evenly from the first to the last. */
  private List<InputFile> chosen() {
    return files.size() <= MOST_FILES
        ? files
        : IntStream.range(0, MOST_FILES)
            .mapToObj(step -> files.get((int) (step * (files.size() - 1L) / (MOST_FILES - 1))))
            .toList();
  }

  Map<String, Type> columns() {
    DeclaredTypes declared = options.declaredTypes();
    ColumnSet columns = new ColumnSet();
    List<InputFile> chosen = chosen();
    Map<Boolean, String> byHavingHeader = new HashMap<>();
    for (InputFile file : chosen) {
      Table table = new Table(file, options);
      if (!table.layout.isLines()) {
        byHavingHeader.putIfAbsent(!table.layout.header().isEmpty(), file.name());
      }
      if (byHavingHeader.size() > 1) {
        throw CsvErrors.MIXED_HEADERS.error(
            byHavingHeader.get(true)
                + " has a header and "
                + byHavingHeader.get(false)
                + " seems to have none, so their columns cannot be matched by name.",
            "If all have one, add header => true. Otherwise read the two kinds apart, and join them with UNION ALL.");
      }
      Table.Sample sample = table.sample(Math.min(Table.SAMPLE_BYTES, MOST_BYTES / chosen.size()));
      rowsSeen += sample.rows();
      bytesSeen += sample.bytes();
      List<String> names = table.layout.names();
      for (int field = 0; field < names.size(); field++) {
        columns.add(
            names.get(field),
            table.layout.isLines() ? Optional.empty() : sample.columns().get(field).type());
      }
    }
    Set<String> missing = anyCase(declared.names());
    columns.columns().keySet().forEach(missing::remove);
    for (int at = 0; at < files.size() && files.size() > MOST_FILES && !missing.isEmpty(); at++) {
      new Table(files.get(at), options)
          .layout.names().stream()
              .filter(missing::remove)
              .forEach(name -> columns.add(name, Optional.empty()));
    }
    Map<String, Type> found = columns.columns();
    if (found.isEmpty()) {
      throw CsvErrors.EMPTY.error(
          options.path() + " holds no header and no rows, so it has no columns.",
          options.skip().isPresent()
              ? "Skip fewer lines."
              : "Check that it was written completely.");
    }
    if (found.size() > RecordParser.MOST_COLUMNS) {
      throw ErrorCode.TOO_LARGE.error(
          options.path() + " has more than 20,000 columns in all.",
          "If the files have no header, add header => false.");
    }
    return declared.applyTo(found);
  }

  /** The names of {@link #columns}, at less cost. */
  Set<String> names() {
    Set<String> names = anyCase(options.declaredTypes().names());
    chosen().forEach(file -> names.addAll(new Table(file, options).layout.names()));
    return names;
  }

  /** Scales up the rows that {@link #columns} saw. */
  long estimatedRows() {
    List<InputFile> chosen = chosen();
    double stored =
        chosen.stream().map(InputFile::path).distinct().mapToLong(InputFile::lengthOf).sum();
    return (long)
        (rowsSeen * Math.max(1, stored / Math.max(1, bytesSeen)) * files.size() / chosen.size());
  }

  private static Set<String> anyCase(Set<String> names) {
    Set<String> copy = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    copy.addAll(names);
    return copy;
  }
}
