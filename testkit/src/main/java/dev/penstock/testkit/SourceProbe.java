package dev.penstock.testkit;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Rows;
import dev.penstock.api.Source;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Stands between the engine and a source, to choose its splits and to see what it catches. */
final class SourceProbe {
  private volatile Optional<List<Split>> splits;
  private volatile boolean swallowed;

  /** If there are splits, the source reads those, and is not asked for its own. */
  SourceProbe(Optional<List<Split>> splits) {
    this.splits = splits;
  }

  List<Split> splitsRead() {
    return splits.orElse(List.of());
  }

  boolean hasSwallowed() {
    return swallowed;
  }

  Source around(Source source) {
    return binder -> new Reader(source.bind(binder));
  }

  private final class Reader implements SplitReader {
    private final SplitReader reader;

    Reader(SplitReader reader) {
      this.reader = reader;
    }

    @Override
    public void acquire(Task task) throws Exception {
      reader.acquire(task);
    }

    @Override
    public void prepare(Task task) throws Exception {
      reader.prepare(task);
    }

    @Override
    public List<Split> splits(Task task) throws Exception {
      if (splits.isEmpty()) {
        splits = Optional.of(reader.splits(task));
      }
      return splitsRead();
    }

    @Override
    public void read(Split split, Rows out, Task task) throws Exception {
      AtomicBoolean stopped = new AtomicBoolean();
      InvocationHandler noting =
          (proxy, method, arguments) -> {
            try {
              Object result = method.invoke(out, arguments);
              return result instanceof Rows ? proxy : result;
            } catch (InvocationTargetException e) {
              stopped.set(true);
              throw requireNonNull(e.getCause());
            }
          };
      reader.read(
          split,
          (Rows)
              Proxy.newProxyInstance(
                  Rows.class.getClassLoader(), new Class<?>[] {Rows.class}, noting),
          task);
      if (stopped.get()) {
        swallowed = true;
      }
    }

    @Override
    public void release() throws Exception {
      reader.release();
    }
  }
}
