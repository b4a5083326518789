package dev.penstock.store.attached;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Destination;
import dev.penstock.api.Loader;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.flow.BuiltIn;
import dev.penstock.engine.run.KeptRows;
import dev.penstock.engine.run.ShowsRows;
import dev.penstock.store.TableChanges;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes the rows of an attached table, inside the connection's transaction.
 *
 * <p>For an INSERT, the input has the columns of the one action. For UPDATE, DELETE and MERGE it
 * has the number of the row read or NULL, the number of the action, the key, and then the columns
 * of each action in turn.
 *
 * @param keys takes some columns of an INSERT's rows, by their names
 */
public record AttachedDestination(
    AttachedTable table, List<Action> actions, boolean isChange, @Nullable KeptRows keys)
    implements Destination, BuiltIn {
  static final int ROW_READ = 0;
  static final int ACTION = 1;

  /** What happens to a row. */
  public enum Verb {
    // In the order of running, so that a key which one row gives up is free for the next.
    DELETE,
    UPDATE,
    INSERT
  }

  /** A verb with the columns that it gives values to, and those that it sets to their defaults. */
  public record Action(Verb verb, List<String> columns, List<String> defaulted) {}

  public static AttachedDestination inserting(
      AttachedTable table, List<String> columns, @Nullable KeptRows keys) {
    return new AttachedDestination(
        table, List.of(new Action(Verb.INSERT, columns, List.of())), false, keys);
  }

  @Override
  public Loader bind(Binder binder) {
    return new Writer(binder.inputs(0));
  }

  @Override
  public String name() {
    return isChange ? "change" : "insert into";
  }

  @Override
  public String detail() {
    return table.name();
  }

  public boolean onlyDeletes() {
    return actions.stream().allMatch(action -> action.verb() == Verb.DELETE);
  }

  List<AttachedColumn> named(List<String> names) {
    return names.stream().map(table::attachedColumn).toList();
  }

  int firstKeyInput() {
    return isChange ? ACTION + 1 : 0;
  }

  int firstInputOf(int action) {
    return firstKeyInput()
        + (isChange ? table.key().size() : 0)
        + actions.subList(0, action).stream().mapToInt(earlier -> earlier.columns().size()).sum();
  }

  /** The column that each input is for, from the key's first on. */
  List<AttachedColumn> columnsOfInputs() {
    return Stream.concat(
            isChange ? table.key().stream() : Stream.empty(),
            actions.stream().flatMap(action -> named(action.columns()).stream()))
        .toList();
  }

  /** Does an action's work, during which it may give the values of an identity column. */
  <T> T allowingIdentity(Line line, Action action, Line.Work<T> work) throws SQLException {
    String name = table.sql(line.dialect);
    Optional<String> allow = line.dialect.identityInsert(name, true);
    if (allow.isEmpty()
        || action.verb() != Verb.INSERT
        || named(action.columns()).stream().noneMatch(column -> column.definition().identity())) {
      return work.on(line);
    }
    line.execute(allow.get());
    try {
      return work.on(line);
    } finally {
      line.execute(line.dialect.identityInsert(name, false).orElseThrow());
    }
  }

  /** An action that is ready to run, on these of the input's columns. */
  private record Ready(
      int number, Action action, List<Column> values, Sink sink, RowSender sender) {}

  private final class Writer implements Loader, ShowsRows {
    private final List<Column> inputs;
    private final List<Ready> ready = new ArrayList<>();
    private final BitSet changed = new BitSet();

    Writer(List<Column> inputs) {
      this.inputs = inputs;
    }

    @Override
    public void prepare(Task task) {
      table.link().loadsInto(table.schema());
      boolean rollsBack = table.link().write(line -> line.dialect.rollsBack(line, table));
      if (!rollsBack) {
        task.warn(
            AttachedErrors.NO_ROLLBACK,
            table.name() + " has no transactions, so a load that fails leaves its rows there.");
      }
      List<Column> key = inputs.subList(firstKeyInput(), firstInputOf(0));
      for (Action action : actions) {
        List<Column> values =
            new ArrayList<>(
                inputs.subList(firstInputOf(ready.size()), firstInputOf(ready.size() + 1)));
        values.addAll(action.verb() == Verb.INSERT ? List.of() : key);
        Sink sink = table.link().write(line -> sinkFor(line, action));
        ready.add(
            new Ready(ready.size(), action, values, sink, new RowSender(table, sink, rollsBack)));
      }
      ready.sort(Comparator.comparing(one -> one.action().verb()));
    }

    private Sink sinkFor(Line line, Action action) throws SQLException {
      return switch (action.verb()) {
        case INSERT ->
            keys == null
                ? line.dialect.inserter(line, table, named(action.columns()))
                : BatchSink.inserting(line, table, named(action.columns()), keys);
        case UPDATE ->
            BatchSink.updating(line, table, named(action.columns()), named(action.defaulted()));
        case DELETE -> BatchSink.deleting(line, table);
      };
    }

    @Override
    public void write(Batch batch, Task task) {
      int[] all =
          IntStream.range(0, batch.size())
              .filter(row -> !isChange || isFirstChange(batch, row))
              .toArray();
      for (Ready one : ready) {
        int[] rows =
            isChange
                ? IntStream.of(all)
                    .filter(row -> batch.vector(inputs.get(ACTION)).getLong(row) == one.number())
                    .toArray()
                : all;
        if (rows.length > 0) {
          table
              .link()
              .write(
                  line ->
                      allowingIdentity(line, one.action(), on -> send(on, one, batch, rows, task)));
        }
      }
    }

    /** The values that its action gives, and any other columns of its key. */
    @Override
    public List<Column> shown(Batch batch, int row) {
      long number = isChange ? batch.vector(inputs.get(ACTION)).getLong(row) : 0;
      Set<String> names = new HashSet<>();
      return ready.stream()
          .filter(one -> one.number() == number)
          .flatMap(one -> one.values().stream())
          .filter(column -> names.add(column.name()))
          .toList();
    }

    private boolean send(Line line, Ready one, Batch batch, int[] rows, Task task)
        throws SQLException {
      one.sender().send(line, batch, Buffer.vectors(batch, one.values()), rows, task);
      one.sink().takeUncounted().forEach(batch::drop);
      return true;
    }

    private boolean isFirstChange(Batch batch, int row) {
      Vector numbers = batch.vector(inputs.get(ROW_READ));
      if (numbers.isNull(row)) {
        return true;
      }
      int number = Math.toIntExact(numbers.getLong(row));
      if (changed.get(number)) {
        TableChanges.changedTwice(table, onlyDeletes(), batch, row);
        return false;
      }
      changed.set(number);
      return true;
    }

    @Override
    public void release() throws SQLException {
      for (Ready one : ready) {
        one.sender().close();
      }
    }
  }
}
