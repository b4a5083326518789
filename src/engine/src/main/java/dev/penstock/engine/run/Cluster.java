package dev.penstock.engine.run;

import dev.penstock.engine.flow.Flow;
import java.nio.file.Path;
import java.util.List;

/** Other machines, which can run parts of a flow. */
public interface Cluster {
  /** Found by {@code ServiceLoader}. */
  interface Provider {
    /** Does not connect yet. The adapters in this folder are to be sent along. */
    Cluster at(String address, Path adapters);
  }

  /**
   * Runs the flow as {@link FlowRun#run(Runnable)} would. False, with nothing done, if no part of
   * it suits.
   */
  boolean run(SharedRun run, Runnable beforeCommit);

  /** Where each node would run, by its id, in the words of a plan. */
  List<String> placesOf(Flow flow);
}
