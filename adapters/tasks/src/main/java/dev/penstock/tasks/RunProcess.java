package dev.penstock.tasks;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import dev.penstock.api.files.NamedFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** SSIS's Execute Process task. No shell comes between, so each argument arrives as it is. */
@Plugin(name = "run_process", doc = "Runs a program, logs its output, and checks its exit status.")
public record RunProcess(
    @Property(doc = "the program: a path, or a name to look for on the PATH") String program,
    @Property(doc = "its arguments, each as a value of its own") List<String> arguments,
    @Property(doc = "the folder to run it in") Optional<Location> folder,
    @Property(doc = "the exit statuses that mean success, as in '0-3, 8'", orElse = "0")
        String success,
    @Property(doc = "the encoding of its output", orElse = "utf-8") Charset encoding,
    @Property(
            doc =
                "any argument such as env_tz sets that environment variable, here TZ; NULL removes it")
        Map<String, Optional<String>> environment)
    implements Procedure {
  private static final Pattern RANGE =
      Pattern.compile("\\s*(-?\\d{1,10})\\s*(?:-\\s*(\\d{1,10})\\s*)?");
  private static final String PREFIX = "env_";
  private static final Duration GRACE = Duration.ofSeconds(2);
  private static final int ENDED_BY_CTRL_C = 130;

  public RunProcess {
    if (program.isBlank()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the program's name is empty.", "Give its name or its path.");
    }
    rangesIn(success);
    for (String name : environment.keySet()) {
      if (!name.matches(PREFIX + "\\w+")) {
        throw ErrorCode.BAD_ARGUMENT.error(
            "there is no argument " + PenstockException.quote(name) + ".",
            "It takes folder, success and encoding, and env_NAME for an environment variable.");
      }
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A release cannot fail.
  public void call(Task task) throws IOException, InterruptedException {
    task.checkCancelled();
    Process process = start();
    Semaphore over = new Semaphore(0);
    task.onCancel(over::release);
    process.onExit().thenRun(over::release);
    ProgramOutput output = new ProgramOutput(process.getInputStream(), encoding, task);
    boolean cutShort;
    try {
      process.getOutputStream().close();
      over.acquire();
    } finally {
      cutShort = process.isAlive();
      if (cutShort) {
        end(process.toHandle());
      }
      output.finish(GRACE);
    }
    int status = process.waitFor();
    if (status == ENDED_BY_CTRL_C) {
      // A terminal signals the program too, which may be quicker than the run's own cancellation.
      over.tryAcquire(500, TimeUnit.MILLISECONDS);
    }
    if (cutShort || !isSuccess(status)) {
      task.checkCancelled();
    }
    if (!isSuccess(status)) {
      throw TaskErrors.PROGRAM_FAILED.error(
          program
              + " ended with status "
              + status
              + "."
              + output.lastLine().map(" Its last line: "::concat).orElse(""),
          "If that status means success, say so with success => '"
              + success
              + ", "
              + status
              + "'.");
    }
  }

  private Process start() {
    // Systems differ on where a relative path starts when the folder is another.
    String path =
        program.matches("(?s).*[\\\\/].*")
            ? NamedFiles.pathOf(new Location(program)).toAbsolutePath().toString()
            : program;
    ProcessBuilder builder =
        new ProcessBuilder(Arguments.command(path, arguments)).redirectErrorStream(true);
    folder
        .map(NamedFiles::pathOf)
        .ifPresent(
            chosen -> {
              if (!Files.isDirectory(chosen)) {
                throw ErrorCode.FILE_NOT_FOUND.error(
                    "there is no folder " + chosen + " to run " + program + " in.",
                    "Check the path.");
              }
              builder.directory(chosen.toFile());
            });
    // The launcher's word on its own streams is not true of the program's.
    builder.environment().remove("PENSTOCK_TERMINALS");
    environment.forEach(
        (name, value) ->
            builder
                .environment()
                .compute(
                    name.substring(PREFIX.length()).toUpperCase(Locale.ROOT),
                    (key, old) -> value.map(text -> Arguments.passable(text, name)).orElse(null)));
    try {
      return builder.start();
    } catch (IOException | IllegalArgumentException e) {
      String reason = String.valueOf(requireNonNullElse(e.getCause(), e).getMessage());
      throw TaskErrors.PROGRAM_NOT_STARTED.error(
          "cannot start "
              + PenstockException.quote(program)
              + ": "
              + reason.replaceFirst("^.*error(=|: )\\d+,? ", "").strip()
              + ".",
          program.contains(" ") && arguments.isEmpty()
              ? "No shell reads it. Give the program, and then each argument as a value of its own."
              : "Give its whole path, since a scheduler's PATH is short, and check that this user may run it.",
          e);
    }
  }

  /** Asks it and all that it has started to end, and then makes them. */
  private static void end(ProcessHandle process) throws InterruptedException {
    List<ProcessHandle> family = withDescendants(Stream.of(process));
    family.forEach(ProcessHandle::destroy);
    long deadline = System.nanoTime() + GRACE.toNanos();
    while (family.stream().anyMatch(RunProcess::isAtWork) && System.nanoTime() - deadline < 0) {
      Thread.sleep(10);
    }
    withDescendants(family.stream().filter(ProcessHandle::isAlive))
        .forEach(ProcessHandle::destroyForcibly);
  }

  /**
   * An orphan that has ended counts as alive until it is reaped, which a container may never do.
   */
  private static boolean isAtWork(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  private static List<ProcessHandle> withDescendants(Stream<ProcessHandle> processes) {
    return processes
        .flatMap(each -> Stream.concat(Stream.of(each), each.descendants()))
        .distinct()
        .toList();
  }

  private boolean isSuccess(int status) {
    return rangesIn(success).stream()
        .anyMatch(range -> range.first <= status && status <= range.last);
  }

  private record Range(long first, long last) {}

  private static List<Range> rangesIn(String statuses) {
    List<Range> ranges = new ArrayList<>();
    for (String part : statuses.split(",", -1)) {
      Matcher range = RANGE.matcher(part);
      if (!range.matches()) {
        throw ErrorCode.BAD_ARGUMENT.error(
            PenstockException.quote(statuses) + " is not a value for success.",
            "List exit statuses, as in '0-3, 8'.");
      }
      ranges.add(
          new Range(
              Long.parseLong(range.group(1)),
              Long.parseLong(requireNonNullElse(range.group(2), range.group(1)))));
    }
    return ranges;
  }
}
