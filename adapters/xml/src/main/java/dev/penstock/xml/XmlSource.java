package dev.penstock.xml;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Rows;
import dev.penstock.api.Source;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.guess.DeclaredTypes;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.records.Guessing;
import dev.penstock.api.records.RecordEmitter;
import dev.penstock.api.records.Survey;
import dev.penstock.api.records.TextWindow;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the elements at one path of a document as rows. */
@Plugin(name = "xml", doc = "Reads elements of XML documents as rows.", extensions = ".xml")
public record XmlSource(
    @Property(doc = "a file, a folder of them, or a glob") Location path,
    @Property(doc = "the path of the elements that are rows, such as '/orders/order'")
        Optional<String> rows,
    @Property(doc = "types in place of the guessed ones, such as 'zip VARCHAR'")
        Optional<String> types,
    @Property(doc = "the encoding of files with no byte-order mark, in place of the declared one")
        Optional<Charset> encoding,
    @Property(doc = "what stands before a fraction: '.' or ','") Optional<String> decimalMark,
    @Property(doc = "how dates are written: 'dmy', 'mdy' or a pattern") Optional<String> dateFormat,
    @Property(doc = "how many rows decide the columns; 0 for all", orElse = "20000") int sampleRows,
    @Property(doc = "the length of the longest row", orElse = TextWindow.USUAL_LIMIT)
        int maxRowLength)
    implements Source {
  /** What the first rows show of the files. */
  private record Shape(RowPath path, Set<String> lists, Survey survey) implements Serializable {}

  @Override
  public SplitReader bind(Binder binder) {
    TextWindow.checkLimit(maxRowLength);
    Guessing guessing =
        new Guessing(
            "XML", DeclaredTypes.parse(types), Notation.of(decimalMark, dateFormat), sampleRows);
    List<Column> columns = Survey.declare(binder, () -> shape(guessing).survey());
    return new SplitReader() {
      @Override
      public List<Split> splits(Task task) {
        task.shared(Shape.class, () -> shape(guessing)).survey().warnOfAbsentColumns(task);
        return files().stream()
            .map(
                file ->
                    new Split(
                        file.name(),
                        0,
                        file.entry().isEmpty() ? InputFile.lengthOf(file.path()) : 0))
            .toList();
      }

      @Override
      public void read(Split split, Rows out, Task task) {
        Shape shape = task.shared(Shape.class, () -> shape(guessing));
        InputFile file = InputFile.named(split.location());
        RecordEmitter emitter = new RecordEmitter(shape.survey(), columns, file.name(), out, task);
        RowFinder.read(
            XmlSource.this,
            file,
            shape.path(),
            new Flattener(shape.lists(), Optional.empty()),
            emitter);
        emitter.flush();
      }
    };
  }

  private Shape shape(Guessing guessing) {
    List<InputFile> files = files();
    RowPath rowPath =
        rows.map(RowPath::parse)
            .orElseGet(() -> Outline.of(this, files).guessRows(path.toString()));
    Set<String> lists = new HashSet<>();
    Set<String> found = new HashSet<>();
    Survey survey;
    // An element that repeats in any row is a list in every row, so earlier ones are seen again.
    do {
      Flattener flattener = new Flattener(lists, Optional.of(found));
      survey =
          Survey.of(
              files,
              (file, sink) -> RowFinder.read(this, file, rowPath, flattener, sink),
              guessing);
    } while (lists.addAll(found));
    return new Shape(rowPath, lists, survey);
  }

  private List<InputFile> files() {
    return InputFile.at(path, ".xml");
  }
}
