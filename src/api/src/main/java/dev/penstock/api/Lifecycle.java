package dev.penstock.api;

/** The steps around a bound component's work. Calls on one object never overlap. */
public interface Lifecycle {
  /** Opens connections. Every component of the flow does this before any is prepared. */
  default void acquire(Task task) throws Exception {}

  /** Gets ready for rows. Every component of the flow does this before any row moves. */
  default void prepare(Task task) throws Exception {}

  /** Frees everything. Called however the run ends, once {@link #acquire} has been tried. */
  default void release() throws Exception {}
}
