package dev.penstock.tests;

import dev.penstock.api.LogEvent;
import dev.penstock.api.PenstockException;
import dev.penstock.control.log.Observer;
import dev.penstock.control.run.PackageRun;
import dev.penstock.control.run.RunRequest;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.session.SessionOptions;
import dev.penstock.store.Workspace;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Resumes a package, and stands still at the first boundary at which no earlier process has, for a
 * test to kill it there. The arguments are the events that count, the package and its
 * configurations.
 */
final class PausingRun implements Observer {
  static final String PAUSED = "Paused.";
  static final Path PASSED = Path.of("boundaries.txt");

  private final Pattern boundaries;

  private PausingRun(Pattern boundaries) {
    this.boundaries = boundaries;
  }

  public static void main(String[] arguments) {
    RunRequest request =
        new RunRequest(
            Path.of(arguments[1]),
            RunRequest.Start.RESUME,
            Stream.of(arguments).skip(2).map(Path::of).toList(),
            Map.of(),
            Map.of(),
            "",
            // A task beside the one that stands still could pass a boundary unseen.
            1,
            List.of());
    try (Session session =
        new Session(Workspace.at(Workspace.defaultFolder()), SessionOptions.parse(Map.of()))) {
      Optional.ofNullable(
              new PackageRun(request, session, new PausingRun(Pattern.compile(arguments[0])))
                  .run()
                  .error())
          .ifPresent(
              error -> {
                throw error;
              });
    }
  }

  @Override
  public void saw(LogEvent event) {
    String words = event.kind().word() + " " + event.task() + ": " + event.message();
    if (!boundaries.matcher(words).matches()) {
      return;
    }
    // The files that have been archived tell one iteration from the next.
    String[] archived = new File("work/archive").list();
    String boundary =
        words
            + (event.task().equals("load_orders") && archived != null ? " " + archived.length : "");
    try {
      if (!Files.readAllLines(PASSED).contains(boundary)) {
        Files.writeString(PASSED, boundary + "\n", StandardOpenOption.APPEND);
        System.err.println(PAUSED);
        // Ends if the test does.
        System.in.readAllBytes();
        Runtime.getRuntime().halt(1);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void failed(String task, PenstockException error) {
    System.err.println(error.getMessage());
  }

  @Override
  public Shown show(String task, ResultStream rows, Activity activity) {
    rows.drain();
    return new Shown(0, "Shown.");
  }
}
