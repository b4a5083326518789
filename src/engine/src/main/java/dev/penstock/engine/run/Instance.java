package dev.penstock.engine.run;

import dev.penstock.api.Lifecycle;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;

/** One bound copy of a component. All calls into adapters' code pass through here. */
final class Instance {
  private final NodeRun owner;
  private final Lifecycle work;
  final RunTask task;
  private boolean acquired;

  /** A call into the component. */
  interface Call {
    void run() throws Exception;
  }

  Instance(NodeRun owner, Lifecycle work, RunTask task) {
    this.owner = owner;
    this.work = work;
    this.task = task;
  }

  <T extends Lifecycle> T as(Class<T> kind) {
    return kind.cast(work);
  }

  /** Makes the call, and names the component in whatever it throws. */
  void call(Call call) {
    timed(() -> owner.watch.call(call));
  }

  /** The same for a call that emits rows. */
  void call(Outlet out, WatchedRows.Call call) {
    timed(owner.watch.isOn() ? () -> WatchedRows.lend(out, owner, call) : () -> call.run(out));
  }

  /** The same for a call that no cancellation may cut short. */
  void callToEnd(Call call) {
    timed(() -> owner.watch.callToEnd(call));
  }

  private void timed(Call call) {
    owner.time.enter();
    try {
      call.run();
    } catch (Unwanted e) {
      // Its output has all the rows it needs.
    } catch (Exception | Error e) {
      throw EngineErrors.explain(owner.node.name(), e);
    } finally {
      owner.time.leave();
    }
  }

  void acquire() {
    call(
        () -> {
          acquired = true;
          work.acquire(task);
        });
  }

  /** Whether it has been asked to acquire, and not yet to release. */
  boolean isAcquired() {
    return acquired;
  }

  void prepare() {
    call(() -> work.prepare(task));
  }

  /** A failure here cannot undo the run, and must not hide its error, so it is only a warning. */
  void release() {
    try {
      if (acquired) {
        acquired = false;
        callToEnd(work::release);
      }
    } catch (PenstockException e) {
      task.warn(e.code(), e.problem());
    } finally {
      task.hold(0);
    }
  }
}
