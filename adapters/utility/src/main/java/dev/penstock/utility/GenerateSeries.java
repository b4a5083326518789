package dev.penstock.utility;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Rows;
import dev.penstock.api.Source;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** Counts from one number to another. */
@Plugin(
    name = "generate_series",
    doc = "Gives the whole numbers from one to another.",
    selfContained = true)
public record GenerateSeries(
    @Property(doc = "the first number") long from,
    @Property(doc = "the number that ends the series, and is in it if a step lands on it") long to,
    @Property(doc = "the difference between one number and the next", orElse = "1") long step)
    implements Source {
  private static final long FEWEST_IN_SPLIT = 1 << 16;
  private static final long MOST_SPLITS = 1 << 14;

  @Override
  public SplitReader bind(Binder binder) {
    if (step == 0) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "step is 0, so the series would never end.",
          "Give a positive step to count up, or a negative one to count down.");
    }
    Column value = binder.output("value", Type.BIGINT.withNullable(false));
    return new SplitReader() {
      @Override
      public List<Split> splits(Task task) {
        long count = isEmpty() ? 0 : Long.divideUnsigned(lastIndex(), splitSize()) + 1;
        return LongStream.range(0, count)
            .mapToObj(piece -> new Split(Long.toString(piece), 0, 0))
            .toList();
      }

      @Override
      public void read(Split split, Rows out, Task task) {
        long first = Long.parseLong(split.location()) * splitSize();
        long after = lastIndex() - first;
        long count = Long.compareUnsigned(after, splitSize()) < 0 ? after + 1 : splitSize();
        emit(value, from + first * step, count, out);
      }

      @Override
      public OptionalLong estimatedRows() {
        long count = lastIndex() + 1;
        return OptionalLong.of(
            isEmpty() ? 0 : lastIndex() < 0 || count < 0 ? Long.MAX_VALUE : count);
      }
    };
  }

  private boolean isEmpty() {
    return step > 0 ? from > to : from < to;
  }

  /** Unsigned, as there may be 2^64 numbers. Arithmetic that wraps on the way still ends right. */
  private long lastIndex() {
    return step > 0 ? Long.divideUnsigned(to - from, step) : Long.divideUnsigned(from - to, -step);
  }

  private long splitSize() {
    return Math.max(FEWEST_IN_SPLIT, Long.divideUnsigned(lastIndex(), MOST_SPLITS));
  }

  private void emit(Column value, long first, long count, Rows out) {
    for (long done = 0; done < count; ) {
      Batch batch = out.batch();
      int size = (int) Math.min(batch.capacity(), count - done);
      if (value.isUsed()) {
        Vector numbers = batch.vector(value);
        for (int row = 0; row < size; row++) {
          numbers.setLong(row, first + (done + row) * step);
        }
      }
      out.emit(size);
      done += size;
    }
  }
}
