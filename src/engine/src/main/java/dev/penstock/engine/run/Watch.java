package dev.penstock.engine.run;

import dev.penstock.api.Bookmark;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.AdapterCode;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches the calls into one adapter from outside. Cancelling interrupts a thread that waits in its
 * code, but never one that has come back into ours, where that would close a database's file.
 */
final class Watch {
  final String component;
  private final @Nullable Class<?> adapter;
  private final Activity activity;
  private final Set<Thread> interruptible = new HashSet<>();
  private final @Nullable ClassLoader ourLoader = Thread.currentThread().getContextClassLoader();

  Watch(String component, Optional<Class<?>> outsideClass, Activity activity) {
    this.component = component;
    this.adapter = outsideClass.orElse(null);
    this.activity = activity;
    if (adapter != null) {
      activity.onCancel(this::interruptAll);
    }
  }

  /** Whether there is anything to watch. Penstock's own components are spared the cost. */
  boolean isOn() {
    return adapter != null;
  }

  private synchronized void interruptAll() {
    interruptible.forEach(Thread::interrupt);
  }

  private synchronized void expose() {
    interruptible.add(Thread.currentThread());
  }

  /** Also clears an interrupt that the adapter has set itself. */
  private synchronized boolean shield() {
    boolean was = interruptible.remove(Thread.currentThread());
    if (was) {
      Thread.interrupted();
    }
    return was;
  }

  /** Calls the component, and names it in whatever it throws. */
  void call(Instance.Call call) throws Exception {
    if (adapter == null) {
      call.run();
      return;
    }
    expose();
    try {
      activity.checkCancelled();
      callToEnd(call);
    } catch (PenstockException e) {
      activity.checkCancelled();
      throw e;
    } finally {
      shield();
    }
  }

  /** The same for the steps that must be taken even in a cancelled run. */
  void callToEnd(Instance.Call call) throws Exception {
    if (adapter == null) {
      call.run();
      return;
    }
    try {
      AdapterCode.call(
          component,
          Optional.of(adapter),
          () -> {
            call.run();
            return call;
          });
    } catch (PenstockException e) {
      throw e.problem().startsWith(component + " ") ? e : e.at(component);
    } finally {
      Thread.interrupted();
    }
  }

  /** Does work of ours that the component has asked for. */
  <T> T serve(Supplier<T> work) {
    if (adapter == null || !shield()) {
      return work.get();
    }
    Thread thread = Thread.currentThread();
    ClassLoader theirs = thread.getContextClassLoader();
    thread.setContextClassLoader(ourLoader);
    try {
      return work.get();
    } finally {
      thread.setContextClassLoader(theirs);
      expose();
      if (activity.isStopped()) {
        thread.interrupt();
      }
    }
  }

  void serve(Runnable work) {
    serve(
        () -> {
          work.run();
          return work;
        });
  }

  /** A bookmark is read from the database. */
  Bookmark served(Bookmark bookmark) {
    return adapter == null ? bookmark : new ServedBookmark(bookmark);
  }

  private final class ServedBookmark implements Bookmark {
    private final Bookmark bookmark;

    ServedBookmark(Bookmark bookmark) {
      this.bookmark = bookmark;
    }

    @Override
    public Map<String, String> get(Collection<String> keys) {
      return serve(() -> bookmark.get(keys));
    }

    @Override
    public Map<String, String> startingWith(String prefix) {
      return serve(() -> bookmark.startingWith(prefix));
    }

    @Override
    public void put(String key, String position) {
      serve(() -> bookmark.put(key, position));
    }

    @Override
    public void remove(String key) {
      serve(() -> bookmark.remove(key));
    }
  }
}
