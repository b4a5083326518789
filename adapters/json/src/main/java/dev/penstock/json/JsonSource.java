package dev.penstock.json;

import dev.penstock.api.Binder;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.guess.DeclaredTypes;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.records.Guessing;
import dev.penstock.api.records.Survey;
import dev.penstock.api.records.TextWindow;
import dev.penstock.api.resume.GrowingFiles;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads JSON: an array of objects, an object on each line, or one object after another. */
@Plugin(
    name = "json",
    doc = "Reads JSON arrays and JSON lines.",
    extensions = {".json", ".jsonl", ".ndjson"},
    bookmarks = true)
public record JsonSource(
    @Property(doc = "a file, a folder of them, or a glob") Location path,
    @Property(doc = "where in the document the rows are, such as '/data'") Optional<String> rows,
    @Property(doc = "types in place of the guessed ones, such as 'zip VARCHAR'")
        Optional<String> types,
    @Property(doc = "whether the keys of nested objects become columns", orElse = "false")
        boolean flatten,
    @Property(doc = "the encoding of files with no byte-order mark, if it is not UTF-8")
        Optional<Charset> encoding,
    @Property(doc = "how declared dates are written: 'dmy', 'mdy' or a pattern")
        Optional<String> dateFormat,
    @Property(doc = "how many rows decide the columns; 0 for all", orElse = "20000") int sampleRows,
    @Property(doc = "the length of the longest row", orElse = TextWindow.USUAL_LIMIT)
        int maxRowLength,
    @Property(doc = "how many bytes of JSON lines a thread takes at a time", orElse = "1048576")
        int splitBytes)
    implements Source {
  private static final List<String> ENDINGS = List.of(".json", ".jsonl", ".ndjson");

  @Override
  public SplitReader bind(Binder binder) {
    TextWindow.checkLimit(maxRowLength);
    if (splitBytes < 1) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "split_bytes is " + splitBytes + ".", "Give a positive number, or leave it out.");
    }
    Guessing guessing =
        new Guessing(
            "JSON",
            DeclaredTypes.parse(types),
            Notation.of(Optional.of("."), dateFormat),
            sampleRows);
    boolean hasBookmark = binder.hasBookmark();
    Supplier<Survey> survey =
        () ->
            Survey.of(
                hasBookmark ? sample() : files(),
                (file, sink) -> new JsonFile(this, file).read(sink),
                guessing);
    return new JsonReader(this, Survey.declare(binder, survey), survey);
  }

  List<InputFile> files() {
    return InputFile.at(path, ENDINGS.toArray(String[]::new));
  }

  GrowingFiles growingFiles() {
    return new GrowingFiles(path, ENDINGS, encoding, new LinesOrDocument(this));
  }

  /** With no file to show the columns, only those that are declared are known. */
  private List<InputFile> sample() {
    List<InputFile> sample = growingFiles().sample();
    return sample.isEmpty() && types.isEmpty() ? files() : sample;
  }
}
