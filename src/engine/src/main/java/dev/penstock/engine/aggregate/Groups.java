package dev.penstock.engine.aggregate;

import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.KeyTable;
import dev.penstock.engine.buffer.Partitions;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.SpilledRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/** A table of groups and their states, which moves to disk by partition when it is told to. */
final class Groups {
  /** A part this small is not worth dividing again, whatever the budget says. */
  private static final long LEAST_BYTES_TO_DIVIDE = 256 * 1024;

  private final List<Type> keyTypes;
  private final List<AggregateCall> calls;
  private final int depth;
  private final List<Type> rowTypes;
  private final List<Partitions> spills = new ArrayList<>();
  private int[] numbers = new int[0];
  private KeyTable keys;
  private List<Accumulator> accumulators;

  Groups(List<Type> keyTypes, List<AggregateCall> calls) {
    this(keyTypes, calls, 0);
  }

  private Groups(List<Type> keyTypes, List<AggregateCall> calls, int depth) {
    this.keyTypes = keyTypes;
    this.calls = calls;
    this.depth = depth;
    this.keys = new KeyTable(keyTypes);
    this.accumulators = calls.stream().map(AggregateCall::newAccumulator).toList();
    this.rowTypes =
        Stream.concat(
                keyTypes.stream(),
                accumulators.stream().flatMap(each -> each.stateTypes().stream()))
            .toList();
  }

  KeyTable keys() {
    return keys;
  }

  /** The states of one call, with room for every group so far. */
  Accumulator accumulator(int call) {
    accumulators.get(call).ensureGroups(keys.size());
    return accumulators.get(call);
  }

  /** A new table for the same keys and calls. */
  Groups emptyLike() {
    return new Groups(keyTypes, calls);
  }

  /** Moves all the groups to a new table. */
  Groups takeAll() {
    Groups taken = emptyLike();
    taken.keys = keys;
    taken.accumulators = accumulators;
    taken.spills.addAll(spills);
    spills.clear();
    clear();
    return taken;
  }

  boolean hasSpilled() {
    return !spills.isEmpty();
  }

  /** The groups of the first rows, which are made if they are new. Valid until the next call. */
  int[] groupsOf(Vector[] columns, int rows) {
    if (numbers.length < rows) {
      numbers = new int[rows];
    }
    if (rows > 0) {
      keys.addAll(columns, keyTypes.isEmpty() ? 1 : rows, numbers);
    }
    return numbers;
  }

  long retainedBytes() {
    return keys.retainedBytes() + accumulators.stream().mapToLong(Accumulator::retainedBytes).sum();
  }

  /** Forgets the groups that are in memory. */
  void clear() {
    keys = new KeyTable(keyTypes);
    accumulators = calls.stream().map(AggregateCall::newAccumulator).toList();
  }

  /** Moves the groups that are in memory to disk. */
  void spill(Task task) {
    if (keys.size() == 0) {
      return;
    }
    if (spills.isEmpty()) {
      spills.add(new Partitions(task, rowTypes, depth));
    }
    Partitions parts = spills.get(0);
    exportAll((exported, rows) -> parts.addAll(exported.keys, exported.all, rows));
    parts.flush();
    clear();
  }

  /** Takes over another thread's groups, and leaves it empty. */
  void merge(Groups other, Task task) {
    if (other.keys.size() == 0 && other.spills.isEmpty()) {
      return;
    }
    if (!spills.isEmpty()
        || !other.spills.isEmpty()
        || !task.tryHold(retainedBytes() + 2 * other.retainedBytes())) {
      spill(task);
      other.spill(task);
      spills.addAll(other.spills);
      other.spills.clear();
      return;
    }
    int[] groups = KeyPasses.find(other.keys, keys, task);
    KeyPasses.read(
        other.keys,
        (some, first, count) -> {
          task.checkCancelled();
          int[] added = groupsOf(some, KeyPasses.keepAbsent(some, groups, first, count));
          for (int group = first, next = 0; group < first + count; group++) {
            groups[group] = groups[group] == KeyTable.ABSENT ? added[next++] : groups[group];
          }
        });
    for (int call = 0; call < calls.size(); call++) {
      accumulator(call).merge(other.accumulator(call), groups);
    }
    other.clear();
  }

  /**
   * Shows the reader every group once, complete, in one table or in several.
   *
   * @param heldElsewhere what the component keeps besides this table
   */
  void drain(Task task, LongSupplier heldElsewhere, Consumer<Groups> reader) {
    if (spills.isEmpty()) {
      reader.accept(this);
      clear();
      return;
    }
    spill(task);
    for (int number = 0; number < Partitions.COUNT; number++) {
      Groups part = new Groups(keyTypes, calls, depth + 1);
      for (Partitions spill : spills) {
        part.load(spill.part(number).reader(), task, heldElsewhere);
      }
      part.drain(task, heldElsewhere, reader);
    }
    spills.clear();
  }

  private void load(SpilledRows.Reader reader, Task task, LongSupplier heldElsewhere) {
    StateRows stored = new StateRows(reader.columns());
    for (int rows = reader.next(); rows > 0; rows = reader.next()) {
      absorb(stored, rows);
      long bytes = retainedBytes();
      if (bytes > LEAST_BYTES_TO_DIVIDE && !task.tryHold(bytes + heldElsewhere.getAsLong())) {
        if (keys.size() > 1 && depth <= Partitions.DEEPEST) {
          spill(task);
        } else {
          task.hold(bytes);
        }
      }
    }
  }

  /** The columns of a group as a row: its keys, and then its states. */
  List<Type> rowTypes() {
    return rowTypes;
  }

  /** Shows the groups that are in memory as such rows, some at a time. */
  void export(ObjIntConsumer<Vector[]> reader) {
    exportAll((exported, rows) -> reader.accept(exported.all, rows));
  }

  /** Folds in the first of such rows. */
  void absorb(Vector[] exported, int rows) {
    absorb(new StateRows(exported), rows);
  }

  private void exportAll(ObjIntConsumer<StateRows> reader) {
    StateRows out = new StateRows(new RowStore(rowTypes).columns());
    KeyPasses.read(
        keys,
        (some, first, count) -> {
          Stream.of(out.all).forEach(column -> column.ensureCapacity(count));
          for (int key = 0; key < some.length; key++) {
            out.keys[key].borrowAll(some[key], count);
          }
          for (int call = 0; call < calls.size(); call++) {
            Accumulator states = accumulator(call);
            for (int row = 0; row < count; row++) {
              states.export(first + row, out.states[call], row);
            }
          }
          reader.accept(out, count);
        });
  }

  private void absorb(StateRows from, int rows) {
    int[] groups = groupsOf(from.keys, rows);
    for (int call = 0; call < calls.size(); call++) {
      Accumulator states = accumulator(call);
      for (int row = 0; row < rows; row++) {
        states.absorb(groups[row], from.states[call], row);
      }
    }
  }

  /** Groups as rows: the keys, and then each call's state. */
  private final class StateRows {
    final Vector[] all;
    final Vector[] keys;
    final Vector[][] states = new Vector[calls.size()][];

    StateRows(Vector[] all) {

      this.all = all;
      this.keys = Arrays.copyOf(all, keyTypes.size());
      int next = keys.length;
      for (int call = 0; call < states.length; call++) {
        states[call] =
            Arrays.copyOfRange(all, next, next + accumulators.get(call).stateTypes().size());
        next += states[call].length;
      }
    }
  }
}
