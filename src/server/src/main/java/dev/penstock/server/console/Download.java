package dev.penstock.server.console;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.FlowRun;
import dev.penstock.engine.run.KeptRows;
import dev.penstock.server.clients.ServerErrors;
import dev.penstock.sql.plan.FileFormats;
import dev.penstock.sql.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A file of rows that are already at hand, written as COPY would. Nothing is run again. */
final class Download implements AutoCloseable {
  // Without the mark, Excel reads a CSV file in the machine's own encoding.
  private static final Map<String, Map<String, String>> OPTIONS =
      Map.of("csv", Map.of("bom", "true"), "xlsx", Map.of());

  private final Path folder;

  Download() throws IOException {
    this.folder = Files.createTempDirectory("penstock-");
  }

  Path file() {
    return folder.resolve("result");
  }

  /** Gives the writer's warnings. */
  List<Activity.Warning> write(KeptRows rows, String format, Session session, Activity activity) {
    Map<String, String> options = OPTIONS.get(format);
    if (options == null) {
      throw ServerErrors.BAD_REQUEST.error("a download is csv or xlsx.", "");
    }
    Map<String, String> arguments = new HashMap<>(options);
    arguments.put("path", file().toString());
    Configured writer =
        FileFormats.writerOf("", Optional.of(format), session.components().destinations())
            .create(
                arguments,
                List.of(),
                name -> {
                  throw new IllegalStateException("a destination has no bookmark");
                });
    FlowBuilder flow = new FlowBuilder();
    flow.add(writer, List.of(rows.addTo(flow)));
    new FlowRun(flow.build(), session.options().engine(), activity).run();
    return activity.warnings();
  }

  @Override
  public void close() throws IOException {
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
