package dev.penstock.control.run;

import dev.penstock.api.PenstockException;
import dev.penstock.control.checkpoint.Books;
import dev.penstock.control.checkpoint.Checkpoint;
import dev.penstock.control.checkpoint.Edits;
import dev.penstock.control.checkpoint.Header;
import dev.penstock.control.config.Configuration;
import dev.penstock.control.config.Settings;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.control.files.Family;
import dev.penstock.control.files.PackageFile;
import dev.penstock.control.files.SystemVariables;
import dev.penstock.control.log.Account;
import dev.penstock.control.log.Observer;
import dev.penstock.control.log.Providers;
import dev.penstock.control.log.RunLog;
import dev.penstock.control.log.Status;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.sql.Secrets;
import dev.penstock.sql.Variables;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.session.Session;
import dev.penstock.store.TemporaryTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a package, from reading its file to the last line of its history. */
public final class PackageRun {
  private final RunRequest request;
  private final Session session;
  private final Observer observer;
  private final Secrets secrets;
  private final Stop stop = new Stop();
  private final List<PenstockException> earlyWarnings = new ArrayList<>();
  private volatile @Nullable RunLog log;

  /**
   * How it ended. The observer has been told of the error.
   *
   * @param resumable whether a later run can go on from it
   */
  public record Result(
      Status status, @Nullable PenstockException error, long rowsWritten, boolean resumable) {}

  /** The run uses the session's workspace and rights, and leaves the session as it is. */
  public PackageRun(RunRequest request, Session session, Observer observer) {
    this.request = request;
    this.session = session.forkWith(new TemporaryTables());
    this.observer = observer;
    this.secrets = session.variables().secrets();
  }

  /** Stops it, from any thread. What is not committed is undone. */
  public void cancel() {
    stop(
        EngineErrors.CANCELLED.error(
            "the run was cancelled.", "What it had not committed was undone."));
  }

  void stop(PenstockException reason) {
    stop.stop(reason);
  }

  Optional<PenstockException> certainFailure() {
    return stop.certainFailure();
  }

  /** The tasks that are running now, or else the run itself. */
  public List<Account> running() {
    RunLog current = log;
    if (current == null) {
      return List.of();
    }
    List<Account> tasks = current.running();
    return tasks.isEmpty() ? List.of(current.whole()) : tasks;
  }

  /** Throws if the run cannot start. */
  public Result run() {
    Family family =
        Family.of(PackageFile.read(request.file(), session.components()), session.components());
    ControlErrors.throwIfAny(family.syntaxErrors());
    Configuration given =
        Configuration.gather(
                request.configFiles(), System.getenv(), request.commandLine(), earlyWarnings::add)
            .and(Configuration.arguments(request.arguments()));
    Settings settings = new Settings(family, session, secrets, stop::during, earlyWarnings::add);
    settings.requireKnown(given);
    try (TemporaryTables unused = session.temporaryTables();
        Books books =
            new Books(session, family.mayWork() ? Beginning.namesOf(request) : List.of());
        Providers providers =
            new Providers(problem -> observer.failed("", secrets.mask(problem)))) {
      return start(settings, given, books, providers);
    } catch (PenstockException e) {
      throw secrets.mask(e);
    }
  }

  private Result start(Settings settings, Configuration given, Books books, Providers providers) {
    Family family = settings.family();
    PackageFile file = family.first();
    Beginning beginning = new Beginning(request, family, session, books);
    Header bare = beginning.header();
    Supplier<Variables> system = () -> SystemVariables.scopeOf(file, bare, "", secrets);
    Configuration outside = beginning.withEarlier(given);
    Configuration whole = settings.completed(outside, system);
    Header header = bare.with(outside.winners().values(), settings::mayStore);
    Checkpoint checkpoint =
        beginning.resumed().orElseGet(() -> Checkpoint.fresh(session, books, header));
    Edits.check(checkpoint.journal(), "", file.syntax().body(), earlyWarnings::add);
    request.logs().forEach(provider -> providers.add(provider, session.options().engine()));
    if (family.hasTasks()) {
      makeWorkspace();
      books.open();
      // Tasks would otherwise load the planner's classes at once, and could wait for each other
      // there.
      Planner.prime();
    }
    beginning.givenUp().ifPresent(Checkpoint::discard);
    checkpoint.begin(header, family.hasTasks() || request.start() == RunRequest.Start.RESUME);
    RunLog runLog = new RunLog(header, file, books, providers, observer, secrets);
    log = runLog;
    Run run =
        new Run(
            header,
            books,
            runLog,
            providers,
            new Slots(request.parallel()),
            stop,
            new ConcurrentLinkedQueue<>());
    Variables scope = whole.scopeIn(system.get(), file);
    Lane lane = new Lane(session, checkpoint, header.runId());
    Result result =
        walk(
            new Frame(
                run,
                file,
                whole.forChildren(),
                0,
                lane,
                scope,
                new Assigned(null, scope),
                null,
                runLog.whole(),
                stop),
            checkpoint);
    beginning.givenUp().ifPresent(Checkpoint::sweep);
    return result;
  }

  /** Tasks have a history, also if none of them writes. */
  private void makeWorkspace() {
    if (!session.workspace().exists()) {
      Activity activity = new Activity();
      session
          .transactions()
          .apart(
              activity,
              /* keeps= */ true,
              transaction -> {
                transaction.startWriting();
                return transaction;
              });
      activity
          .warnings()
          .forEach(warning -> earlyWarnings.add(warning.code().error(warning.message(), "")));
    }
  }

  private Result walk(Frame frame, Checkpoint checkpoint) {
    Run run = frame.run();
    run.log().runStarted();
    earlyWarnings.forEach(frame::warn);
    run.books().flush();
    Optional<Failure> failure =
        Failure.catching(
            frame,
            () -> {
              frame
                  .lane()
                  .leavingNothingOpen(
                      frame, () -> Blocks.parts(frame.file().syntax().body(), "", frame));
              stop.succeed();
            });
    failure.ifPresent(Failure::raise);
    // A handler's failure leaves nothing to go on with: a resumed run would only skip a night's
    // work.
    boolean resumable = failure.isPresent() && checkpoint.isWorthKeeping() && run.books().open();
    if (!resumable) {
      checkpoint.discard();
    }
    PenstockException error =
        failure.map(found -> found.error).orElseGet(run.handlerFailures()::peek);
    Status status =
        error == null ? Status.SUCCEEDED : stop.isStopped() ? Status.CANCELLED : Status.FAILED;
    run.log().runEnded(status, error);
    run.books().flush();
    if (!resumable) {
      checkpoint.sweep();
    }
    return new Result(
        status,
        error == null ? null : secrets.mask(error),
        run.log().whole().rowsWritten(),
        resumable);
  }
}
