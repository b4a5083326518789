package dev.penstock.engine.run;

import dev.penstock.api.Column;
import java.util.List;
import java.util.stream.Stream;

/**
 * Everything that follows a point in the flow.
 *
 * @param layout the columns that a buffer sent there must have room for
 * @param live those of them that hold values on arrival, each once
 */
record Downstream(Inlet inlet, List<Column> layout, List<Column> live) {
  /** The same, for a sender whose buffer also holds these columns. */
  Downstream including(List<Column> columns) {
    return new Downstream(inlet, Stream.concat(columns.stream(), layout.stream()).toList(), live);
  }

  /** The same, reached through another inlet. */
  Downstream through(Inlet front) {
    return new Downstream(front, layout, live);
  }
}
