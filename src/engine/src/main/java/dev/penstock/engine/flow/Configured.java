package dev.penstock.engine.flow;

import dev.penstock.api.Component;

/**
 * A component with what the engine needs to know beside its properties.
 *
 * @param name what errors and plans call it
 * @param detail its properties, as a plan shows them
 */
public record Configured(String name, String detail, Component component, OnError onError) {
  /** What happens to a bad row. */
  public enum OnError {
    FAIL,
    SKIP
  }

  /** A component whose bad rows fail the statement. */
  public Configured(String name, String detail, Component component) {
    this(name, detail, component, OnError.FAIL);
  }
}
