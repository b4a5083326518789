package dev.penstock.engine.window;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Vector;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The functions that fetch a value from another row: LAG, LEAD, and the first, last or nth of a
 * frame.
 */
final class Navigation implements WindowFunction {
  private static final long NONE = -1;

  private final WindowCall.Positional call;
  private final Partition rows;
  private final FrameBounds frame;
  private final Partition.Cursor current;
  private final Partition.Cursor other;

  // The latest run of NULLs that was walked, so that a long one is walked once and not for each
  // row.
  private long nullsFrom;
  private long nullsTo;

  Navigation(WindowCall.Positional call, Partition rows) {
    this.call = call;
    this.rows = rows;
    this.frame = new FrameBounds(call.frame(), rows);
    this.current = rows.cursor(call.arguments());
    this.other = rows.cursor(call.arguments().subList(0, 1));
  }

  @Override
  public void restart() {
    frame.restart();
    nullsFrom = 0;
    nullsTo = 0;
  }

  @Override
  public void compute(long position, Peers peers, Vector out, int row) {
    int at = current.seek(position);
    Vector[] arguments = current.columns();
    if (arguments.length > 1 && arguments[1].isNull(at)) {
      return;
    }
    long count =
        arguments.length > 1
            ? Math.max(-rows.size() - 1, Math.min(rows.size() + 1, arguments[1].getLong(at)))
            : 1;
    long found =
        switch (call.kind()) {
          case LAG -> atDistance(position, -count);
          case LEAD -> atDistance(position, count);
          default -> inFrame(position, peers, count);
        };
    if (found != NONE) {
      int from = other.seek(found);
      out.copy(row, other.columns()[0], from);
    } else if (arguments.length > 2) {
      out.copy(row, arguments[2], at);
    }
  }

  private long atDistance(long position, long distance) {
    int step = Long.signum(distance);
    return step == 0
        ? position
        : walk(position + step, step, Math.abs(distance), 0, rows.size(), null);
  }

  private long inFrame(long position, Peers peers, long number) {
    if (number < 1) {
      throw ErrorCode.BAD_ARGUMENT.error("nth_value counts from 1.", "Give 1 or more.");
    }
    frame.moveTo(position, peers);
    boolean backward = call.kind() == WindowCall.Positional.Kind.LAST_VALUE;
    LongPredicate excluded =
        call.frame().exclusion() == Frame.Exclusion.NONE
            ? null
            : row -> frame.excludes(row, position, peers);
    return walk(
        backward ? frame.end() - 1 : frame.start(),
        backward ? -1 : 1,
        number,
        frame.start(),
        frame.end(),
        excluded);
  }

  /** The position of the nth row that counts, going from a position and staying within a range. */
  private long walk(
      long from, int step, long number, long start, long end, @Nullable LongPredicate excluded) {
    if (excluded == null && !call.ignoreNulls()) {
      long target = from + (number - 1) * step;
      return target >= start && target < end ? target : NONE;
    }
    long left = number;
    long position = from;
    while (position >= start && position < end) {
      if (call.ignoreNulls() && isNull(position)) {
        position = step > 0 ? nullsTo : nullsFrom - 1;
      } else if ((excluded == null || !excluded.test(position)) && --left == 0) {
        return position;
      } else {
        position += step;
      }
    }
    return NONE;
  }

  /** If the value is NULL, the whole run of NULLs around it is known afterward. */
  private boolean isNull(long position) {
    if (position >= nullsFrom && position < nullsTo) {
      return true;
    }
    if (!readsNull(position)) {
      return false;
    }
    nullsFrom = position;
    nullsTo = position + 1;
    while (nullsFrom > 0 && readsNull(nullsFrom - 1)) {
      nullsFrom--;
    }
    while (nullsTo < rows.size() && readsNull(nullsTo)) {
      nullsTo++;
    }
    return true;
  }

  private boolean readsNull(long position) {
    int row = other.seek(position);
    return other.columns()[0].isNull(row);
  }
}
