package dev.penstock.store;

import java.util.Map;
import java.util.Optional;

/**
 * How far the unfinished runs of packages have come: for each run, a text under each of its steps.
 */
public final class Checkpoints {
  private Checkpoints() {}

  /** The states of all the steps of a run. */
  public static Map<String, String> of(Transaction transaction, String runId) {
    return BookmarkTable.ofCheckpoints(transaction).startingWith(runId, "");
  }

  /** The state of this step in every run that has it, by the run's id. */
  public static Map<String, String> across(Transaction transaction, String step) {
    return BookmarkTable.ofCheckpoints(transaction).across(step);
  }

  /** Sets the states of steps. An empty one removes its step. */
  public static void put(
      Transaction transaction, String runId, Map<String, Optional<String>> states) {
    BookmarkTable.ofCheckpoints(transaction).putAll(runId, states);
  }

  public static void forget(Transaction transaction, String runId) {
    BookmarkTable.ofCheckpoints(transaction).forget(runId);
  }
}
