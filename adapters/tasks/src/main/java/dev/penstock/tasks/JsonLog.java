package dev.penstock.tasks;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.penstock.api.Location;
import dev.penstock.api.LogEvent;
import dev.penstock.api.LogProvider;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;

/** A log for programs to read. Its fields are named as the columns of sys.events are. */
@Plugin(
    name = "json_log",
    doc = "Adds a package's events to a file, as JSON lines.",
    extensions = {".jsonl", ".json", ".ndjson"})
public record JsonLog(@Property(doc = "the file") Location path) implements LogProvider {
  private static final JsonFactory JSON = new JsonFactory();

  @Override
  public Log open(Task task) {
    return new LogFile(path, JsonLog::lineOf);
  }

  private static String lineOf(LogEvent event, String time) throws IOException {
    StringWriter line = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(line)) {
      out.writeStartObject();
      out.writeStringField("logged_at", time);
      out.writeStringField("run_id", event.runId());
      out.writeStringField("package", event.packageName());
      out.writeStringField("task", event.task().isEmpty() ? null : event.task());
      out.writeStringField("event", event.kind().word());
      out.writeStringField("code", event.code().isEmpty() ? null : event.code());
      out.writeStringField("message", event.message());
      out.writePOJOField("row_count", event.rows().isPresent() ? event.rows().getAsLong() : null);
      out.writePOJOField("milliseconds", event.elapsed().map(Duration::toMillis).orElse(null));
      out.writeEndObject();
    }
    return line.toString();
  }
}
