package dev.penstock.engine.run;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.engine.EngineErrors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a source's splits on several threads, each pushing its own buffers downstream. */
final class SourceRun {
  private final NodeRun source;
  private final Downstream downstream;
  private final List<Split> splits = new ArrayList<>();
  private int nextSplit;

  // Earlier splits go on after a failure, so that the error shown is the first in row order.
  private volatile int failedSplit = Integer.MAX_VALUE;
  private @Nullable PenstockException failure;

  SourceRun(NodeRun source, Downstream downstream) {
    this.source = source;
    this.downstream = downstream;
  }

  /** Finds the work. Done for every source first, so that progress knows its total. */
  void findSplits() {
    Instance first = source.first();
    if (source.givenSplits != null) {
      splits.addAll(source.givenSplits);
    } else if (downstream.inlet().wantsRows()) {
      first.call(() -> splits.addAll(List.copyOf(first.as(SplitReader.class).splits(first.task))));
      source.activity.bytesToRead.addAndGet(splits.stream().mapToLong(Split::bytes).sum());
    }
  }

  void run() {
    Threads.runAll(
        "penstock-" + source.node.name(),
        Math.min(source.options.threads(), splits.size()),
        source.activity,
        worker -> new Worker().run());
    source.activity.checkCancelled();
    // A bad row that lies past a satisfied LIMIT was only met because threads read ahead.
    if (failure != null && downstream.inlet().wantsRows()) {
      throw failure;
    }
    source.errors.report();
    downstream.inlet().end();
  }

  private synchronized void fail(int split, Throwable thrown) {
    if (split < failedSplit) {
      failedSplit = split;
      failure = EngineErrors.explain(source.node.name(), thrown);
    }
  }

  private final class Worker implements Runnable {
    private int split = -1;

    @Override
    public void run() {
      try {
        Instance reader = source.take();
        Outlet out = new Outlet(source, downstream, () -> split > failedSplit);
        while (claim(out)) {
          read(reader, out);
        }
      } catch (RuntimeException | Error e) {
        fail(split, e);
      }
    }

    private boolean claim(Outlet out) {
      source.activity.checkCancelled();
      synchronized (SourceRun.this) {
        if (nextSplit == splits.size() || failure != null || !downstream.inlet().wantsRows()) {
          return false;
        }
        split = nextSplit++;
        out.beginSegment();
        return true;
      }
    }

    private void read(Instance reader, Outlet out) {
      Split piece = splits.get(split);
      boolean complete = false;
      try {
        reader.call(out, rows -> reader.as(SplitReader.class).read(piece, rows, reader.task));
        complete = true;
      } finally {
        out.endSegment(complete);
      }
      source.activity.bytesRead.addAndGet(piece.bytes());
    }
  }
}
