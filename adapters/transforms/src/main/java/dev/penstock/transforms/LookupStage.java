package dev.penstock.transforms;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Stage;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import java.util.List;
import java.util.function.Function;

/** Keeps a lookup's reference in memory, and then streams its input past it. */
final class LookupStage implements Stage {
  private final Passage passage;
  private final List<LookupKey> keys;
  private final List<Column> valueColumns;
  private final List<Column> added;
  private final Lookup.NoMatch noMatch;
  private final KeyIndex index;
  private final Vector[] values;
  private long duplicates;
  private String firstDuplicate = "";

  LookupStage(
      Passage passage,
      List<LookupKey> keys,
      List<Column> valueColumns,
      List<Column> added,
      Lookup.NoMatch noMatch) {
    this.passage = passage;
    this.keys = keys;
    this.valueColumns = valueColumns;
    this.added = added;
    this.noMatch = noMatch;
    index = new KeyIndex(keys.stream().map(LookupKey::common).toList());
    values = Vectors.empty(Vectors.typesOf(valueColumns));
  }

  @Override
  public void accept(int input, Batch batch, Rows out, Task task) {
    if (input == Lookup.REFERENCE) {
      remember(batch);
      task.hold(index.retainedBytes() + Vectors.retainedBytes(values));
    } else {
      match(batch, out);
    }
  }

  @Override
  public void finish(int input, Rows out, Task task) {
    if (input == Lookup.REFERENCE && duplicates > 0) {
      task.warn(
          TransformCodes.LOOKUP_DUPLICATES,
          "lookup left out "
              + (duplicates == 1 ? "1 row" : duplicates + " rows")
              + " of its reference whose key an earlier row has, starting with "
              + firstDuplicate
              + ".");
    }
  }

  private void remember(Batch batch) {
    Vector[] key = comparable(batch, LookupKey::reference);
    Vector[] from = Vectors.of(batch, valueColumns);
    for (int row = 0; row < batch.size(); row++) {
      if (Vectors.anyNull(key, row)) {
        continue;
      }
      int next = index.size();
      if (index.add(key, row) == next) {
        Vectors.keep(values, next, from, row);
      } else if (duplicates++ == 0) {
        firstDuplicate = describe(batch, row, LookupKey::reference);
      }
    }
  }

  private void match(Batch batch, Rows out) {
    Vector[] key = comparable(batch, LookupKey::input);
    Vector[] from = Vectors.of(batch, passage.inputs());
    RowOutput output = new RowOutput(out, batch.source(), passage.outputs(), added);
    for (int row = 0; row < batch.size(); row++) {
      // The index has no key with a NULL in it, so none is found.
      int found = index.find(key, row);
      if (found != KeyIndex.ABSENT) {
        int outRow = output.pass(from, row, batch.line(row));
        for (int column = 0; column < values.length; column++) {
          output.added(column).borrow(outRow, values[column], found);
        }
      } else if (noMatch == Lookup.NoMatch.NULL) {
        output.pass(from, row, batch.line(row));
      } else {
        miss(batch, row);
      }
    }
    output.flush();
  }

  private void miss(Batch batch, int row) {
    String problem = "lookup found no match for " + describe(batch, row, LookupKey::input) + ".";
    if (noMatch == Lookup.NoMatch.REJECT) {
      batch.reject(
          row,
          keys.size() == 1 ? keys.get(0).input().name() : null,
          TransformCodes.LOOKUP_NO_MATCH.error(problem, "Add that key to the reference."));
      return;
    }
    boolean hasLine = !batch.source().isEmpty() && batch.line(row) > 0;
    throw TransformCodes.LOOKUP_NO_MATCH
        .error(
            problem,
            "To keep such rows with NULLs, add no_match => 'null'. To set them aside, add"
                + " no_match => 'reject', and LOG ERRORS INTO <table> to the statement.")
        .at(batch.source() + (hasLine ? " line " + batch.line(row) : ""));
  }

  private Vector[] comparable(Batch batch, Function<LookupKey, Column> side) {
    return keys.stream()
        .map(key -> key.comparable(batch.vector(side.apply(key)), batch.size()))
        .toArray(Vector[]::new);
  }

  private String describe(Batch batch, int row, Function<LookupKey, Column> side) {
    return keys.stream()
        .map(side)
        .map(column -> column.name() + " = " + Shown.value(batch.vector(column), row))
        .collect(joining(", "));
  }
}
