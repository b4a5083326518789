package dev.penstock.control.log;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.LogEvent;
import dev.penstock.api.PenstockException;
import dev.penstock.control.checkpoint.Books;
import dev.penstock.control.checkpoint.Header;
import dev.penstock.control.files.PackageFile;
import dev.penstock.control.files.SystemVariables;
import dev.penstock.parser.Part;
import dev.penstock.sql.Secrets;
import dev.penstock.store.RunTable;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells the history, the log providers and the observer what a run does. No secret gets past it.
 */
public final class RunLog {
  /** The code of the first event of a run that goes on from an earlier one. */
  public static final String RESUMED = "resumed";

  private final Header run;
  private final PackageFile file;
  private final Books books;
  private final Providers providers;
  private final Observer observer;
  private final Secrets secrets;
  private final Account whole;
  private final Set<Account> running = new LinkedHashSet<>();
  private long events;
  private long tasks;

  public RunLog(
      Header run,
      PackageFile file,
      Books books,
      Providers providers,
      Observer observer,
      Secrets secrets) {
    this.run = run;
    this.file = file;
    this.books = books;
    this.providers = providers;
    this.observer = observer;
    this.secrets = secrets;
    this.whole = new Account(0, null, file.name(), "", "");
  }

  public Observer observer() {
    return observer;
  }

  public Account whole() {
    return whole;
  }

  /** The tasks that are running now, in the order in which they started. */
  public synchronized List<Account> running() {
    return List.copyOf(running);
  }

  public synchronized void runStarted() {
    saveRun(null);
    String message = (run.attempt() == 1 ? "Started " : "Resumed ") + file.path() + ".";
    tell(whole, file.name(), LogEvent.Kind.RUN_START, run.attempt() == 1 ? "" : RESUMED, message);
  }

  public synchronized void runEnded(Status status, @Nullable PenstockException error) {
    whole.status = status;
    saveRun(error);
    ended(
        whole,
        LogEvent.Kind.RUN_END,
        "The run " + (status == Status.CANCELLED ? "was " : "") + status.word() + ".");
  }

  private void saveRun(@Nullable PenstockException error) {
    books.put(
        RunTable.RUNS,
        Arrays.asList(
            run.runId(),
            run.attempt(),
            whole.status.word(),
            file.name(),
            file.path().toAbsolutePath().normalize().toString(),
            SystemVariables.machineName(),
            whole.started,
            endOf(whole),
            whole.read.get(),
            whole.written.get(),
            whole.rejected.get(),
            textOf(error)));
  }

  public synchronized Account taskStarted(Account parent, String packageName, Part.Task task) {
    Account account = new Account(++tasks, parent, packageName, task.name(), task.after().text());
    running.add(account);
    saveTask(account, null);
    tell(account, packageName, LogEvent.Kind.TASK_START, "", "Started.");
    return account;
  }

  public synchronized void retrying(Account task, long tries, Duration delay) {
    task.tries++;
    saveTask(task, null);
    tell(
        task,
        task.packageName,
        LogEvent.Kind.RETRY,
        "",
        "Try " + task.tries + " of " + tries + " starts in " + seconds(delay) + ".");
  }

  public static String seconds(Duration length) {
    return BigDecimal.valueOf(length.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
  }

  public synchronized void taskEnded(
      Account task, Status status, String message, @Nullable PenstockException error) {
    task.status = status;
    running.remove(task);
    saveTask(task, error);
    ended(task, LogEvent.Kind.TASK_END, message);
  }

  /** For a task that is skipped, or was done earlier. */
  public synchronized void taskPassed(
      Account parent, String packageName, Part.Task task, Status status, String message) {
    Account account = new Account(++tasks, parent, packageName, task.name(), task.after().text());
    account.tries = 0;
    taskEnded(account, status, message, null);
  }

  private void saveTask(Account task, @Nullable PenstockException error) {
    books.put(
        RunTable.TASKS,
        Arrays.asList(
            run.runId(),
            run.attempt(),
            task.id,
            task.status.word(),
            idOf(requireNonNull(task.parent)),
            task.packageName,
            task.task(),
            task.runsAfter.isEmpty() ? null : task.runsAfter,
            task.tries,
            task.started,
            endOf(task),
            task.read.get(),
            task.written.get(),
            task.rejected.get(),
            textOf(error)));
  }

  private void ended(Account account, LogEvent.Kind kind, String message) {
    observer.saw(
        record(
            account,
            account.packageName,
            kind,
            account.status.word(),
            message,
            OptionalLong.of(account.rowsWritten()),
            Optional.of(account.elapsed())));
  }

  public synchronized void tell(
      Account account, String packageName, LogEvent.Kind kind, String code, String message) {
    observer.saw(
        record(account, packageName, kind, code, message, OptionalLong.empty(), Optional.empty()));
  }

  public synchronized void statementDone(
      Account account, String packageName, String summary, long rows, Duration elapsed) {
    observer.saw(
        record(
            account,
            packageName,
            LogEvent.Kind.STATEMENT,
            "",
            summary,
            OptionalLong.of(rows),
            Optional.of(elapsed)));
  }

  public synchronized void error(Account account, String packageName, PenstockException error) {
    String message = (error.problem() + "\n" + error.wayOut()).strip();
    record(
        account,
        packageName,
        LogEvent.Kind.ERROR,
        error.code().name(),
        message,
        OptionalLong.empty(),
        Optional.empty());
    observer.failed(account.task(), secrets.mask(error));
  }

  private LogEvent record(
      Account account,
      String packageName,
      LogEvent.Kind kind,
      String code,
      String message,
      OptionalLong rows,
      Optional<Duration> elapsed) {
    LogEvent event =
        new LogEvent(
            SystemVariables.now(),
            run.runId(),
            packageName,
            account.task(),
            kind,
            code,
            secrets.mask(message),
            rows,
            elapsed);
    books.put(
        RunTable.EVENTS,
        Arrays.asList(
            run.runId(),
            run.attempt(),
            ++events,
            event.time(),
            packageName,
            idOf(account),
            account.parent == null ? null : account.task(),
            kind.word(),
            code.isEmpty() ? null : code,
            event.message(),
            rows.isPresent() ? rows.getAsLong() : null,
            elapsed.map(Duration::toMillis).orElse(null)));
    providers.write(event);
    return event;
  }

  private static @Nullable Long idOf(Account account) {
    return account.parent == null ? null : account.id;
  }

  private static @Nullable LocalDateTime endOf(Account account) {
    return account.status == Status.RUNNING ? null : SystemVariables.now();
  }

  private @Nullable String textOf(@Nullable PenstockException error) {
    return error == null ? null : secrets.mask(error.code().name() + ": " + error.problem());
  }
}
