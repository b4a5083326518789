package dev.penstock.transforms;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Step;
import dev.penstock.api.Task;
import dev.penstock.api.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows the first rows that pass a point of the flow. */
@Plugin(
    name = "data_viewer",
    doc = "Passes its input on, and shows the first few rows.",
    selfContained = true)
public record DataViewer(
    @Property(doc = "how many rows to show", orElse = "5") int rows,
    @Property(doc = "the columns to show, as 'a, b'; else all") Optional<String> columns,
    @Property(doc = "what the report calls these rows") Optional<String> label)
    implements Transform {
  private static final int MOST_ROWS = 1000;

  @Override
  public Step bind(Binder binder) {
    if (rows < 1 || rows > MOST_ROWS) {
      throw ErrorCode.BAD_ARGUMENT.error(
          rows + " is not a value for rows.", "Give a number from 1 to " + MOST_ROWS + ".");
    }
    List<Column> shown =
        columns
            .map(text -> ColumnList.names("columns", text).stream().map(binder::input).toList())
            .orElseGet(() -> binder.inputs(0));
    return new Step() {
      private final List<String> lines = new ArrayList<>();
      private @Nullable Task run;

      @Override
      public void prepare(Task task) {
        run = task;
      }

      @Override
      public void apply(Batch batch, Task task) {
        for (int row = 0; row < batch.size() && lines.size() < rows; row++) {
          lines.add(line(batch, shown, row));
        }
      }

      @Override
      public void release() {
        if (run != null) {
          run.warn(TransformCodes.DATA_VIEWER, Shown.heading(label) + report(shown, lines));
        }
      }
    };
  }

  private static String line(Batch batch, List<Column> shown, int row) {
    return shown.stream()
        .map(column -> Shown.value(batch.vector(column), row))
        .collect(joining(" | "));
  }

  private static String report(List<Column> shown, List<String> lines) {
    if (lines.isEmpty()) {
      return "no rows.";
    }
    String names = shown.stream().map(Column::name).map(Shown::escaped).collect(joining(" | "));
    return (lines.size() == 1 ? "the first row" : "the first " + lines.size() + " rows")
        + "\n  "
        + names
        + "\n  "
        + String.join("\n  ", lines);
  }
}
