package dev.penstock.server.console;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.RowCounts;
import dev.penstock.engine.run.KeptRows;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.FlowPages;
import dev.penstock.jdbc.backend.LocalBackend;
import dev.penstock.jdbc.backend.Pages;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Script;
import dev.penstock.server.clients.Client;
import dev.penstock.server.clients.Job;
import dev.penstock.server.clients.ServerErrors;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The editor's statements, run in turn on a thread of their own while the page looks on. */
final class Execution {
  private static final int ROWS_AT_ONCE = 2048;

  private final Client client;
  private final Order order;
  private final Timeline steps = new Timeline();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final Intake intake = new Intake();
  private volatile Status status = Status.RUNNING;
  private volatile @Nullable PenstockException failure;
  private volatile boolean inTransaction;
  private @Nullable Job working;
  private boolean cancelled;

  /**
   * What the page asks for.
   *
   * @param planAt to only plan the statement at this place; else all are run
   * @param inTransaction whether the user believes that one is open
   */
  record Order(String sql, Optional<Place> planAt, boolean inTransaction) {}

  /** A line and a column, both from 1. */
  record Place(int line, int column) {}

  /** How far it is. */
  enum Status {
    RUNNING,
    /** It has the first rows of a large result, and reads the rest only if asked. */
    PAUSED,
    DONE,
    FAILED,
    CANCELLED
  }

  /** All that the page shows of it, but for rows. */
  record State(
      Status status,
      boolean inTransaction,
      @Nullable Problem error,
      Intake.@Nullable Extent result,
      Timeline.View timeline) {}

  Execution(Client client, Order order) {
    this.client = client;
    this.order = order;
    this.inTransaction = order.inTransaction();
  }

  void run() {
    Status last = Status.DONE;
    try {
      Session session = client.use(LocalBackend::session);
      List<ParsedStatement> statements =
          asJob(job -> job.compute((backend, activity) -> statements(session)));
      int lastQuery =
          statements.stream().map(ParsedStatement::returnsRows).toList().lastIndexOf(true);
      for (int at = 0; at < statements.size(); at++) {
        ParsedStatement statement = statements.get(at);
        boolean keeps = at == lastQuery;
        boolean mayPause = at == statements.size() - 1;
        String summary = asJob(job -> run(job, session, statement, keeps, mayPause));
        steps.end(summary);
      }
    } catch (RuntimeException | Error e) {
      PenstockException error = EngineErrors.explain("the server", e);
      failure = error;
      last = error.code().equals(EngineErrors.CANCELLED) ? Status.CANCELLED : Status.FAILED;
      steps.end("");
    } finally {
      inTransaction = hasTransaction();
      status = last;
      ended.countDown();
    }
  }

  private boolean hasTransaction() {
    try {
      return client.use(backend -> backend.session().transactions().isOpen());
    } catch (PenstockException closedAndUndone) {
      return false;
    }
  }

  private <T> T asJob(Function<Job, T> work) {
    return Seat.asJob(client, job -> work.apply(cancellable(job)));
  }

  private synchronized Job cancellable(Job job) {
    working = job;
    if (cancelled) {
      job.cancel();
    }
    return job;
  }

  private List<ParsedStatement> statements(Session session) {
    // The rest of a transaction must not commit without its start.
    if (order.inTransaction() && !session.transactions().isOpen()) {
      throw ServerErrors.LEFT_IDLE.error(
          "the server has rolled back the open transaction, so nothing was run.",
          "Start again from BEGIN.");
    }
    List<ParsedStatement> all = Script.parse("", order.sql());
    if (order.planAt().isEmpty() || all.isEmpty()) {
      return all;
    }
    ParsedStatement chosen = all.get(0);
    for (ParsedStatement statement : all) {
      chosen =
          statement.startsBy(order.planAt().get().line(), order.planAt().get().column())
              ? statement
              : chosen;
    }
    return List.of(chosen.explained());
  }

  /** Gives the statement's summary. */
  private String run(
      Job job, Session session, ParsedStatement statement, boolean keeps, boolean mayPause) {
    StringBuilder summary = new StringBuilder();
    Pages pages =
        job.start(
                (backend, activity) -> {
                  steps.begin(statement.place(), activity);
                  if (mayPause) {
                    activity.onCancel(intake::readAll);
                  }
                  Outcome outcome = session.execute(statement, List.of(), activity);
                  if (outcome instanceof Outcome.Done done) {
                    summary.append(session.variables().secrets().mask(done.summary()));
                    return new Backend.Answer(null, done.rowCount());
                  }
                  return new Backend.Answer(new FlowPages((Outcome.Rows) outcome, 0), -1);
                })
            .rows();
    if (pages == null) {
      return summary.toString();
    }
    if (keeps && !mayPause) {
      intake.readAll();
    }
    long rows = keeps ? intake.take(job, new KeptRows(pages.columns()), this::pause) : count(job);
    return RowCounts.text(rows) + ".";
  }

  private static long count(Job job) {
    AtomicLong rows = new AtomicLong();
    for (boolean last = false; !last; ) {
      last = job.take((values, row) -> rows.incrementAndGet() % ROWS_AT_ONCE != 0, true);
    }
    return rows.get();
  }

  private void pause(Runnable waiting) {
    inTransaction = hasTransaction();
    steps.apartFrom(waiting);
  }

  private Status status() {
    Status now = status;
    return now == Status.RUNNING && intake.isPaused() ? Status.PAUSED : now;
  }

  boolean isRunning() {
    return status() == Status.RUNNING;
  }

  synchronized void cancel() {
    cancelled = true;
    if (working != null) {
      working.cancel();
    }
  }

  /** Waits a moment for the end, so that a page can ask again as soon as it has an answer. */
  State state(Duration patience, int step) {
    boolean hasEnded = Uninterruptibles.awaitUninterruptibly(ended, patience);
    // The status is read first, so that all else is at least as new.
    Status now = hasEnded ? status : status();
    PenstockException error = failure;
    return new State(
        now,
        inTransaction,
        error == null ? null : Problem.of(error),
        intake.extent(),
        steps.view(step));
  }

  Timeline timeline() {
    return steps;
  }

  Intake intake() {
    return intake;
  }

  void close() {
    cancel();
    intake.close();
  }
}
