package dev.penstock.api.records;

import dev.penstock.api.BadRow;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Scan;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.guess.ColumnNames;
import dev.penstock.api.guess.ColumnSet;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TypeGuess;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The columns that the first records of some files show, and the column of each field. What reading
 * needs of it goes to the tasks of a cluster, or each would open every file again.
 */
public final class Survey implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int FEWEST_ROWS_OF_FILE = 100;
  private static final long CHARACTERS_FOR_ROW = 2000;
  private static final long FEWEST_CHARACTERS = 1 << 20;
  private static final Comparator<Seen> PLAINEST_FIRST =
      Comparator.<Seen, String>comparing(seen -> seen.name, Comparator.reverseOrder())
          .thenComparing(seen -> seen.key.length())
          .thenComparing(seen -> seen.key);

  private final Guessing guessing;
  private final Map<String, Seen> byKey = new HashMap<>();
  private final Map<String, Namesakes> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Namesakes> inOrder = new ArrayList<>();
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final transient ColumnSet columns = new ColumnSet();
  private long records;
  private boolean sawAll = true;
  private transient @Nullable BadRow firstBad;

  /** Fields whose names SQL cannot tell apart. They share a column unless a record has two. */
  private static final class Namesakes implements Serializable {
    private static final long serialVersionUID = 1L;

    final List<Seen> members = new ArrayList<>();
    long lastRecord;
    boolean meet;
  }

  private static final class Seen implements Serializable {
    private static final long serialVersionUID = 1L;

    final String key;
    final String name;
    final transient FieldGuess guess;
    final Namesakes namesakes;
    String column = "";
    Notation notation;

    Seen(Field field, Notation notation, Namesakes namesakes) {
      this.key = field.key();
      this.name = usable(field.name());
      this.guess = new FieldGuess(notation);
      this.namesakes = namesakes;
      this.notation = notation;
    }
  }

  private Survey(Guessing guessing) {
    this.guessing = guessing;
  }

  /** Looks at the start of every file. */
  public static Survey of(List<InputFile> files, RecordFormat format, Guessing guessing) {
    Survey survey = new Survey(guessing);
    int wanted = guessing.sampleRows();
    int share = Math.max(Math.min(wanted, FEWEST_ROWS_OF_FILE), wanted / Math.max(1, files.size()));
    for (InputFile file : files) {
      Sample sample = survey.new Sample(share);
      try {
        format.read(file, sample);
      } catch (IOException e) {
        throw file.failure(e);
      }
      survey.sawAll &= sample.wantsMore();
    }
    survey.nameColumns();
    return survey;
  }

  /** Declares the columns that a run wants or, during planning, those that a survey finds. */
  public static List<Column> declare(Binder binder, Supplier<Survey> survey) {
    Optional<Scan> scan = binder.scan();
    List<Column> declared = new ArrayList<>();
    if (scan.isPresent()) {
      scan.get()
          .columns()
          .forEach(wanted -> declared.add(binder.output(wanted.name(), wanted.type())));
    } else {
      Survey found = survey.get();
      found.table().forEach((name, type) -> declared.add(binder.output(name, type)));
      if (found.records == 0) {
        binder.foundNoRows();
      }
    }
    return declared.stream().filter(Column::isUsed).toList();
  }

  private Map<String, Type> table() {
    if (!names.isEmpty()) {
      return guessing.declared().applyTo(columns.columns());
    }
    if (firstBad != null) {
      throw firstBad.problem().at(firstBad.source() + " line " + firstBad.line());
    }
    // SQL has no table without columns.
    return Map.of("value", Type.VARCHAR);
  }

  private void nameColumns() {
    TypeGuess.settle(
        byKey.values().stream().map(seen -> seen.guess.texts).toList(), TypeGuess.Habit.POINT);
    List<List<Seen>> groups = new ArrayList<>();
    for (Namesakes namesakes : inOrder) {
      if (namesakes.meet) {
        namesakes.members.stream()
            .sorted(PLAINEST_FIRST)
            .forEach(seen -> groups.add(List.of(seen)));
      } else {
        groups.add(namesakes.members);
      }
    }
    names.addAll(guessing.declared().names());
    List<String> distinct =
        ColumnNames.usable(groups.stream().map(group -> group.get(0).name).toList());
    for (int at = 0; at < groups.size(); at++) {
      for (Seen seen : groups.get(at)) {
        seen.column = distinct.get(at);
        seen.notation = seen.guess.texts.notation();
        names.add(seen.column);
        columns.add(seen.column, seen.guess.type());
      }
    }
    guessing.declared().names().forEach(name -> columns.add(name, Optional.empty()));
  }

  private static String usable(String name) {
    return ColumnNames.usable(List.of(name)).get(0);
  }

  /** Warns of declared columns that no record has, which may be optional or may be misspelt. */
  public void warnOfAbsentColumns(Task task) {
    for (String name : guessing.declared().names()) {
      if (sawAll
          && records > 0
          && byKey.values().stream().noneMatch(seen -> seen.column.equalsIgnoreCase(name))) {
        task.warn(
            guessing.code("ABSENT_COLUMN", "01000"),
            "types names "
                + PenstockException.quote(name)
                + ", which no row has, so it is NULL throughout.");
      }
    }
  }

  Guessing guessing() {
    return guessing;
  }

  /** The names of the columns, in any case. */
  Set<String> names() {
    return names;
  }

  /** The column that a field belongs in, if there is one. Empty if it may belong in several. */
  Optional<String> columnOf(Field field) {
    Seen seen = byKey.get(field.key());
    if (seen != null) {
      return Optional.of(seen.column);
    }
    String name = usable(field.name());
    Namesakes namesakes = byName.get(name);
    return namesakes != null && namesakes.meet ? Optional.empty() : Optional.of(name);
  }

  /** The columns that the fields of this name are known to fill. */
  List<String> columnsNamed(String name) {
    Namesakes namesakes = byName.get(usable(name));
    return namesakes == null
        ? List.of()
        : namesakes.members.stream().map(seen -> seen.column).toList();
  }

  Notation notationOf(Field field) {
    Seen seen = byKey.get(field.key());
    return seen == null ? guessing.notation() : seen.notation;
  }

  private Seen seen(Field field) {
    Seen seen = byKey.get(field.key());
    if (seen == null) {
      if (byKey.size() == Fields.MOST) {
        throw Fields.tooMany();
      }
      Namesakes namesakes = byName.computeIfAbsent(usable(field.name()), name -> new Namesakes());
      if (namesakes.members.isEmpty()) {
        inOrder.add(namesakes);
      }
      seen = new Seen(field, guessing.notation(), namesakes);
      namesakes.members.add(seen);
      byKey.put(field.key(), seen);
    }
    return seen;
  }

  /** One file's share of the records, which is smaller where they are very long. */
  private final class Sample implements RecordSink {
    private long rowsLeft;
    private long charactersLeft;

    Sample(int rows) {
      rowsLeft = rows == 0 ? Long.MAX_VALUE : rows;
      charactersLeft =
          rows == 0 ? Long.MAX_VALUE : Math.max(FEWEST_CHARACTERS, rows * CHARACTERS_FOR_ROW);
    }

    @Override
    public void accept(long line, Fields fields, Supplier<String> raw) {
      records++;
      rowsLeft--;
      for (Field field : fields.list()) {
        Seen seen = seen(field);
        seen.namesakes.meet |= seen.namesakes.lastRecord == records;
        seen.namesakes.lastRecord = records;
        String text = field.text();
        if (text != null) {
          charactersLeft -= text.length();
          seen.guess.add(text, field.form());
        }
      }
    }

    @Override
    public void reject(BadRow row) {
      rowsLeft--;
      firstBad = firstBad == null ? row : firstBad;
    }

    @Override
    public boolean wantsMore() {
      return rowsLeft > 0 && charactersLeft > 0;
    }
  }
}
