package dev.penstock.api;

/** The outcome of validating a component, from best to worst. The worst in a flow wins. */
public enum Status {
  /** It can run. */
  VALID,
  /** Its columns are no longer those that were planned or saved. */
  NEEDS_NEW_METADATA,
  /** Its properties or its input must be corrected. */
  BROKEN,
  /** Its saved definition cannot be read, or its code failed while binding. */
  CORRUPT
}
