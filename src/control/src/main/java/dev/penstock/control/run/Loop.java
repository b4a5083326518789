package dev.penstock.control.run;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.control.checkpoint.Checkpoint;
import dev.penstock.control.checkpoint.Entry;
import dev.penstock.control.checkpoint.Keys;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.parser.Origin;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.Part;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.Variables;
import dev.penstock.sql.statement.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A FOR or a WHILE. The journal has how many iterations are done, and the steps of the one under
 * way.
 */
final class Loop {
  private static final int MOST_ROWS = 100_000;
  private static final int MOST_CHARACTERS = 32 << 20;

  private final String key;
  private final Part.Block body;
  private final Frame frame;
  private long done;

  Loop(String key, Part.Block body, Frame frame) {
    this.key = key;
    this.body = body;
    this.frame = frame;
  }

  void over(Part.For loop) {
    Origin origin = loop.query().origin();
    Entry entry = Entry.of(origin, frame.inputsOf(origin), Entry.Weight.FIRM);
    Entry.LoopRows rows =
        frame
            .journal()
            .find(key + Keys.ROWS)
            .filter(earlier -> earlier.standsFor(entry) || frame.journal().hasWorkWithin(key))
            .map(Entry::rows)
            .orElse(null);
    if (rows == null) {
      rows = read(loop.query());
      frame.lane().replace(List.of(key), Map.of(key + Keys.ROWS, entry.withRows(rows)));
    }
    catchUp();
    while (done < rows.values().size()) {
      Variables scope = frame.scope().inner();
      List<@Nullable String> row = rows.values().get((int) done);
      for (int at = 0; at < row.size(); at++) {
        Column column = rows.columns().get(at);
        Parameter value = new Parameter(column.type(), row.get(at));
        scope.fix("@" + loop.name() + "." + column.name(), value);
        if (row.size() == 1) {
          scope.fix("@" + loop.name(), value);
        }
      }
      iterate(origin, scope);
    }
  }

  void whileHolds(Part.Plain condition) {
    catchUp();
    try {
      while (Blocks.choose(List.of(condition), key, key + Keys.BODY, frame) == 0) {
        iterate(condition.origin(), frame.scope());
      }
    } catch (Failure e) {
      if (frame.journal().within(key + Keys.BODY).isEmpty() && !Checkpoint.mayHaveLanded(e.error)) {
        frame.lane().forget(key + Keys.CHOICE);
      }
      throw e;
    }
  }

  private void catchUp() {
    frame
        .journal()
        .find(key + Keys.PROGRESS)
        .ifPresent(
            progress -> {
              done = progress.number();
              frame.restore(progress.variables());
            });
  }

  private void iterate(Origin origin, Variables scope) {
    frame.stop().check();
    Blocks.parts(body, key + Keys.BODY, frame.in(scope.inner()));
    List<String> steps = List.of(key + Keys.BODY, key + Keys.CHOICE, key + Keys.PROGRESS);
    Entry progress =
        Blocks.summary(Entry.of(origin, "", Entry.Weight.LIGHT), steps, frame).withNumber(++done);
    frame.lane().replace(steps, Map.of(key + Keys.PROGRESS, progress));
  }

  /** All of them, before the first iteration can change what the query reads. */
  private Entry.LoopRows read(Part.Plain query) {
    if (frame.scope().givesSecretTo(query.statement())) {
      throw SqlErrors.SECRET_STORED
          .error(
              "the rows of a FOR are stored for --resume, so its query cannot use a secret.",
              "Load the rows into a table first, and loop over that.")
          .at(query.origin().place());
    }
    return Steps.with(
        query,
        frame,
        (outcome, activity) -> rowsOf(((Outcome.Rows) outcome).stream(), query.origin().place()));
  }

  private static Entry.LoopRows rowsOf(ResultStream stream, String place) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    long characters = 0;
    try (stream) {
      if (stream.columns().stream().map(column -> Names.key(column.name())).distinct().count()
          < stream.columns().size()) {
        throw EngineErrors.DUPLICATE_COLUMN
            .error("two columns of this query have one name.", "Rename one with AS.")
            .at(place);
      }
      for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
        Vector[] columns = Buffer.vectors(batch, stream.columns());
        for (int row = 0; row < batch.size(); row++) {
          List<@Nullable String> values = new ArrayList<>();
          for (Vector column : columns) {
            String text = column.isNull(row) ? null : ValueText.of(column, row);
            characters += text == null ? 1 : text.length() + 1L;
            values.add(text);
          }
          rows.add(values);
        }
        if (rows.size() > MOST_ROWS || characters > MOST_CHARACTERS) {
          throw EngineErrors.TOO_COMPLEX
              .error(
                  "a FOR takes at most 100,000 rows and 32 MB, and this query gives more.",
                  "Do the work for all the rows in one statement, or loop over groups of them.")
              .at(place);
        }
      }
    }
    return new Entry.LoopRows(stream.columns(), rows);
  }
}
