package dev.penstock.engine.run;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Destination;
import dev.penstock.api.Loader;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.BufferPool;
import dev.penstock.engine.flow.BuiltIn;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A flow whose destination is its caller, who pulls buffers while it runs on another thread. */
public final class ResultStream implements AutoCloseable {
  private static final long MOST_WAITING_BYTES = 4 << 20;

  private final List<Column> columns;
  private final Activity activity;
  private final BufferPool pool;
  private final Queue<Buffer> waiting = new ArrayDeque<>();
  private final Thread runner;
  private long waitingBytes;
  private boolean ended;
  private @Nullable PenstockException failure;
  private @Nullable Buffer lent;

  /** The destination that ends a query's flow. */
  public record Result(Loader loader) implements Destination, BuiltIn {
    @Override
    public Loader bind(Binder binder) {
      return loader;
    }

    @Override
    public String name() {
      return "result";
    }

    @Override
    public String detail() {
      return "";
    }
  }

  /** Ends the flow at this path, validates it and starts it. */
  public ResultStream(FlowBuilder flow, FlowPath rows, EngineOptions options, Activity activity) {
    this.columns = rows.columns();
    this.activity = activity;
    this.pool = new BufferPool(columns, columns);
    flow.add(new Result(new Handover()), rows);
    FlowRun run = new FlowRun(flow.build(), options, activity);
    this.runner = Threads.start("penstock-query", () -> runToEnd(run));
  }

  /** Each thread copies its own rows, once. */
  private final class Handover implements Loader {
    @Override
    public void write(Batch batch, Task task) {
      put(pool.copyOf(batch));
    }

    @Override
    public Optional<Packer> newPacker() {
      return Optional.of(
          batch -> {
            Buffer copy = pool.copyOf(batch);
            return Optional.of(new Parcel(copy.retainedBytes(), () -> put(copy)));
          });
    }
  }

  public List<Column> columns() {
    return columns;
  }

  private void runToEnd(FlowRun run) {
    PenstockException problem = null;
    try {
      run.run();
    } catch (RuntimeException | Error e) {
      problem = activity.screened(EngineErrors.explain("the query", e));
    }
    synchronized (this) {
      failure = problem;
      ended = true;
      notifyAll();
    }
  }

  private synchronized void put(Buffer buffer) {
    while (waitingBytes >= MOST_WAITING_BYTES) {
      activity.await(this);
    }
    waiting.add(buffer);
    waitingBytes += buffer.retainedBytes();
    notifyAll();
  }

  /** Whether {@link #next} would return without waiting. */
  public synchronized boolean isReady() {
    return !waiting.isEmpty() || ended;
  }

  /** Waits until {@link #next} would not, and throws if the flow failed before its first row. */
  public synchronized void awaitRows() {
    while (waiting.isEmpty() && !ended) {
      activity.await(this);
    }
    if (waiting.isEmpty() && failure != null) {
      throw failure;
    }
  }

  /** The next rows, valid until the next call; null after the last. */
  public synchronized @Nullable Batch next() {
    if (lent != null) {
      pool.recycle(lent);
      lent = null;
    }
    activity.checkCancelled();
    awaitRows();
    lent = waiting.poll();
    if (lent != null) {
      waitingBytes -= lent.retainedBytes();
      notifyAll();
      Buffer rows = lent;
      activity.mask().ifPresent(mask -> maskText(rows, mask));
    }
    return lent;
  }

  private void maskText(Buffer rows, UnaryOperator<String> mask) {
    for (Column column : Buffer.distinct(columns)) {
      Vector values = rows.vector(column);
      for (int row = 0; row < rows.size() && column.type().kind() == Type.Kind.VARCHAR; row++) {
        if (!values.isNull(row)) {
          values.setText(row, mask.apply(values.getText(row)));
        }
      }
    }
  }

  /** Lets the flow run to its end without looking at the rest of its rows. */
  public void drain() {
    try {
      while (next() != null) {
        activity.checkCancelled();
      }
    } finally {
      close();
    }
  }

  /** Stops the flow if it is still running, and waits until it has released everything. */
  @Override
  public void close() {
    synchronized (this) {
      if (ended) {
        return;
      }
    }
    activity.cancel();
    synchronized (this) {
      notifyAll();
    }
    Threads.join(runner, activity);
  }
}
