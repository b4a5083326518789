package dev.penstock.engine.run;

/**
 * How flows are run.
 *
 * @param threads the most threads that read one source
 * @param bufferRows the rows in a full buffer
 */
public record EngineOptions(int threads, int bufferRows, MemoryBudget memory) {
  public static final int DEFAULT_BUFFER_ROWS = 2048;

  /** A thread for each core, and the budget that the whole process shares. */
  public static EngineOptions defaults() {
    return new EngineOptions(
        Runtime.getRuntime().availableProcessors(), DEFAULT_BUFFER_ROWS, MemoryBudget.PROCESS);
  }
}
