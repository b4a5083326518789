package dev.penstock.jdbc.backend;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Statement;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import dev.penstock.store.attached.AttachedErrors;
import java.util.ArrayList;
import java.util.Collections;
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
  private boolean actedOutside;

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
            inside -> {
              keepsEarlier = inside == session;
              try {
                runAll(inside);
              } catch (RuntimeException | Error e) {
                PenstockException failure = EngineErrors.explain("the driver", e);
                // Undoing the earlier entries can take long, and cannot change the answer.
                activity.forecast().leaveTo(() -> Optional.of(failure));
                throw failure;
              }
            });
    return new Backend.Counts(counts, null, keys.finish(true));
  }

  private void runAll(Session session) {
    RowGroups groups = new RowGroups(entries, session, activity);
    while (counts.size() < entries.size()) {
      List<Backend.Command> group = groups.from(counts.size());
      if (group.size() == 1 || !addTogether(group, groups.statementFor(group), session)) {
        group.forEach(entry -> addAlone(entry, session));
      }
    }
  }

  /** False if a row is at fault. Which one, and what stands, shows when they go one by one. */
  private boolean addTogether(
      List<Backend.Command> group, ParsedStatement statement, Session session) {
    List<Parameter> values = group.stream().flatMap(entry -> entry.values().stream()).toList();
    try {
      long rows = execute(statement, values, session);
      // A trigger may have held some back.
      long each = rows == group.size() ? 1 : java.sql.Statement.SUCCESS_NO_INFO;
      return counts.addAll(Collections.nCopies(group.size(), each));
    } catch (PenstockException e) {
      if (e.code().sqlState().matches("2[23]...") || AttachedErrors.isRefusedRow(e.code())) {
        return false;
      }
      throw e;
    }
  }

  private void addAlone(Backend.Command entry, Session session) {
    List<ParsedStatement> statements = entry.sql().statements();
    if (statements.size() > 1) {
      throw DriverErrors.WRONG_CALL.error(
          "an entry of a batch is one statement, not " + statements.size() + ".",
          "Add each by itself.");
    }
    long rows = 0;
    for (ParsedStatement statement : statements) {
      requireChange(statement);
      rows = execute(statement, entry.values(), session);
      actedOutside |= statement.is(Statement.Copy.class) || statement.is(Statement.Call.class);
    }
    counts.add(rows);
  }

  private static void requireChange(ParsedStatement statement) {
    if (statement.returnsRows()) {
      throw DriverErrors.WRONG_CALL.error("a batch cannot hold a query.", "Use executeQuery.");
    }
    if (statement.is(Statement.TransactionControl.class)) {
      throw DriverErrors.WRONG_CALL.error(
          "a batch is in one transaction, so it cannot hold BEGIN, COMMIT or ROLLBACK.",
          "Run that by itself.");
    }
  }

  private long execute(ParsedStatement statement, List<Parameter> values, Session session) {
    activity.forecast().queue();
    Backend.Command first = entries.get(counts.size());
    Outcome.Done done =
        (Outcome.Done)
            Deadline.within(
                seconds,
                activity,
                () -> session.execute(statement, values, first.keys(), activity));
    keys.add(done.keys());
    return done.rowCount();
  }

  /** The thread that ran it may still be undoing, but adds nothing more. */
  Backend.Counts failed(PenstockException failure) {
    // One that fails in its commit has no entry to blame, and its error says what has landed.
    boolean hasEarlier = !counts.isEmpty() && counts.size() < entries.size();
    return new Backend.Counts(
        keepsEarlier ? counts : List.of(),
        hasEarlier ? EngineErrors.adding(failure, " " + fateOfEarlier()) : failure,
        keys.finish(keepsEarlier));
  }

  private String fateOfEarlier() {
    String place = "The batch stopped at entry " + (counts.size() + 1) + ", and ";
    if (keepsEarlier) {
      return place + "those before it stand.";
    }
    boolean lasts =
        actedOutside
            || activity.warnings().stream()
                .anyMatch(warning -> warning.code().equals(AttachedErrors.NO_ROLLBACK));
    return place
        + "was rolled back."
        + (lasts ? " What earlier entries did outside its transaction stands." : "");
  }
}
