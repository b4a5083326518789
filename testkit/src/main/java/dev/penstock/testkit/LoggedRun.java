package dev.penstock.testkit;

import dev.penstock.api.LogEvent;
import dev.penstock.api.LogProvider;
import dev.penstock.api.Procedure;
import dev.penstock.api.Task;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Takes a log provider through a run that has an event of each kind, bare and with all its parts.
 */
record LoggedRun(LogProvider provider, Runnable beforeEvents) implements Procedure {
  private static final LocalDateTime TIME = LocalDateTime.of(2026, 3, 1, 12, 0);

  @Override
  public void call(Task task) throws Exception {
    LogProvider.Log log = provider.open(task);
    try {
      beforeEvents.run();
      for (LogEvent.Kind kind : LogEvent.Kind.values()) {
        log.write(
            new LogEvent(TIME, "1", "", "", kind, "", "", OptionalLong.empty(), Optional.empty()));
        log.write(
            new LogEvent(
                TIME,
                "1",
                "nightly",
                "load",
                kind,
                "CODE",
                "two \"lines\",\n<é>",
                OptionalLong.of(2),
                Optional.of(Duration.ofMillis(1500))));
      }
    } finally {
      log.close();
    }
  }
}
