package dev.penstock.engine.flow;

import dev.penstock.api.Bookmark;
import dev.penstock.api.Component;
import org.jspecify.annotations.Nullable;

/**
 * A component with what the engine needs to know beside its properties.
 *
 * @param name what errors and plans call it
 * @param detail its properties, as a plan shows them
 * @param bookmark what a source goes on from, if it was given one
 */
public record Configured(
    String name, String detail, Component component, OnError onError, @Nullable Bookmark bookmark) {
  /** What happens to a bad row. */
  public enum OnError {
    FAIL,
    SKIP
  }

  /** A component whose bad rows fail the statement. */
  public Configured(String name, String detail, Component component) {
    this(name, detail, component, OnError.FAIL, null);
  }
}
