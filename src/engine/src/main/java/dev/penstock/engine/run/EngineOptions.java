package dev.penstock.engine.run;

import java.nio.file.Path;
import java.util.Optional;

/**
 * How flows are run.
 *
 * @param threads the most threads that read one source
 * @param bufferRows the rows in a full buffer
 * @param notesFolder where components may keep notes for later runs
 * @param cluster where the parts of a flow run that can
 */
public record EngineOptions(
    int threads,
    int bufferRows,
    MemoryBudget memory,
    Optional<Path> notesFolder,
    Optional<Cluster> cluster) {
  public static final int DEFAULT_BUFFER_ROWS = 2048;

  /** In this process, with no folder for notes. */
  public EngineOptions(int threads, int bufferRows, MemoryBudget memory) {
    this(threads, bufferRows, memory, Optional.empty(), Optional.empty());
  }

  public EngineOptions withNotesFolder(Optional<Path> folder) {
    return new EngineOptions(threads, bufferRows, memory, folder, cluster);
  }

  public EngineOptions on(Optional<Cluster> other) {
    return new EngineOptions(threads, bufferRows, memory, notesFolder, other);
  }

  /** A thread for each core, and the budget that the whole process shares. */
  public static EngineOptions defaults() {
    return new EngineOptions(
        Runtime.getRuntime().availableProcessors(), DEFAULT_BUFFER_ROWS, MemoryBudget.PROCESS);
  }
}
