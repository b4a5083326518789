package dev.penstock.engine.run;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The live side of one statement, shared between threads: cancellation, progress and warnings. */
public final class Activity {
  private static final int MOST_WARNINGS = 100;

  private final AtomicReference<@Nullable PenstockException> stopReason = new AtomicReference<>();
  private final Queue<Runnable> cancelActions = new ConcurrentLinkedQueue<>();
  private final List<Warning> warnings = new ArrayList<>();
  final AtomicLong rowsRead = new AtomicLong();
  final AtomicLong bytesRead = new AtomicLong();
  final AtomicLong bytesToRead = new AtomicLong();

  final AtomicLong rowsRejected = new AtomicLong();
  volatile boolean isRepeat;
  volatile @Nullable Thread straggler;
  private final Forecast forecast = new Forecast(this);
  private volatile @Nullable BadRowSink badRows;
  private volatile @Nullable FlowWatch watch;
  private volatile @Nullable UnaryOperator<String> mask;
  private volatile Consumer<String> log = line -> warn(EngineErrors.OUTPUT, line);
  private volatile @Nullable UnaryOperator<PenstockException> screen;

  /** Something the user should know, which did not stop the statement. */
  public record Warning(ErrorCode code, String message) {
    @Override
    public String toString() {
      return code.name() + ": " + message;
    }
  }

  /**
   * How far the sources are.
   *
   * @param totalBytes 0 where the sources cannot tell
   */
  public record Progress(long rows, long bytes, long totalBytes) {}

  /** Stops the statement. It fails with CANCELLED, and what it wrote is undone. */
  public void cancel() {
    stop(EngineErrors.cancelled());
  }

  /** Stops the statement with this error, unless it was stopped before. */
  public void stop(PenstockException reason) {
    stopReason.compareAndSet(null, reason);
    for (Runnable action = cancelActions.poll(); action != null; action = cancelActions.poll()) {
      action.run();
    }
  }

  /** Throws if the statement has been stopped. */
  public void checkCancelled() {
    PenstockException reason = stopReason.get();
    if (reason != null) {
      throw reason;
    }
  }

  public Forecast forecast() {
    return forecast;
  }

  /** The thread that is still tidying up, if the statement's call has not waited for it. */
  public Optional<Thread> straggler() {
    return Optional.ofNullable(straggler).filter(Thread::isAlive);
  }

  Optional<PenstockException> stopReason() {
    return Optional.ofNullable(stopReason.get());
  }

  /** Runs the action when the statement is stopped, or now if it has been. */
  public void onCancel(Runnable action) {
    cancelActions.add(action);
    PenstockException reason = stopReason.get();
    if (reason != null) {
      stop(reason);
    }
  }

  /** Waits on a monitor that the caller holds, briefly enough to notice cancellation. */
  @SuppressWarnings("WaitNotInLoop") // The callers loop.
  void await(Object monitor) {
    checkCancelled();
    try {
      monitor.wait(25);
    } catch (InterruptedException e) {
      cancel();
      Thread.currentThread().interrupt();
    }
  }

  /**
   * From now on bad rows go there instead of failing the statement; with null, they fail it again.
   */
  public void logBadRowsTo(@Nullable BadRowSink log) {
    badRows = log;
  }

  @Nullable BadRowSink badRows() {
    return badRows;
  }

  /** From now on warnings, and the error that ends a result, are reworded by this. */
  public void screenWith(UnaryOperator<PenstockException> rewording) {
    screen = rewording;
  }

  PenstockException screened(PenstockException error) {
    UnaryOperator<PenstockException> rewording = screen;
    return rewording == null ? error : rewording.apply(error);
  }

  /**
   * For a statement that was given a secret: the text in its result and its bad rows goes through
   * this.
   */
  public void maskWith(UnaryOperator<String> masking) {
    mask = masking;
  }

  /** Asks to see the statement's flow. Until someone does, nothing is kept for that. */
  public FlowWatch startWatching() {
    FlowWatch started = new FlowWatch(this);
    watch = started;
    return started;
  }

  public Optional<FlowWatch> watch() {
    return Optional.ofNullable(watch);
  }

  /** Whether the statement was given a secret. */
  public boolean masks() {
    return mask != null;
  }

  Optional<UnaryOperator<String>> mask() {
    return Optional.ofNullable(mask);
  }

  /** From now on what components log goes there, and not among the warnings. */
  public void logTo(Consumer<String> lines) {
    log = lines;
  }

  public void log(String line) {
    log.accept(line);
  }

  /** Says that a run which was killed had begun this statement. */
  public void markAsRepeat() {
    isRepeat = true;
  }

  /** The rows that LOG ERRORS has taken. */
  public long rowsRejected() {
    return rowsRejected.get();
  }

  public boolean isStopped() {
    return stopReason.get() != null;
  }

  public synchronized void warn(ErrorCode code, String message) {
    if (warnings.size() < MOST_WARNINGS) {
      warnings.add(new Warning(code, screened(code.error(message, "")).problem()));
    } else if (warnings.size() == MOST_WARNINGS) {
      warnings.add(new Warning(code, "further warnings are left out."));
    }
  }

  public synchronized List<Warning> warnings() {
    return List.copyOf(warnings);
  }

  public Progress progress() {
    return new Progress(rowsRead.get(), bytesRead.get(), bytesToRead.get());
  }
}
