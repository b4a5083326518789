package dev.penstock.engine.window;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.engine.Names;
import dev.penstock.engine.aggregate.AggregateCall;
import java.util.List;

/** One use of a window function. */
public sealed interface WindowCall {
  String name();

  Type type();

  /** Makes its code, for the partitions that will pass through this store. */
  WindowFunction open(Partition rows);

  /** An aggregate over each row's frame. */
  record Aggregating(AggregateCall call, Frame frame) implements WindowCall {
    @Override
    public String name() {
      return call.name();
    }

    @Override
    public Type type() {
      return call.type();
    }

    @Override
    public WindowFunction open(Partition rows) {
      boolean growsOnly = frame.start().kind() == Frame.Bound.Kind.UNBOUNDED_PRECEDING;
      return frame.exclusion() != Frame.Exclusion.NONE || growsOnly || call.keepsAllValues()
          ? new GrowingAggregate(call, frame, rows)
          : new SlidingAggregate(call, frame, rows);
    }

    @Override
    public String toString() {
      return call.toString();
    }
  }

  /** A function of a row's place in its partition, or of the rows around it. */
  record Positional(
      String name, Type type, Kind kind, List<Column> arguments, boolean ignoreNulls, Frame frame)
      implements WindowCall {
    /** LAG and LEAD take a value, a distance and a default; NTH_VALUE a value and a number. */
    public enum Kind {
      ROW_NUMBER,
      RANK,
      DENSE_RANK,
      PERCENT_RANK,
      CUME_DIST,
      NTILE,
      LAG,
      LEAD,
      FIRST_VALUE,
      LAST_VALUE,
      NTH_VALUE
    }

    @Override
    public WindowFunction open(Partition rows) {
      return kind.compareTo(Kind.NTILE) <= 0 ? new Ranking(this, rows) : new Navigation(this, rows);
    }

    @Override
    public String toString() {
      return arguments.stream()
          .map(Column::name)
          .collect(joining(", ", Names.key(kind.name()) + "(", ")"));
    }
  }
}
