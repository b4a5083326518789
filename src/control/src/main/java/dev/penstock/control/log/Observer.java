package dev.penstock.control.log;

import dev.penstock.api.LogEvent;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;

/** Whoever started a run, and shows it. Calls come from the threads of its tasks. */
public interface Observer {
  /** Every event but the errors. Calls never overlap. */
  void saw(LogEvent event);

  /** An error, with its secrets masked. The task is empty outside any. */
  void failed(String task, PenstockException error);

  /** Takes a query's rows and closes them. */
  Shown show(String task, ResultStream rows, Activity activity);

  /** How many rows were taken, and a sentence that says so. */
  record Shown(long rows, String summary) {}
}
