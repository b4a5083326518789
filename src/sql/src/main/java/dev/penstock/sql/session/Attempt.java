package dev.penstock.sql.session;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.Clauses;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Statement;
import dev.penstock.sql.Ending;
import dev.penstock.sql.Naming;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.Secrecy;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.statement.KeyRequest;
import dev.penstock.sql.statement.Outcome;
import dev.penstock.sql.statement.Statements;
import dev.penstock.store.Bookmarks;
import dev.penstock.store.Home;
import dev.penstock.store.Transaction;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.function.BiFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One try at a statement, inside a transaction. If it fails it leaves no trace. */
record Attempt(
    Session session,
    Permissions permissions,
    Home home,
    ParsedStatement parsed,
    Activity activity,
    Secrecy secrecy,
    @Nullable KeyRequest keys) {
  /** Runs it, and then keeps or undoes its work. What keeps it is given the rows that it wrote. */
  Outcome run(
      ParsedStatement.Tree tree, Transaction transaction, LongConsumer keep, Runnable undo) {
    Outcome outcome = null;
    Ending ending = new Ending();
    try {
      activity.forecast().start();
      if (parsed.isQuery()) {
        activity.forecast().beginUndoable();
      }
      outcome = new Statements(admit(tree, transaction, ending)).execute(tree.statement(), keys);
      activity.forecast().endUndoable();
      // A file or a database that has already taken the work cannot be told to forget it.
      if (outcome instanceof Outcome.Rows || transaction.holdsWork()) {
        activity.checkCancelled();
      }
      keep.accept(outcome instanceof Outcome.Done done ? done.rowCount() : 0);
      return outcome;
    } catch (RuntimeException | Error e) {
      if (outcome instanceof Outcome.Rows rows) {
        rows.stream().close();
      }
      PenstockException failure;
      try {
        failure = transaction.rootOf(EngineErrors.explain("the planner", e));
        activity.forecast().undoing(failure);
      } finally {
        undo.run();
      }
      throw ending.after(failure);
    } finally {
      ending.close();
    }
  }

  /** Looks at it with its parameters unbound, and runs nothing. */
  <T> T prepare(Transaction transaction, BiFunction<Planner, Statement, T> work) {
    ParsedStatement.Tree tree = parsed.unbound();
    return work.apply(admit(tree, transaction, new Ending()), tree.statement());
  }

  private Planner admit(ParsedStatement.Tree tree, Transaction transaction, Ending ending) {
    Planner planner = planner(tree.clauses(), transaction, ending);
    Subjects.spellOut(tree, planner);
    StatementRules.check(tree, permissions);
    return planner;
  }

  private Planner planner(Clauses clauses, Transaction transaction, Ending ending) {
    SessionOptions options = session.options();
    return new Planner(
        new StatementContext(
            session,
            transaction,
            permissions,
            new Naming(home, Naming.Temporary.SEEN),
            secrecy,
            options.engine().withNotesFolder(session.workspace().notesFolder()),
            activity,
            LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS),
            clauses,
            new Bookmarks(transaction),
            ending),
        parsed.source());
  }
}
