package dev.penstock.control.log;

import dev.penstock.engine.Names;

/** What has become of a run or a task. */
public enum Status {
  RUNNING,
  SUCCEEDED,
  FAILED,
  CANCELLED,
  SKIPPED,
  /** Of a task that an earlier attempt finished. */
  DONE_EARLIER;

  /** As logs and the history spell it. */
  public String word() {
    return Names.key(name()).replace('_', ' ');
  }
}
