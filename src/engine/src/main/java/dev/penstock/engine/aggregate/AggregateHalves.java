package dev.penstock.engine.aggregate;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Stage;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.RowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An aggregate cut in two, so that rows can be reduced where they are read and only states travel.
 *
 * <p>A row between the halves has the keys; then the number of a DISTINCT call, or NULL; then the
 * states, which only a row with NULL has; then the inputs of each DISTINCT call, of which a row has
 * those of its own.
 */
public final class AggregateHalves {
  private AggregateHalves() {}

  /** How many columns, from the first, say which group a row between the halves belongs to. */
  public static int keyCount(HashAggregate whole) {
    return whole.keyTypes().size();
  }

  /** Takes any of the rows. It never spills: when its memory is full it sends on what it has. */
  public record First(HashAggregate whole) implements AsyncTransform {
    @Override
    public Stage bind(Binder binder) {
      Aggregator tables = new Aggregator(whole, List.of());
      Layout layout = new Layout(whole, tables);
      List<Column> outputs =
          layout.types.stream()
              .map(type -> binder.output("state", type.withNullable(true)))
              .toList();
      return new Stage() {
        @Override
        public void prepare(Task task) {
          tables.prepare(task);
        }

        @Override
        public void accept(int input, Batch batch, Rows out, Task task) {
          tables.add(batch);
          if (!task.tryHold(tables.retainedBytes())) {
            finish(input, out, task);
          }
        }

        @Override
        public void finish(int input, Rows out, Task task) {
          RowWriter writer = new RowWriter(out, outputs);
          layout.tables.forEach(
              table ->
                  table
                      .groups()
                      .export((from, count) -> table.write(from, count, layout.mark, writer)));
          writer.flush();
          tables.release();
          task.hold(0);
        }
      };
    }
  }

  /** Takes all that the first halves gave for some groups, in the order of their rows. */
  public record Second(HashAggregate whole) implements AsyncTransform {
    @Override
    public Stage bind(Binder binder) {
      List<Column> inputs = binder.inputs(0);
      Aggregator tables = whole.aggregator(binder);
      Layout layout = new Layout(whole, tables);
      return new Stage() {
        @Override
        public void accept(int input, Batch batch, Rows out, Task task) {
          Vector[] columns = Buffer.vectors(batch, inputs);
          layout.tables.forEach(table -> table.absorb(columns, batch.size(), layout.mark));
          tables.spillIfTooLarge(task);
        }

        @Override
        public void finish(int input, Rows out, Task task) {
          tables.finish(input, out, task);
        }

        @Override
        public void release() {
          tables.release();
        }
      };
    }
  }

  private static final class Layout {
    final List<Type> types;
    final List<Table> tables = new ArrayList<>();
    final int mark;

    Layout(HashAggregate whole, Aggregator aggregator) {
      types = new ArrayList<>(whole.keyTypes());
      mark = types.size();
      types.add(Type.INTEGER);
      add(Table.STATES, aggregator.groups);
      aggregator.distinctByCall.forEach((call, distinct) -> add(call, distinct.seen));
    }

    private void add(int call, Groups groups) {
      List<Integer> places = new ArrayList<>(IntStream.range(0, mark).boxed().toList());
      for (Type type : groups.rowTypes().subList(mark, groups.rowTypes().size())) {
        places.add(types.size());
        types.add(type);
      }
      tables.add(new Table(call, groups, places, new RowStore(groups.rowTypes())));
    }
  }

  /** One of an aggregator's tables, with the places of its columns in a row between the halves. */
  private record Table(int call, Groups groups, List<Integer> places, RowStore chosen) {
    static final int STATES = -1;

    void write(Vector[] from, int count, int mark, RowWriter writer) {
      for (int row = 0; row < count; row++) {
        int at = writer.newRow();
        for (int column = 0; column < from.length; column++) {
          writer.vector(places.get(column)).copy(at, from[column], row);
        }
        if (call != STATES) {
          writer.vector(mark).setLong(at, call);
        }
      }
    }

    void absorb(Vector[] columns, int size, int mark) {
      Vector marks = columns[mark];
      int[] rows =
          IntStream.range(0, size)
              .filter(row -> (marks.isNull(row) ? STATES : marks.getLong(row)) == call)
              .toArray();
      Vector[] own = chosen.columns();
      for (int column = 0; column < own.length; column++) {
        own[column].ensureCapacity(rows.length);
        own[column].gather(columns[places.get(column)], rows, rows.length);
      }
      groups.absorb(own, rows.length);
    }
  }
}
