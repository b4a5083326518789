package dev.penstock.tests;

import dev.penstock.api.Batch;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.LogEvent;
import dev.penstock.api.LogProvider;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Task;
import dev.penstock.control.check.Findings;
import dev.penstock.control.check.PackageCheck;
import dev.penstock.control.files.PackageFile;
import dev.penstock.control.log.Observer;
import dev.penstock.control.run.PackageRun;
import dev.penstock.control.run.RunRequest;
import dev.penstock.engine.plugin.Supplied;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.session.SessionOptions;
import dev.penstock.store.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A folder of packages with a workspace, and procedures through which a test watches and upsets
 * them.
 */
final class PackageBench implements AutoCloseable {
  private static final Map<Workspace, PackageBench> OPEN = new ConcurrentHashMap<>();

  final Path folder;

  /** What CALL note was given in the last run. */
  final List<String> notes = new CopyOnWriteArrayList<>();

  /** The names at which CALL trip fails, each as often as it is listed. */
  final List<String> traps = new CopyOnWriteArrayList<>();

  final List<LogEvent> events = new CopyOnWriteArrayList<>();
  final List<PenstockException> errors = new CopyOnWriteArrayList<>();
  final List<String> shown = new CopyOnWriteArrayList<>();
  final Map<String, String> variables = new HashMap<>();
  final List<Path> configFiles = new ArrayList<>();
  final Semaphore hanging = new Semaphore(0);
  final CyclicBarrier meeting = new CyclicBarrier(2);
  int parallel = 4;
  volatile PackageRun current;
  private final Connection connection;

  PackageBench(Path folder) throws SQLException {
    this.folder = folder;
    this.connection = Sql.open(workspace());
  }

  Path workspace() {
    return folder.resolve("workspace");
  }

  Connection connection() {
    return connection;
  }

  List<String> query(String sql) throws SQLException {
    return Sql.run(connection, sql);
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** Writes the package main.sql, and runs it. */
  PackageRun.Result run(String text) throws IOException {
    write("main.sql", text);
    return run(RunRequest.Start.PLAIN);
  }

  PackageRun.Result resume() {
    return run(RunRequest.Start.RESUME);
  }

  PackageRun.Result run(RunRequest.Start start) {
    Stream.of(notes, events, errors, shown).forEach(List::clear);
    return run(start, "");
  }

  PackageRun.Result run(RunRequest.Start start, String instance) {
    try (Session session = new Session(Workspace.at(workspace()), SessionOptions.parse(Map.of()))) {
      OPEN.put(session.workspace(), this);
      Stream.of(Note.class, Trip.class, Hang.class, Meet.class, NoteLog.class)
          .forEach(session.components()::register);
      RunRequest request =
          new RunRequest(
              folder.resolve("main.sql"),
              start,
              configFiles,
              variables,
              Map.of(),
              instance,
              parallel,
              List.of());
      current = new PackageRun(request, session, new Watcher());
      return current.run();
    }
  }

  /** Writes the package main.sql, and checks it. */
  Findings check(String text) throws IOException {
    try (Session session = new Session(Workspace.at(workspace()), SessionOptions.parse(Map.of()))) {
      OPEN.put(session.workspace(), this);
      session.components().register(Note.class);
      return PackageCheck.of(
          PackageFile.read(write("main.sql", text), session.components()),
          configFiles,
          variables,
          session);
    }
  }

  /** Each task of the last run with its status, by name. */
  List<String> fates() {
    return events.stream()
        .filter(event -> event.kind() == LogEvent.Kind.TASK_END)
        .map(event -> event.task() + " " + event.code())
        .sorted()
        .toList();
  }

  List<String> warnings() {
    return events.stream()
        .filter(event -> event.kind() == LogEvent.Kind.WARNING)
        .map(event -> event.code() + ": " + event.message())
        .toList();
  }

  @Override
  public void close() throws SQLException {
    OPEN.values().removeIf(bench -> bench == this);
    connection.close();
  }

  private final class Watcher implements Observer {
    @Override
    public void saw(LogEvent event) {
      events.add(event);
    }

    @Override
    public void failed(String task, PenstockException error) {
      errors.add(error);
    }

    @Override
    public Shown show(String task, ResultStream rows, Activity activity) {
      try (rows) {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
          for (int row = 0; row < batch.size(); row++) {
            shown.add(String.valueOf(batch.vector(rows.columns().get(0)).get(row)));
          }
        }
      }
      return new Shown(shown.size(), "Shown.");
    }
  }

  @Plugin(name = "note", doc = "Tells the test.")
  record Note(@Supplied Session session, String text) implements Procedure {
    @Override
    public void call(Task task) {
      OPEN.get(session.workspace()).notes.add(text);
    }
  }

  @Plugin(name = "trip", doc = "Fails if the test has set a trap.")
  record Trip(@Supplied Session session, String name) implements Procedure {
    @Override
    public void call(Task task) {
      if (OPEN.get(session.workspace()).traps.remove(name)) {
        throw new ErrorCode("TRIPPED", "58000").error("fell at " + name + ".", "");
      }
    }
  }

  @Plugin(name = "hang", doc = "Waits until it is stopped.")
  record Hang(@Supplied Session session) implements Procedure {
    @Override
    public void call(Task task) throws InterruptedException {
      CountDownLatch stopped = new CountDownLatch(1);
      task.onCancel(stopped::countDown);
      OPEN.get(session.workspace()).hanging.release();
      stopped.await();
      task.checkCancelled();
    }
  }

  @Plugin(name = "meet", doc = "Waits for another task to do the same.")
  record Meet(@Supplied Session session) implements Procedure {
    @Override
    public void call(Task task) throws Exception {
      OPEN.get(session.workspace()).meeting.await(1, TimeUnit.MINUTES);
    }
  }

  @Plugin(name = "note_log", doc = "Tells the test the kind of each event.")
  record NoteLog(@Supplied Session session) implements LogProvider {
    @Override
    public Log open(Task task) {
      return event -> OPEN.get(session.workspace()).notes.add(event.kind().word());
    }
  }
}
