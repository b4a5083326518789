package dev.penstock.transforms;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Adds to each row the columns of the first row of a reference table that has its key. */
@Plugin(
    name = "lookup",
    doc = "Adds columns from the matching row of a reference table.",
    inputs = {"input", "reference"},
    selfContained = true)
public record Lookup(
    @Property(doc = "the keys, as 'input_column = reference_column, ...'; else all shared names")
        Optional<String> on,
    @Property(doc = "the reference's columns to add, as 'a, b AS c'; else all but its keys")
        Optional<String> columns,
    @Property(doc = "what a row with no match does: fail, null or reject", orElse = "fail")
        NoMatch noMatch)
    implements AsyncTransform {
  static final int REFERENCE = 1;

  /** What becomes of a row whose key the reference lacks. */
  public enum NoMatch {
    FAIL,
    NULL,
    REJECT
  }

  @Override
  public Stage bind(Binder binder) {
    Passage passage = Passage.declare(binder);
    List<LookupKey> keys =
        on
            .map(text -> ColumnList.equalities("on", text))
            .orElseGet(() -> sharedNames(binder))
            .stream()
            .map(pair -> LookupKey.of(binder.input(pair.left()), referenced(binder, pair.right())))
            .toList();
    List<ColumnList.Pair> wanted =
        columns
            .map(text -> ColumnList.renamings("columns", text))
            .orElseGet(() -> allButKeys(binder, keys));
    List<Column> values = new ArrayList<>();
    List<Column> added = new ArrayList<>();
    for (ColumnList.Pair pair : wanted) {
      Column value = referenced(binder, pair.left());
      String name = pair.right().equals(pair.left()) ? value.name() : pair.right();
      if (has(passage.inputs(), name) || has(added, name)) {
        throw TransformCodes.DUPLICATE_COLUMN.error(
            "the result would have two columns named " + name + ".",
            "Say which of the reference's columns to add, and under what names, as in columns => '"
                + value.name()
                + " AS reference_"
                + name
                + "'.");
      }
      values.add(value);
      added.add(binder.output(name, value.type().withNullable(true)));
    }
    return new LookupStage(passage, keys, values, added, noMatch);
  }

  @Override
  public boolean readsLastInputFirst() {
    return true;
  }

  @Override
  public boolean isRowWise() {
    return true;
  }

  private static List<ColumnList.Pair> sharedNames(Binder binder) {
    List<ColumnList.Pair> shared =
        binder.inputs(REFERENCE).stream()
            .map(Column::name)
            .filter(name -> has(binder.carried(), name))
            .map(name -> new ColumnList.Pair(name, name))
            .toList();
    if (shared.isEmpty()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "its input and its reference have no column name in common.",
          "Name the keys: on => 'input_column = reference_column'.");
    }
    return shared;
  }

  private static List<ColumnList.Pair> allButKeys(Binder binder, List<LookupKey> keys) {
    List<Column> keyColumns = keys.stream().map(LookupKey::reference).toList();
    return binder.inputs(REFERENCE).stream()
        .map(Column::name)
        .filter(name -> !has(keyColumns, name))
        .map(name -> new ColumnList.Pair(name, name))
        .toList();
  }

  private static Column referenced(Binder binder, String name) {
    try {
      return binder.input(REFERENCE, name);
    } catch (PenstockException e) {
      throw e.code().error(e.problem().replaceFirst("^its input", "its reference"), e.wayOut(), e);
    }
  }

  private static boolean has(List<Column> columns, String name) {
    return columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(name));
  }
}
