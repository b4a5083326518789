package dev.penstock.engine.aggregate;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Stage;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.RowStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One thread's share of a {@link HashAggregate}. A DISTINCT call first gathers its distinct inputs
 * in a table of its own, which is fed into the main table at the end.
 */
final class Aggregator implements Stage {
  private final HashAggregate plan;

  private final List<Column> outputs;
  final Groups groups;
  final Map<Integer, DistinctInputs> distinctByCall = new TreeMap<>();

  // For each grouping set: NULL in place of every key, and then the set's number.
  private final List<Vector[]> blankKeys = new ArrayList<>();
  private int roomForRows;

  Aggregator(HashAggregate plan, List<Column> outputs) {
    List<Type> keyTypes = plan.keyTypes();
    this.plan = plan;

    this.outputs = outputs;
    this.groups = new Groups(keyTypes, plan.calls());
    for (int call = 0; call < plan.calls().size(); call++) {
      if (plan.calls().get(call).distinct()) {
        List<Type> types = new ArrayList<>(keyTypes);
        types.addAll(RowStore.typesOf(plan.calls().get(call).inputs()));
        distinctByCall.put(
            call,
            new DistinctInputs(
                types, keyTypes.size(), call, plan.calls().get(call).needsRowOrder()));
      }
    }
    plan.groupingSets().forEach(set -> blankKeys.add(new RowStore(keyTypes).columns()));
  }

  @Override
  public boolean isParallel(int input) {
    return plan.calls().stream().noneMatch(AggregateCall::needsRowOrder);
  }

  /** The empty grouping set has its row even when there is no input. */
  @Override
  public void prepare(Task task) {
    makeRoom(1);
    for (int set = 0; set < blankKeys.size(); set++) {
      if (plan.groupingSets().get(set).isEmpty()) {
        groups.keys().add(blankKeys.get(set), 0);
      }
    }
  }

  private void makeRoom(int rows) {
    if (rows <= roomForRows) {
      return;
    }
    roomForRows = rows;
    for (int set = 0; set < blankKeys.size(); set++) {
      Vector[] blanks = blankKeys.get(set);
      Stream.of(blanks).forEach(blank -> blank.ensureCapacity(rows));
      for (int row = 0; row < rows && blankKeys.size() > 1; row++) {
        blanks[blanks.length - 1].setLong(row, set);
      }
    }
  }

  @Override
  public void accept(int input, Batch batch, Rows out, Task task) {
    add(batch);
    spillIfTooLarge(task);
  }

  void add(Batch batch) {
    makeRoom(batch.size());
    for (int set = 0; set < blankKeys.size(); set++) {
      Vector[] keys = blankKeys.get(set).clone();
      for (int key : plan.groupingSets().get(set)) {
        keys[key] = batch.vector(plan.keys().get(key));
      }
      int[] groupOfRow = groups.groupsOf(keys, batch.size());
      for (int call = 0; call < plan.calls().size(); call++) {
        accumulate(call, batch, keys, groupOfRow);
      }
    }
  }

  void spillIfTooLarge(Task task) {
    if (!task.tryHold(retainedBytes())) {
      groups.spill(task);
      distinctByCall.values().forEach(distinct -> distinct.seen.spill(task));
      task.hold(0);
    }
  }

  private void accumulate(int index, Batch batch, Vector[] keys, int[] groupOfRow) {
    AggregateCall call = plan.calls().get(index);
    Vector[] inputs = Buffer.vectors(batch, call.inputs());
    Vector filter = call.filter() == null ? null : batch.vector(call.filter());
    DistinctInputs distinct = distinctByCall.get(index);
    Vector[] keysAndInputs =
        Stream.concat(Stream.of(keys), Stream.of(inputs)).toArray(Vector[]::new);
    Accumulator accumulator = groups.accumulator(index);
    int size = batch.size();
    if (filter == null) {
      if (distinct == null) {
        accumulator.addAll(groupOfRow, inputs, size);
      } else {
        distinct.seen.groupsOf(keysAndInputs, size);
      }
      return;
    }
    for (int row = 0; row < size; row++) {
      if (filter.isNull(row) || !filter.getBoolean(row)) {
        continue;
      }
      if (distinct == null) {
        accumulator.add(groupOfRow[row], inputs, row);
      } else {
        distinct.seen.keys().add(keysAndInputs, row);
      }
    }
  }

  long retainedBytes() {
    return groups.retainedBytes()
        + distinctByCall.values().stream().mapToLong(DistinctInputs::retainedBytes).sum();
  }

  @Override
  public void merge(Stage stage, Task task) {
    Aggregator other = (Aggregator) stage;
    groups.merge(other.groups, task);
    distinctByCall.forEach(
        (call, distinct) -> distinct.merge(requireNonNull(other.distinctByCall.get(call)), task));
  }

  @Override
  public void finish(int input, Rows out, Task task) {
    distinctByCall.values().forEach(distinct -> distinct.feed(groups, task, this::retainedBytes));
    task.tryHold(retainedBytes());
    groups.drain(task, () -> 0, part -> write(part, out));
  }

  private void write(Groups part, Rows out) {
    int keyCount = part.keys().types().size();
    KeyPasses.read(
        part.keys(),
        out.batch().capacity(),
        (keys, first, count) -> {
          Vector[] columns = Buffer.vectors(out.batch(), outputs);
          for (int key = 0; key < keyCount; key++) {
            columns[key].borrowAll(keys[key], count);
          }
          for (int call = 0; call < plan.calls().size(); call++) {
            Accumulator states = part.accumulator(call);
            for (int row = 0; row < count; row++) {
              states.result(first + row, columns[keyCount + call], row);
            }
          }
          out.emit(count);
        });
  }

  @Override
  public void release() {
    groups.clear();
    distinctByCall.values().forEach(DistinctInputs::clear);
  }
}
