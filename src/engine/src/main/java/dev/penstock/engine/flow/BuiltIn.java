package dev.penstock.engine.flow;

/** A component that the planner makes, and that names itself in plans. */
public interface BuiltIn {
  /** What errors and plans call it. */
  String name();

  /** Its properties, as a plan shows them. */
  String detail();
}
