package dev.penstock.transforms;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Step;
import dev.penstock.api.Task;
import dev.penstock.api.Transform;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reports how many rows passed a point of the flow. */
@Plugin(
    name = "row_count",
    doc = "Passes its input on, and reports the number of rows.",
    selfContained = true)
public record RowCount(@Property(doc = "what the report calls these rows") Optional<String> label)
    implements Transform {
  @Override
  public Step bind(Binder binder) {
    return new Step() {
      private @Nullable Task run;
      private long rows;

      @Override
      public void prepare(Task task) {
        run = task;
      }

      @Override
      public void apply(Batch batch, Task task) {
        rows += batch.size();
      }

      @Override
      public void release() {
        if (run != null) {
          run.warn(
              TransformCodes.ROW_COUNT,
              Shown.heading(label) + rows + (rows == 1 ? " row." : " rows."));
        }
      }
    };
  }
}
