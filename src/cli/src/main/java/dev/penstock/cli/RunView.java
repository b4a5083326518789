package dev.penstock.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.penstock.api.LogEvent;
import dev.penstock.api.PenstockException;
import dev.penstock.control.log.Account;
import dev.penstock.control.log.Observer;
import dev.penstock.control.log.RunLog;
import dev.penstock.control.log.Status;
import dev.penstock.control.run.PackageRun;
import dev.penstock.engine.RowCounts;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.store.StoreErrors;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.stream.Collectors;

/**
 * Shows a package's run: a line for each statement and task, those that are running, and a summary.
 */
final class RunView implements Observer {
  private static final int STATUS_WIDTH = 79;

  private final Terminal terminal;
  private final Printer printer;
  private final StatementRun statements;
  private final List<LogEvent> taskEnds = new ArrayList<>();
  private final Map<Activity, ProgressText> progress = new WeakHashMap<>();
  private Duration elapsed = Duration.ZERO;
  private boolean isResumed;

  RunView(Terminal terminal, Printer printer, StatementRun statements) {
    this.terminal = terminal;
    this.printer = printer;
    this.statements = statements;
  }

  @Override
  public void saw(LogEvent event) {
    String task = event.task().isEmpty() ? "" : "[" + event.task() + "] ";
    switch (event.kind()) {
      case RUN_START -> {
        isResumed = event.code().equals(RunLog.RESUMED);
        if (isResumed) {
          terminal.tell(event.message());
        }
      }
      case RUN_END -> elapsed = event.elapsed().orElseThrow();
      case WARNING -> terminal.tell(task + event.code() + ": " + event.message());
      default ->
          terminal.tell(
              task + event.message() + event.elapsed().map(statements::timeOf).orElse(""));
    }
    if (event.kind() == LogEvent.Kind.TASK_END) {
      taskEnds.add(event);
    }
  }

  @Override
  public void failed(String task, PenstockException error) {
    statements.report(task.isEmpty() ? "" : "[" + task + "] ", error, "");
  }

  @Override
  public Shown show(String task, ResultStream rows, Activity activity) {
    synchronized (printer) {
      return statements.print(rows, printer, activity);
    }
  }

  /** The status line. */
  String status(List<Account> running) {
    List<Account> working =
        running.stream().filter(account -> account.working().isPresent()).toList();
    List<Account> shown = working.isEmpty() ? running : working;
    String line =
        shown.stream().map(account -> describe(account, shown.size() == 1)).collect(joining(" | "));
    return Cells.escapeControls(
        line.length() <= STATUS_WIDTH ? line : line.substring(0, STATUS_WIDTH - 3) + "...");
  }

  private String describe(Account account, boolean inFull) {
    Optional<Activity> working = account.working();
    String detail =
        inFull
            ? working
                .map(activity -> progress.computeIfAbsent(activity, ProgressText::new).get())
                .orElse("")
            : working
                .map(activity -> activity.progress().rows())
                .filter(rows -> rows > 0)
                .map(rows -> String.format(Locale.ROOT, "%,d rows", rows))
                .orElse("");
    progress.keySet().removeIf(activity -> inFull && !working.equals(Optional.of(activity)));
    return account.task().isEmpty()
        ? detail
        : (account.task() + " " + account.elapsed().toSeconds() + " s " + detail).strip();
  }

  /** Nothing for a plain script, whose statements have said it all. */
  void summarise(PackageRun.Result result) {
    if (taskEnds.isEmpty() && !isResumed) {
      return;
    }
    Map<String, List<LogEvent>> byTask =
        taskEnds.stream()
            .collect(
                Collectors.groupingBy(
                    end -> end.packageName() + "\n" + end.task() + "\n" + end.code(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    int width = taskEnds.stream().mapToInt(end -> end.task().length()).max().orElse(1);
    terminal.tell(" ");
    byTask.values().forEach(ends -> terminal.tell(line(ends, width)));
    String ending = result.status() == Status.CANCELLED ? "was cancelled" : result.status().word();
    terminal.tell(
        String.format(
                Locale.ROOT,
                "The run %s after %.1f s, with %s written.",
                ending,
                (double) elapsed.toMillis() / 1e3,
                RowCounts.text(result.rowsWritten()))
            + (result.resumable() && !needsRestart(result) ? " --resume goes on from here." : ""));
  }

  private static boolean needsRestart(PackageRun.Result result) {
    PenstockException error = result.error();
    return error != null && error.code().equals(StoreErrors.TEMPORARY_LOST);
  }

  /** A task in a loop ends many times. */
  private static String line(List<LogEvent> ends, int width) {
    LogEvent first = ends.get(0);
    String head =
        Strings.padEnd(first.task(), width, ' ')
            + "  "
            + Strings.padEnd(first.code(), Status.DONE_EARLIER.word().length(), ' ');
    if (first.code().equals(Status.SKIPPED.word())
        || first.code().equals(Status.DONE_EARLIER.word())) {
      return head.strip();
    }
    long millis = ends.stream().mapToLong(end -> end.elapsed().orElseThrow().toMillis()).sum();
    long rows = ends.stream().mapToLong(end -> end.rows().orElseThrow()).sum();
    return String.format(
        Locale.ROOT,
        "%s %7.1f s  %s%s",
        head,
        (double) millis / 1e3,
        RowCounts.text(rows),
        ends.size() > 1 ? ", in " + ends.size() + " runs" : "");
  }
}
