package dev.penstock.api;

/** The working part of a {@link Transform}. */
@FunctionalInterface
public interface Step extends Lifecycle {
  /** Fills the columns that the transform added, which start as NULL. */
  void apply(Batch batch, Task task) throws Exception;
}
