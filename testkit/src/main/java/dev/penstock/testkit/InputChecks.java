package dev.penstock.testkit;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Transform;
import dev.penstock.engine.EngineErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The checks of what takes rows in. */
record InputChecks(Example example) {
  private Trial on(List<Input> inputs) {
    return new Trial(example).with(trial -> trial.inputs = inputs);
  }

  /** It may refuse a NULL with an error of its own, but not crash on one or read what it covers. */
  void nulls() {
    for (int input = 0; input < example.inputs.size(); input++) {
      List<Column> columns = example.inputs.get(input).columns;
      for (Column column : columns) {
        nulls(input, column::equals, "with NULL in " + column.name());
      }
      nulls(input, column -> true, "with rows that are all NULL");
    }
  }

  private void nulls(int input, Predicate<Column> emptied, String circumstance) {
    Input whole = example.inputs.get(input);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (List<@Nullable Object> row : whole.rows) {
      List<@Nullable Object> holed = new ArrayList<>(row);
      for (int at = 0; at < holed.size(); at++) {
        if (emptied.test(whole.columns.get(at)) && whole.columns.get(at).type().nullable()) {
          holed.set(at, null);
        }
      }
      rows.addAll(List.of(holed, row));
    }

    List<Input> inputs = new ArrayList<>(example.inputs);
    inputs.set(input, whole.withRows(rows));
    Outcome first = on(inputs).run();
    requireNoCrash(first, circumstance);
    on(inputs)
        .with(trial -> trial.residue = 1)
        .run()
        .requireSame(first, circumstance + " (does it ask isNull first?)");
  }

  void noRows() {
    for (int input = 0; input < example.inputs.size(); input++) {
      List<Input> inputs = new ArrayList<>(example.inputs);
      inputs.set(input, inputs.get(input).withRows(List.of()));
      requireNoCrash(on(inputs).run(), "with no rows in input " + input);
    }
  }

  private void requireNoCrash(Outcome outcome, String circumstance) {
    PenstockException error = outcome.error();
    if (error != null && error.code().sqlState().equals(EngineErrors.COMPONENT_FAILED.sqlState())) {
      throw new AssertionError(example + " " + circumstance + ": " + error.problem(), error);
    }
  }

  boolean isRowWise() {
    return example.type().isEmpty()
        || (new Trial(example).build().component() instanceof Transform transform
            && transform.isRowWise());
  }

  /** The planner relies on this when it shares rows among threads, or filters some out first. */
  void rowByRow() {
    Input whole = example.inputs.get(0);
    Outcome together = new Trial(example).run().orThrow();
    List<List<@Nullable Object>> apart = new ArrayList<>();
    for (List<@Nullable Object> row : whole.rows) {
      apart.addAll(on(List.of(whole.withRows(List.of(row)))).run().orThrow().rows());
    }
    together
        .withRows(apart)
        .requireSame(together, "with each row by itself (is it really row-wise?)");
  }
}
