package dev.penstock.tests;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.penstock.api.AsyncTransform;
import dev.penstock.api.BadRow;
import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Property;
import dev.penstock.api.Rows;
import dev.penstock.api.Source;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.SqlFunction;
import dev.penstock.api.Stage;
import dev.penstock.api.Step;
import dev.penstock.api.Task;
import dev.penstock.api.Transform;
import dev.penstock.api.Type;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** Components written as an outside developer would write them, and found by the same index. */
public final class Fixtures {
  private Fixtures() {}

  static final Semaphore STUBBORN_ENTERED = new Semaphore(0);

  static volatile CountDownLatch stubbornGate = new CountDownLatch(0);

  /** The numbers from 1, a few to a split, each on the line of that number. */
  @Plugin(name = "numbers", doc = "Counts.", bookmarks = true)
  public record Numbers(
      @Property(doc = "the last number") long last,
      @Property(doc = "numbers in a split", orElse = "7") long perSplit,
      @Property(doc = "every multiple of this is a bad row") Optional<Long> badEvery,
      @Property(doc = "the number that cannot be read") Optional<Long> failsAt)
      implements Source {
    @Override
    public SplitReader bind(Binder binder) {
      Column number = binder.output("n", Type.BIGINT);
      Column text = binder.output("label", Type.VARCHAR);
      return new SplitReader() {
        @Override
        public List<Split> splits(Task task) {
          long done =
              task.bookmark()
                  .map(mark -> mark.get(List.of("last")).get("last"))
                  .map(Long::parseLong)
                  .orElse(0L);
          task.bookmark().ifPresent(mark -> mark.put("last", Long.toString(Math.max(done, last))));
          return LongStream.iterate(done + 1, start -> start <= last, start -> start + perSplit)
              .mapToObj(start -> new Split("numbers", start, Math.min(last + 1, start + perSplit)))
              .toList();
        }

        @Override
        public void read(Split split, Rows out, Task task) {
          out.from(split.location());
          for (long value = split.start(); value < split.end(); value++) {
            if (failsAt.equals(Optional.of(value))) {
              throw ErrorCode.FILE_UNREADABLE.error("the disk failed.", "");
            }
            if (badEvery.isPresent() && value % badEvery.get() == 0) {
              out.reject(
                  new BadRow(
                      new ErrorCode("NUMBERS_BAD", "22000").error("unlucky.", ""),
                      "numbers",
                      value,
                      "n",
                      null));
            } else {
              out.line(value)
                  .set(number, value)
                  .set(text, text.isUsed() ? "#" + value : null)
                  .endRow();
            }
          }
        }
      };
    }
  }

  /** Not row-wise: it must see every row, in order. */
  @Plugin(name = "numbered", doc = "Numbers rows.")
  public record Numbered() implements Transform {
    @Override
    public Step bind(Binder binder) {
      Column position = binder.output("position", Type.BIGINT);
      AtomicLong seen = new AtomicLong();
      return (batch, task) -> {
        for (int row = 0; row < batch.size(); row++) {
          batch.vector(position).setLong(row, seen.incrementAndGet());
        }
      };
    }
  }

  /** Asynchronous, with two inputs, and with something to say after the last row of each. */
  @Plugin(
      name = "wrapped",
      doc = "Lists two tables.",
      inputs = {"head", "body"})
  public record Wrapped(@Property(doc = "the column to list") String column)
      implements AsyncTransform {
    @Override
    public Stage bind(Binder binder) {
      List<Column> inputs = List.of(binder.input(0, column), binder.input(1, column));
      Column line = binder.output("line", Type.VARCHAR);
      return new Stage() {
        @Override
        public void accept(int input, Batch batch, Rows out, Task task) {
          for (int row = 0; row < batch.size(); row++) {
            out.set(line, String.valueOf(batch.vector(inputs.get(input)).get(row))).endRow();
          }
        }

        @Override
        public void finish(int input, Rows out, Task task) {
          out.set(line, "end " + input).endRow();
        }
      };
    }
  }

  @Plugin(name = "warn", doc = "Warns.")
  public record Warn(@Property(doc = "what to say") String message) implements Procedure {
    @Override
    public void call(Task task) {
      task.warn(new ErrorCode("SAID", "01000"), message);
    }
  }

  @Plugin(name = "faulty", doc = "Has a bug.")
  public record Faulty() implements Source {
    @Override
    public SplitReader bind(Binder binder) {
      binder.output("n", Type.BIGINT);
      return (split, out, task) -> {
        throw new IOException("out of luck");
      };
    }
  }

  /** Scalar functions. */
  public static final class Functions {
    private Functions() {}

    @SqlFunction(doc = "Waits for a test, whatever happens.")
    public static long stubborn(long number) {
      STUBBORN_ENTERED.release();
      Uninterruptibles.awaitUninterruptibly(stubbornGate);
      return number;
    }

    @SqlFunction(doc = "Repeats.")
    public static String sayTwice(String text) {
      return sayTwice(text, 1);
    }

    @SqlFunction(doc = "Repeats more.")
    public static String sayTwice(String text, int times) {
      return text.repeat(2 * times);
    }
  }
}
