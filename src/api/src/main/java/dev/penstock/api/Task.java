package dev.penstock.api;

import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** A bound component's link to the run that it is part of. */
public interface Task {
  /** Throws if the run was cancelled. Emitting checks too; call this in long silent stretches. */
  void checkCancelled();

  /**
   * Registers what breaks a blocking call, such as closing a socket. It runs on another thread. An
   * adapter that is not built in is also interrupted.
   */
  void onCancel(Runnable action);

  /** Tells the user of something that does not stop the statement. */
  void warn(ErrorCode code, String message);

  /**
   * Adds a line to the log of the package that is running. Outside one it is shown as a warning.
   */
  void log(String line);

  /**
   * For a source that was given a bookmark: it is to emit only what earlier loads have not taken.
   */
  default Optional<Bookmark> bookmark() {
    return Optional.empty();
  }

  /**
   * For a procedure: whether this very call had begun in a run of its package that was killed, so
   * that some or all of its work may be done.
   */
  default boolean isRepeat() {
    return false;
  }

  /** Whether the run goes on after a bad row. If not, there is no need to look for the next. */
  default boolean outlivesBadRows() {
    return false;
  }

  /** States how much memory the component now keeps in all, and throws past the budget. */
  void hold(long bytes);

  /** Like {@link #hold}, but answers false past the budget: the component should then spill. */
  boolean tryHold(long bytes);

  /** Opens an empty temporary file, which goes when the run ends, however it ends. */
  FileChannel spillFile();

  /**
   * A folder for notes that save work in later runs. It may not exist yet, other processes share
   * it, and what is in it may be lost at any time. Empty unless there is a workspace on disk.
   */
  default Optional<Path> notesFolder() {
    return Optional.empty();
  }

  /**
   * One object per class for all the threads of this component, in this run and process. One that
   * is Serializable, and is there before the first row, is also copied to each task of a cluster.
   * Records inside it need not be Serializable themselves.
   */
  <T> T shared(Class<T> key, Supplier<T> create);
}
