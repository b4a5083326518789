package dev.penstock.engine.aggregate;

import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.Crew;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;

/** The distinct inputs of one call, each after its group's keys, until they are fed to the call. */
final class DistinctInputs {
  final Groups seen;
  private final int keyCount;
  private final int call;
  private final boolean inOrder;
  // Another thread's inputs. The last of those need never be added to these, only looked up.
  private Groups latest;

  DistinctInputs(List<Type> types, int keyCount, int call, boolean inOrder) {
    this.inOrder = inOrder;
    this.seen = new Groups(types, List.of());
    this.keyCount = keyCount;
    this.call = call;
    this.latest = seen.emptyLike();
  }

  /** Takes over another thread's inputs. */
  void merge(DistinctInputs other, Task task) {
    seen.merge(latest, task);
    latest = other.seen.takeAll();
  }

  /** Adds each input to its group, once. */
  void feed(Groups groups, Task task, LongSupplier held) {
    // Each thread may come to need a table as large as the groups', and no less than its inputs'.
    long room = Crew.size(task, Integer.MAX_VALUE) * groups.retainedBytes() + retainedBytes();
    if (inOrder
        || seen.hasSpilled()
        || latest.hasSpilled()
        || groups.hasSpilled()
        || !task.tryHold(held.getAsLong() + room)) {
      seen.merge(latest, task);
      seen.drain(
          task,
          held,
          part -> {
            KeyPasses.read(
                part.keys(),
                (inputs, first, count) -> {
                  task.checkCancelled();
                  add(inputs, count, groups);
                });
            if (!task.tryHold(held.getAsLong())) {
              groups.spill(task);
            }
          });
      return;
    }
    int[] known = KeyPasses.find(latest.keys(), seen.keys(), task);
    List<Groups> shares = new ArrayList<>();
    KeyPasses.readAtOnce(
        seen.keys(),
        task,
        () -> {
          Groups share = newShare(groups, shares);
          return (inputs, first, count) -> add(inputs, count, share);
        });
    mergeAll(shares, groups, task);
    KeyPasses.readAtOnce(
        latest.keys(),
        task,
        () -> {
          Groups share = newShare(groups, shares);
          return (inputs, first, count) ->
              add(inputs, KeyPasses.keepAbsent(inputs, known, first, count), share);
        });
    mergeAll(shares, groups, task);
    clear();
  }

  private static Groups newShare(Groups groups, List<Groups> shares) {
    shares.add(groups.emptyLike());
    return shares.get(shares.size() - 1);
  }

  private static void mergeAll(List<Groups> shares, Groups groups, Task task) {
    shares.forEach(share -> groups.merge(share, task));
    shares.clear();
  }

  private void add(Vector[] inputs, int count, Groups groups) {
    int[] groupOfRow = groups.groupsOf(inputs, count);
    groups
        .accumulator(call)
        .addAll(groupOfRow, Arrays.copyOfRange(inputs, keyCount, inputs.length), count);
  }

  long retainedBytes() {
    return seen.retainedBytes() + latest.retainedBytes();
  }

  void clear() {
    seen.clear();
    latest.clear();
  }
}
