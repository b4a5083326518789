package dev.penstock.api;

/** A source's answer when it is offered a {@link Condition}. */
public enum Pushdown {
  /** The engine applies the condition. */
  NO,
  /** The source skips some rows that fail it, and the engine checks the rest. */
  INEXACT,
  /** The source emits only rows that meet it. */
  EXACT
}
