package dev.penstock.store.attached;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.BadRow;
import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Pushdown;
import dev.penstock.api.Rows;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.RowJson;
import dev.penstock.engine.buffer.RowWriter;
import dev.penstock.engine.buffer.SpilledRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the result of a query on an attached database. It streams over a connection of its own
 * where it can. On the transaction's connection it is copied out first, to free that for writing.
 */
final class ResultReader implements SplitReader {
  private final Link link;
  private final String source;
  private final List<Field> fields;
  private final Query query;
  private final Mode mode;
  private final Predicate<Condition> pushable;
  private final List<Column> columns;
  private final Vector[] row;
  private @Nullable Line own;
  private @Nullable ResultSet streamed;
  private @Nullable SpilledRows copied;
  private @Nullable FetchSize fetchSize;
  private long rowsRead;
  private long rounded;
  private long bytesUnsent;

  /** What is read. */
  enum Mode {
    TABLE,
    /** A table whose rows are about to be changed, and so are locked. */
    LOCKED_TABLE,
    /** Native SQL, where a computed number has as many places as the database cares to give. */
    NATIVE
  }

  /** Where a column of the result goes. Position 0 stands for the number of the row. */
  record Field(int position, AttachedColumn from, Column to, boolean findsRow) {
    Field(int position, AttachedColumn from, Column to) {
      this(position, from, to, false);
    }
  }

  /** Runs the query, having told the dialect to stream it. */
  interface Query {
    ResultSet open(Line line) throws SQLException;
  }

  ResultReader(
      Link link,
      String source,
      List<Field> fields,
      Query query,
      Mode mode,
      Predicate<Condition> pushable) {
    this.pushable = pushable;
    this.link = link;
    this.source = source;
    this.fields = fields;
    this.query = query;
    this.mode = mode;
    this.columns = fields.stream().map(Field::to).toList();
    // Two more, for the column and the problem of a bad row.
    this.row =
        Stream.concat(columns.stream().map(Column::type), Stream.of(Type.VARCHAR, Type.VARCHAR))
            .map(type -> Vector.of(type, 1))
            .toArray(Vector[]::new);
  }

  @Override
  public Pushdown accepts(Condition condition) {
    return pushable.test(condition) ? Pushdown.INEXACT : Pushdown.NO;
  }

  /** The query starts now, so that it sees nothing of what the same statement writes. */
  @Override
  public void prepare(Task task) {
    if (mode == Mode.LOCKED_TABLE) {
      copied = link.write(line -> copy(line, task));
    } else if (link.mustReadInside()) {
      copied = link.look(line -> copy(line, task));
    } else {
      own = link.connectApart();
      streamed =
          own.call(
              line -> {
                line.dialect.startReading(line);
                return query.open(line);
              });
    }
  }

  private SpilledRows copy(Line line, Task task) throws SQLException {
    SpilledRows rows = new SpilledRows(task, Stream.of(row).map(Vector::type).toList());
    ResultSet result = query.open(line);
    try (Statement unused = result.getStatement();
        result) {
      while (next(line.dialect, result)) {
        task.checkCancelled();
        rows.add(row, 0);
      }
    }
    return rows;
  }

  private boolean next(Dialect dialect, ResultSet result) throws SQLException {
    if (!result.next()) {
      return false;
    }
    if (rowsRead++ == 0 && dialect.fetchesInParts()) {
      fetchSize = new FetchSize(result, fields.stream().map(Field::position).toList());
    }
    for (Vector value : row) {
      value.clear();
    }
    for (int index = 0; index < fields.size(); index++) {
      Field field = fields.get(index);
      try {
        if (field.position() == 0) {
          row[index].setLong(0, rowsRead);
        } else if (!Crossing.read(dialect, result, field.position(), field.from(), row[index], 0)) {
          if (mode != Mode.NATIVE) {
            throw Crossing.unfit(result, field.position(), field.from());
          }
          rounded++;
        } else if (field.findsRow()) {
          Crossing.requireWhole(dialect, result, field.position(), field.from());
        }
      } catch (PenstockException e) {
        row[fields.size()].setText(0, field.from().name());
        row[fields.size() + 1].setText(0, e.problem() + "\n" + e.wayOut());
      }
    }
    if (fetchSize != null) {
      fetchSize.saw(row);
    }
    return true;
  }

  @Override
  public void read(Split split, Rows out, Task task) {
    out.from(source);
    RowWriter writer = new RowWriter(out, columns);
    if (copied != null) {
      copied.forEach((values, at) -> emit(values, at, writer, out));
    } else {
      ResultSet result = requireNonNull(streamed);
      Line line = requireNonNull(own);
      while (line.call(on -> next(on.dialect, result))) {
        emit(row, 0, writer, out);
      }
      streamed = null;
    }
    writer.flush();
    if (rounded > 0) {
      task.warn(
          AttachedErrors.ROUNDED,
          rounded
              + " number(s) from "
              + source
              + " were rounded to "
              + Dialect.OPEN_SCALE
              + " places. CAST them there to a type with a scale, or to text.");
    }
  }

  private void emit(Vector[] values, int at, RowWriter writer, Rows out) {
    if (values[fields.size()].isNull(at)) {
      writer.copy(values, at);
      // A full buffer of wide rows would not fit in memory.
      bytesUnsent += FetchSize.textBytes(values, at);
      if (bytesUnsent > FetchSize.BYTES) {
        writer.flush();
        bytesUnsent = 0;
      }
      return;
    }
    String text = values[fields.size() + 1].getText(at);
    int cut = text.lastIndexOf('\n');
    writer.flush();
    out.reject(
        new BadRow(
            AttachedErrors.BAD_VALUE.error(text.substring(0, cut), text.substring(cut + 1)),
            source,
            0,
            values[fields.size()].getText(at),
            RowJson.of(columns, values, at)));
  }

  @Override
  public void release() {
    if (own != null) {
      if (streamed != null && own.dialect.drainsOnClose()) {
        own.hangUp();
      }
      own.close();
    }
  }
}
