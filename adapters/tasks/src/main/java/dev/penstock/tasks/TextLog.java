package dev.penstock.tasks;

import dev.penstock.api.Location;
import dev.penstock.api.LogEvent;
import dev.penstock.api.LogProvider;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import java.util.Locale;

/** SSIS's text file log provider. */
@Plugin(name = "text_log", doc = "Adds a package's events to a text file, a line each.")
public record TextLog(@Property(doc = "the file") Location path) implements LogProvider {
  @Override
  public Log open(Task task) {
    return new LogFile(path, TextLog::lineOf);
  }

  private static String lineOf(LogEvent event, String time) {
    boolean isProblem =
        event.kind() == LogEvent.Kind.ERROR || event.kind() == LogEvent.Kind.WARNING;
    boolean isEnd = event.kind() == LogEvent.Kind.TASK_END || event.kind() == LogEvent.Kind.RUN_END;
    return String.format(
        Locale.ROOT,
        "%s %.8s %-10s [%s] %s%s",
        time,
        event.runId(),
        event.kind().word(),
        event.packageName() + (event.task().isEmpty() ? "" : "/" + event.task()),
        (isProblem ? event.code() + ": " : "") + event.message(),
        event
            .elapsed()
            .map(
                took ->
                    " ("
                        + (isEnd ? "rows written: " + event.rows().orElse(0) + ", " : "")
                        + took.toMillis()
                        + " ms)")
            .orElse(""));
  }
}
