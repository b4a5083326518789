package dev.penstock.spark.task;

import dev.penstock.api.Bookmark;
import dev.penstock.engine.flow.Flow;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * The part of a flow that each task of a stage runs.
 *
 * @param origins for each node, the id of the one in the whole flow that it stands for, or -1
 * @param shared by node, what the driver has prepared
 * @param badRowLimit present if the statement keeps its bad rows
 * @param readWhole whether all its rows are sure to be wanted
 */
public record Part(
    Flow flow,
    List<Integer> origins,
    Map<Integer, Map<Class<?>, Object>> shared,
    OptionalLong badRowLimit,
    boolean readWhole) {
  /** Stands in a task for a bookmark that the driver has settled. */
  public record SettledBookmark() implements Bookmark {
    @Override
    public Map<String, String> get(Collection<String> keys) {
      throw settled();
    }

    @Override
    public Map<String, String> startingWith(String prefix) {
      throw settled();
    }

    @Override
    public void put(String key, String position) {
      throw settled();
    }

    @Override
    public void remove(String key) {
      throw settled();
    }

    private static IllegalStateException settled() {
      return new IllegalStateException(
          "A TextFileReader may use its bookmark only when it cuts its splits.");
    }
  }
}
