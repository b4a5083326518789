package dev.penstock.transforms;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Binder;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Stage;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** Keeps rows at random. Its stages draw in row order, so threads and buffers change nothing. */
@Plugin(
    name = "sample",
    doc = "Keeps a random share, or a number, of its input's rows.",
    selfContained = true)
public record Sample(
    @Property(doc = "the chance of each row, from 0 to 100") Optional<Double> percent,
    @Property(doc = "how many rows to keep") Optional<Integer> rows,
    @Property(doc = "a number that makes the choice repeatable") Optional<Long> seed)
    implements AsyncTransform {
  /** A seed is drawn now, so that a task which Spark runs again keeps the same rows. */
  public Sample {
    seed = seed.or(() -> Optional.of(new SplittableRandom().nextLong()));
  }

  @Override
  public Stage bind(Binder binder) {
    if (percent.isPresent() == rows.isPresent()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "it needs either percent or rows.", "Give one, as in percent => 10 or rows => 1000.");
    }
    Passage passage = Passage.declare(binder);
    SplittableRandom random = new SplittableRandom(seed.orElseThrow());
    if (percent.isPresent()) {
      return share(passage, percent.get(), random);
    }
    int count = rows.orElseThrow();
    if (count < 0) {
      throw ErrorCode.BAD_ARGUMENT.error(count + " is not a value for rows.", "Give 0 or more.");
    }
    return new Reservoir(passage, count, random);
  }

  private static Stage share(Passage passage, double percent, SplittableRandom random) {
    if (Double.isNaN(percent) || percent < 0 || percent > 100) {
      throw ErrorCode.BAD_ARGUMENT.error(
          ValueText.of(percent) + " is not a value for percent.",
          "Give a number from 0 to 100. For a number of rows, write rows => 1000.");
    }
    return (input, batch, out, task) -> {
      Vector[] from = Vectors.of(batch, passage.inputs());
      RowOutput output = new RowOutput(out, batch.source(), passage.outputs(), List.of());
      for (int row = 0; row < batch.size(); row++) {
        if (random.nextDouble() < percent / 100) {
          output.pass(from, row, batch.line(row));
        } else {
          batch.drop(row);
        }
      }
      output.flush();
    };
  }
}
