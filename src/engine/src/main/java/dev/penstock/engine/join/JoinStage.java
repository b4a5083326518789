package dev.penstock.engine.join;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Batch;
import dev.penstock.api.Rows;
import dev.penstock.api.Stage;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.Partitions;
import dev.penstock.engine.buffer.RowStore;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's share of a {@link HashJoin}. */
final class JoinStage implements Stage {
  private static final int BUILD = 0;

  private final JoinShape shape;
  private final List<Partitions> spilledProbes = new ArrayList<>();
  private boolean nothingBuilt;
  private @Nullable Built built;
  private @Nullable Prober prober;

  /** What all the threads probe: a table, or the partitions that it was spilled into. */
  private static final class Built {
    JoinTable table;
    @Nullable Partitions spilled;

    Built(JoinTable table) {
      this.table = table;
    }
  }

  JoinStage(JoinShape shape) {
    this.shape = shape;
  }

  @Override
  public void prepare(Task task) {
    built = task.shared(Built.class, () -> new Built(new JoinTable(shape)));
  }

  @Override
  public boolean isParallel(int input) {
    return input != BUILD;
  }

  @Override
  public boolean wantsRows(int input) {
    return !nothingBuilt || shape.join().kind().keepsUnmatchedProbe();
  }

  @Override
  public void accept(int input, Batch batch, Rows out, Task task) {
    Built shared = requireNonNull(built);
    Vector[] columns = Buffer.vectors(batch, input == BUILD ? shape.build() : shape.probe());
    if (input == BUILD) {
      build(shared, columns, batch.size(), task);
    } else if (shared.spilled != null) {
      if (spilledProbes.isEmpty()) {
        spilledProbes.add(new Partitions(task, RowStore.typesOf(shape.probe()), 0));
      }
      spilledProbes.get(0).addAll(shape.probeKeys(columns), columns, batch.size());
    } else {
      if (prober == null) {
        prober = new Prober(shape, out, task);
      }
      out.from(batch.source());
      prober.probe(
          shared.table,
          new Prober.Probing(columns, batch.size(), batch::line, new boolean[batch.size()], true));
    }
  }

  private void build(Built shared, Vector[] columns, int size, Task task) {
    if (shared.spilled != null) {
      shared.spilled.addAll(shape.buildKeys(columns), columns, size);
      return;
    }
    JoinTable table = shared.table;
    table.add(columns, size);
    if (!task.tryHold(table.retainedBytes())) {
      shared.spilled = new Partitions(task, RowStore.typesOf(shape.build()), 0);
      shared.spilled.addAll(shape.buildKeys(table.columns()), table.columns(), table.size());
      shared.table = new JoinTable(shape);
      task.hold(0);
    }
  }

  @Override
  public void merge(Stage other, Task task) {
    spilledProbes.addAll(((JoinStage) other).spilledProbes);
  }

  @Override
  public void finish(int input, Rows out, Task task) {
    Built shared = requireNonNull(built);
    if (input == BUILD) {
      nothingBuilt = shared.spilled == null && shared.table.size() == 0;
    } else if (shared.spilled == null) {
      new Prober(shape, out, task).emitUnmatched(shared.table);
    } else {
      new SpilledJoin(shape, new Prober(shape, out, task), task)
          .join(shared.spilled, spilledProbes, 1);
    }
  }

  @Override
  public void release() {
    built = null;
    prober = null;
    spilledProbes.clear();
  }
}
