package dev.penstock.api.records;

import dev.penstock.api.BadRow;
import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Rows;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.guess.DeclaredTypes;
import dev.penstock.api.guess.TextConverter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Turns the records of one split into rows. Call {@link #flush} after the last. */
public final class RecordEmitter implements RecordSink {
  private static final int MOST_CHARACTERS_IN_BATCH = 1 << 20;
  private static final int MOST_REMEMBERED = 2 * Fields.MOST;

  private final Survey survey;
  private final String file;
  private final Rows out;
  private final Task task;
  private final ErrorCode badValue;
  private final Map<String, Column> used = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final boolean usesAll;
  private final Map<String, Target> targets = new HashMap<>();
  private final Map<String, Boolean> skipped = new HashMap<>();
  private Batch batch;
  private int size;
  private long characters;

  /** Where the fields of one key go. */
  private sealed interface Target {}

  private record Used(Column column, boolean declared, TextConverter converter) implements Target {}

  private record Unused(boolean isColumn) implements Target {}

  /** Shared by the threads of a run. */
  private static final class Warnings {
    final Set<ErrorCode> given = ConcurrentHashMap.newKeySet();
  }

  /** Starts on a split of a file, for the columns that the statement uses. */
  public RecordEmitter(Survey survey, List<Column> columns, String file, Rows out, Task task) {

    this.survey = survey;
    this.file = file;
    this.out = out;
    this.task = task;
    this.badValue = survey.guessing().code("BAD_VALUE", "22018");
    columns.forEach(column -> used.put(column.name(), column));
    this.usesAll = used.keySet().containsAll(survey.names());
    out.from(file);
    this.batch = out.batch();
  }

  @Override
  public boolean skips(String name) {
    return used.isEmpty()
        || (!usesAll && remembered(skipped).computeIfAbsent(name, this::isUnused));
  }

  private boolean isUnused(String name) {
    List<String> columns = survey.columnsNamed(name);
    return !columns.isEmpty() && columns.stream().noneMatch(used::containsKey);
  }

  /** A file may have no end of names. */
  private static <T> Map<String, T> remembered(Map<String, T> answers) {
    if (answers.size() > MOST_REMEMBERED) {
      answers.clear();
    }
    return answers;
  }

  @Override
  public void accept(long line, Fields fields, Supplier<String> raw) {
    for (Field field : fields.list()) {
      try {
        put(field, line);
      } catch (PenstockException problem) {
        if (problem.code().equals(TextConverter.AMBIGUOUS)) {
          throw problem.at(file + " line " + line + ", column " + field.name());
        }
        used.values().forEach(column -> batch.vector(column).setNull(size));
        reject(
            new BadRow(
                problem, file, line, survey.columnOf(field).orElse(field.name()), raw.get()));
        return;
      }
    }
    batch.setLine(size++, line);
    if (size == batch.capacity() || characters > MOST_CHARACTERS_IN_BATCH) {
      flush();
    }
  }

  private void put(Field field, long line) {
    String text = field.text();
    if (text == null || used.isEmpty()) {
      return;
    }
    Target target = targets.get(field.key());
    if (target == null) {
      target = targetOf(field);
      remembered(targets).put(field.key(), target);
    }
    if (target instanceof Used into) {
      characters += text.length();
      convert(text, field.form(), into);
    } else if (target instanceof Unused unused && !unused.isColumn()) {
      late(field.name(), line);
    }
  }

  private Target targetOf(Field field) {
    Optional<String> name = survey.columnOf(field);
    Column column = name.map(used::get).orElse(null);
    if (column == null) {
      return new Unused(name.filter(survey.names()::contains).isPresent());
    }
    boolean declared = survey.guessing().declared().of(column.name()).isPresent();
    return new Used(
        column,
        declared,
        new TextConverter(
            badValue, column.name(), column.type(), declared, survey.notationOf(field)));
  }

  private void convert(String text, Field.Form form, Used into) {
    Column column = into.column();
    Vector vector = batch.vector(column);
    if (!vector.isNull(size)) {
      throw badValue.error(
          "the row has it more than once, which none of the first rows has.",
          "Add sample_rows => 0 to take the columns from all the rows.");
    }
    if (!into.declared() && !FieldGuess.suits(text, form, column.type())) {
      throw badValue.error(
          (form == Field.Form.STRING ? "the string " : "")
              + PenstockException.quote(text)
              + " is not of "
              + column.type()
              + ", the type guessed from the first rows.",
          "Declare the column, as in " + DeclaredTypes.example(column.name(), Type.VARCHAR) + ".");
    }
    if (hasLoneSurrogate(text)) {
      throw badValue.error(
          "the value holds half of a surrogate pair, which is no character.",
          "Mend the \\u escape in it.");
    }
    into.converter().set(vector, size, text);
  }

  private static boolean hasLoneSurrogate(String text) {
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        return true;
      }
      at += Character.charCount(point);
    }
    return false;
  }

  /** A statement that takes every column means to take every value; one that picks does not. */
  private void late(String name, long line) {
    String problem =
        PenstockException.quote(name) + " is not a column, as none of the first rows has it.";
    String wayOut =
        "Add it with "
            + DeclaredTypes.example(name, Type.VARCHAR)
            + ", or take the columns from all the rows with sample_rows => 0.";
    if (usesAll) {
      throw survey.guessing().code("NEW_COLUMN", "22000").error(problem, wayOut);
    }
    warn(
        survey.guessing().code("NEW_COLUMN", "01000"),
        file + " line " + line + ": " + problem + " " + wayOut);
  }

  @Override
  public void warn(ErrorCode code, String message) {
    if (task.shared(Warnings.class, Warnings::new).given.add(code)) {
      task.warn(code, message);
    }
  }

  @Override
  public void reject(BadRow row) {
    // The rows before it may be all that a LIMIT wants.
    flush();
    out.reject(row);
  }

  /** Sends on the rows gathered so far. */
  public void flush() {
    if (size > 0 || characters > MOST_CHARACTERS_IN_BATCH) {
      out.emit(size);
      batch = out.batch();
      size = 0;
      characters = 0;
    }
  }
}
