package dev.penstock.jdbc.backend;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the entries of a batch, and knows at any time which of them would stand if it failed. */
final class BatchRun {
  private final List<Backend.Command> entries;
  private final int seconds;
  private final Activity activity;
  private final List<Long> counts = new ArrayList<>();
  private final BatchKeys keys = new BatchKeys();
  private boolean keepsEarlier;

  BatchRun(List<Backend.Command> entries, int seconds, Activity activity) {
    this.entries = List.copyOf(entries);
    this.seconds = seconds;
    this.activity = activity;
  }

  Backend.Counts run(Session session) {
    activity.forecast().queue();
    session
        .transactions()
        .atomically(
            activity,
            (inside, isOwn) -> {
              keepsEarlier = !isOwn;
              try {
                entries.forEach(
                    entry -> Deadline.within(seconds, activity, () -> add(entry, inside)));
              } catch (RuntimeException | Error e) {
                PenstockException failure = EngineErrors.explain("the driver", e);
                // Undoing the earlier entries can take long, and cannot change the answer.
                activity.forecast().leaveTo(() -> Optional.of(failure));
                throw failure;
              }
            });
    return new Backend.Counts(counts, null, keys.finish(true));
  }

  private boolean add(Backend.Command entry, Session session) {
    List<ParsedStatement> statements = entry.sql().statements();
    if (statements.stream().anyMatch(ParsedStatement::returnsRows)) {
      throw DriverErrors.WRONG_CALL.error("a batch cannot hold a query.", "Use executeQuery.");
    }
    if (!keepsEarlier && statements.stream().anyMatch(ParsedStatement::controlsTransaction)) {
      throw DriverErrors.WRONG_CALL.error(
          "a batch is one transaction, so it cannot hold BEGIN, COMMIT or ROLLBACK.",
          "Take that out, or turn auto-commit off.");
    }
    Outcome.Done done = (Outcome.Done) LocalBackend.runAll(session, entry, activity);
    keys.add(done.keys());
    return counts.add(done.rowCount());
  }

  /** The thread that ran it may still be undoing, but adds nothing more. */
  Backend.Counts failed(PenstockException failure) {
    return new Backend.Counts(
        keepsEarlier ? counts : List.of(), failure, keys.finish(keepsEarlier));
  }
}
