package dev.penstock.engine.run;

import dev.penstock.api.BadRow;
import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Source;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where a component's bad rows go: to the statement's log if it has one. Else they fail it, or are
 * counted and left out.
 */
final class ErrorOutput {
  private final Node node;
  private final Activity activity;
  private long rejected;
  private @Nullable BadRow firstSkipped;

  private final String label;
  private @Nullable Consumer<BadRow> watcher;

  /** The label is what an error table calls the component. */
  ErrorOutput(Node node, String label, Activity activity) {
    this.label = label;
    this.node = node;
    this.activity = activity;
  }

  /**
   * Takes the rows that the component has just rejected from this buffer, which has these columns.
   */
  void collect(Buffer buffer, List<Column> columns) {
    collect(buffer, row -> columns);
  }

  void collect(Buffer buffer, IntFunction<List<Column>> columns) {
    buffer
        .takeRejected(activity.badRows() == null ? row -> List.of() : columns)
        .forEach(this::accept);
  }

  synchronized long count() {
    return rejected;
  }

  synchronized void showTo(Consumer<BadRow> sample) {
    watcher = sample;
  }

  synchronized void accept(BadRow row) {
    rejected++;
    if (watcher != null) {
      watcher.accept(row);
    }
    BadRowSink log = activity.badRows();
    if (log != null) {
      log.add(label, row, () -> located(row));
      return;
    }
    if (node.configured().onError() == Configured.OnError.FAIL) {
      throw failure(row);
    }

    noteSkipped(row);
  }

  synchronized void addSkipped(long count, BadRow first) {
    rejected += count;
    noteSkipped(first);
  }

  synchronized @Nullable BadRow firstSkipped() {
    return firstSkipped;
  }

  private void noteSkipped(BadRow row) {
    // Threads meet bad rows in any order; the one shown should not depend on that.
    if (firstSkipped == null
        || Comparator.comparing(BadRow::source)
                .thenComparing(BadRow::line)
                .compare(row, firstSkipped)
            < 0) {
      firstSkipped = row;
    }
  }

  /** Tells the user how many rows were skipped, if any. */
  synchronized void report() {
    if (firstSkipped != null) {
      String count = rejected == 1 ? "1 bad row" : rejected + " bad rows. The first";
      activity.warn(
          EngineErrors.ROWS_SKIPPED,
          node.name() + " skipped " + count + ": " + located(firstSkipped).problem());
    }
  }

  private PenstockException failure(BadRow row) {
    PenstockException error = located(row);
    if (!(node.component() instanceof Source) || node.name().equals("table")) {
      return error;
    }
    String skip =
        "To keep going, add LOG ERRORS INTO <table> to the statement, or on_error => 'skip' to "
            + node.name()
            + ".";
    return EngineErrors.adding(error, " " + skip);
  }

  private PenstockException located(BadRow row) {
    List<String> place = new ArrayList<>();
    if (!row.source().isEmpty()) {
      place.add(row.source() + (row.line() > 0 ? " line " + row.line() : ""));
    }
    if (node.configured().outsideClass().isPresent() && !row.source().equals(node.name())) {
      place.add(0, node.name());
    }
    if (row.column() != null) {
      place.add((node.component() instanceof Source ? "field " : "column ") + row.column());
    }
    return row.problem().at(String.join(", ", place));
  }
}
