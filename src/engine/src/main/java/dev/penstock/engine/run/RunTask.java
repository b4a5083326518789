package dev.penstock.engine.run;

import dev.penstock.api.Bookmark;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import dev.penstock.engine.EngineErrors;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@link Task} of one bound copy of a component. */
final class RunTask implements Task {
  private final String component;
  private final Watch watch;
  final Activity activity;
  final EngineOptions options;
  private final MemoryBudget budget;
  private final Resources resources;
  private long held;

  private final @Nullable Bookmark bookmark;

  RunTask(
      Watch watch,
      @Nullable Bookmark bookmark,
      Activity activity,
      EngineOptions options,
      Resources resources) {
    this.component = watch.component;
    this.watch = watch;
    this.bookmark = bookmark;
    this.activity = activity;
    this.options = options;
    this.budget = options.memory();
    this.resources = resources;
  }

  @Override
  public void checkCancelled() {
    activity.checkCancelled();
  }

  @Override
  public void onCancel(Runnable action) {
    activity.onCancel(
        () -> {
          try {
            action.run();
          } catch (RuntimeException | Error e) {
            // The other components must still hear of it.
            PenstockException fault = EngineErrors.explain(component, e);
            activity.warn(fault.code(), fault.problem());
          }
        });
  }

  @Override
  public void warn(ErrorCode code, String message) {
    watch.serve(() -> activity.warn(code, message));
  }

  @Override
  public Optional<Bookmark> bookmark() {
    return Optional.ofNullable(bookmark).map(watch::served);
  }

  @Override
  public boolean outlivesBadRows() {
    return activity.badRows() != null;
  }

  @Override
  public void hold(long bytes) {
    if (!tryHold(bytes) && budget.isPastAllHope(bytes)) {
      throw EngineErrors.OUT_OF_MEMORY.error(
          component + " needs more than the memory budget of " + (budget.limit() >> 20) + " MB.",
          "Give Java a larger heap, as with JAVA_OPTS=-Xmx4g, or raise the memory option.");
    }
  }

  @Override
  public boolean tryHold(long bytes) {
    long before = held;
    held = bytes;
    return budget.change(before, bytes);
  }

  @Override
  public FileChannel spillFile() {
    return resources.newFile();
  }

  @Override
  public Optional<Path> notesFolder() {
    return options.notesFolder();
  }

  @Override
  public <T> T shared(Class<T> key, Supplier<T> create) {
    return resources.shared(key, create);
  }

  @Override
  public void log(String line) {
    watch.serve(() -> activity.log(line));
  }

  @Override
  public boolean isRepeat() {
    return activity.isRepeat;
  }
}
