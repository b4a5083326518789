package dev.penstock.csv;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Scan;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.guess.DeclaredTypes;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.resume.GrowingFiles;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Reads CSV and its relatives, working out what the arguments leave open. */
@Plugin(
    name = "csv",
    doc = "Reads CSV, TSV and other delimited text.",
    extensions = {".csv", ".tsv", ".txt"},
    bookmarks = true)
public record Csv(
    @Property(doc = "a file, a folder of them, or a glob") Location path,
    @Property(doc = "the character between values, or '' for one column")
        Optional<String> separator,
    @Property(doc = "whether the first row holds names") Optional<Boolean> header,
    @Property(doc = "how many lines stand above the table") Optional<Integer> skip,
    @Property(doc = "the character around values, or '' for none") Optional<String> quote,
    @Property(doc = "a text that stands for NULL") Optional<String> nullText,
    @Property(doc = "the sign before a fraction, '.' or ','") Optional<String> decimalMark,
    @Property(doc = "'dmy', 'mdy', or a pattern such as 'dd/MM/yy'") Optional<String> dateFormat,
    @Property(doc = "the encoding of files with no byte-order mark, if it is not UTF-8")
        Optional<Charset> encoding,
    @Property(doc = "names and types to use in place of guesses") Optional<String> types,
    @Property(doc = "whether values missing from the end of a row are NULL", orElse = "false")
        boolean shortRows,
    @Property(doc = "whether a row with no values is a row of NULLs") Optional<Boolean> emptyRows,
    @Property(doc = "whether a row of totals is read as data or left out")
        Optional<Boolean> totalRows,
    @Property(doc = "how many bytes of a file a thread takes at a time", orElse = "4194304")
        int splitBytes)
    implements Source {
  @Override
  public SplitReader bind(Binder binder) {
    checkArguments();
    Optional<Scan> scan = binder.scan();
    if (scan.isPresent()) {
      List<Column> columns =
          scan.get().columns().stream()
              .map(wanted -> binder.output(wanted.name(), wanted.type()))
              .toList();
      return new CsvReader(this, columns, OptionalLong.empty());
    }
    List<Column> columns = new ArrayList<>();
    List<InputFile> sample = binder.hasBookmark() ? growingFiles().sample() : List.of();
    Survey survey = new Survey(this, sample.isEmpty() ? files() : sample);
    survey.columns().forEach((name, type) -> columns.add(binder.output(name, type)));
    if (survey.estimatedRows() == 0) {
      binder.foundNoRows();
    }
    return new CsvReader(this, columns, OptionalLong.of(survey.estimatedRows()));
  }

  private void checkArguments() {
    if (skip.orElse(0) < 0) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "skip is " + skip.orElse(0) + ".", "Give 0 or more lines.");
    }
    if (splitBytes < 1) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "split_bytes is " + splitBytes + ".", "Give 1 or more, or leave it out.");
    }
    if (quoteSign() != Dialect.NONE && separatorSign().equals(Optional.of(quoteSign()))) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "separator and quote are the same.", "Change one of them.");
    }
    notation();
    declaredTypes();
  }

  /** A stray .txt is no table, but a folder that is itself so named holds the parts of one. */
  private List<String> endings() {
    return path.text().matches("(?is).*\\.txt(\\.gz)?[\\\\/]?")
        ? List.of(".csv", ".tsv", ".txt")
        : List.of(".csv", ".tsv");
  }

  List<InputFile> files() {
    return InputFile.at(path, endings().toArray(String[]::new));
  }

  GrowingFiles growingFiles() {
    return new GrowingFiles(path, endings(), encoding, new RecordLines(this));
  }

  Optional<Integer> separatorSign() {
    return separator.map(text -> Dialect.sign("separator", text));
  }

  int quoteSign() {
    return Dialect.sign("quote", quote.orElse("\""));
  }

  Notation notation() {
    return Notation.of(decimalMark, dateFormat);
  }

  DeclaredTypes declaredTypes() {
    return DeclaredTypes.parse(types);
  }
}
