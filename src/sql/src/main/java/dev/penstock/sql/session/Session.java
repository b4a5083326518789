package dev.penstock.sql.session;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Statement;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.Query;
import dev.penstock.sql.statement.Outcome;
import dev.penstock.sql.statement.Statements;
import dev.penstock.store.StoreErrors;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.Transaction;
import dev.penstock.store.Workspace;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements on a workspace. Each is a transaction of its own unless one has been begun, and
 * inside one a statement that fails leaves no trace. Only {@link PenstockException} is thrown.
 */
public final class Session implements AutoCloseable {
  private final Workspace workspace;
  private final SessionOptions options;
  private final ComponentRegistry components =
      ComponentRegistry.load(Session.class.getClassLoader());
  private volatile Permissions permissions = Permissions.ALL;
  private boolean autoCommit = true;
  private @Nullable Transaction open;

  /** The session closes the workspace when it is closed itself. */
  public Session(Workspace workspace, SessionOptions options) {
    this.workspace = workspace;
    this.options = options;
  }

  /** Where a program can register components of its own. */
  public ComponentRegistry components() {
    return components;
  }

  public SessionOptions options() {
    return options;
  }

  public void setPermissions(Permissions permissions) {
    this.permissions = permissions;
  }

  /** Runs a statement with a value for each of its parameters. */
  public Outcome execute(ParsedStatement statement, List<Parameter> parameters, Activity activity) {
    if (parameters.size() != statement.parameterCount()) {
      throw SqlErrors.UNBOUND_PARAMETER
          .error(
              "the statement has a ? with no value.",
              "Write the value in, or use a PreparedStatement.")
          .at(statement.place());
    }
    try {
      return attempt(statement, parameters, activity);
    } catch (PenstockException e) {
      // A query that loses a race with CREATE OR REPLACE simply reads the new table.
      if (e.code().equals(StoreErrors.TABLE_CHANGED) && statement.returnsRows()) {
        return attempt(statement, parameters, activity);
      }
      throw e;
    }
  }

  private Outcome attempt(ParsedStatement parsed, List<Parameter> parameters, Activity activity) {
    activity.checkCancelled();
    Statement statement = parsed.syntax(parameters);
    synchronized (this) {
      if (statement instanceof Statement.TransactionControl control) {
        return control(control);
      }
      if (open != null) {
        Transaction shared = open;
        Transaction.Mark mark = shared.mark();
        return run(parsed, statement, shared, activity, () -> {}, () -> shared.rollbackTo(mark));
      }
    }
    Transaction own = new Transaction(workspace);
    return run(parsed, statement, own, activity, own::commit, own::rollback);
  }

  private Outcome run(
      ParsedStatement parsed,
      Statement statement,
      Transaction transaction,
      Activity activity,
      Runnable keep,
      Runnable undo) {
    Outcome outcome = null;
    try {
      outcome = new Statements(planner(parsed, transaction, activity)).execute(statement);
      activity.checkCancelled();
      keep.run();
      return outcome;
    } catch (RuntimeException | Error e) {
      if (outcome instanceof Outcome.Rows rows) {
        rows.stream().close();
      }
      undo.run();
      throw EngineErrors.explain("the planner", e);
    }
  }

  private Planner planner(ParsedStatement statement, Transaction transaction, Activity activity) {
    LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS);
    return new Planner(
        new StatementContext(
            workspace,
            transaction,
            components,
            permissions,
            options.engine(),
            options.pushdown(),
            activity,
            now),
        statement.source());
  }

  /** A query's columns and parameters, without running it. Empty if they depend on its values. */
  public synchronized Optional<Query> describe(ParsedStatement parsed) {
    if (!(parsed.syntax() instanceof Statement.Query query)) {
      return Optional.empty();
    }
    try {
      return Optional.of(planner(parsed, current(), new Activity()).plan(query.query()));
    } catch (RuntimeException | Error e) {
      if (parsed.parameterCount() > 0) {
        return Optional.empty();
      }
      throw EngineErrors.explain("the planner", e);
    }
  }

  /** The catalog. No source is looked at. */
  public synchronized List<TableDefinition> tables() {
    return current().tables();
  }

  private Transaction current() {
    return open == null ? new Transaction(workspace) : open;
  }

  private Outcome control(Statement.TransactionControl control) {
    if (control == Statement.TransactionControl.BEGIN) {
      if (open != null && (autoCommit || open.isWriting())) {
        throw SqlErrors.TRANSACTION_STATE.error(
            "a transaction is already open.", "COMMIT or ROLLBACK it first.");
      }
      open = new Transaction(workspace);
      return new Outcome.Done(0, "Began a transaction.");
    }
    end(control == Statement.TransactionControl.COMMIT);
    return new Outcome.Done(
        0, control == Statement.TransactionControl.COMMIT ? "Committed." : "Rolled back.");
  }

  /** Commits or rolls back the open transaction. */
  public synchronized void end(boolean commit) {
    Transaction ending = open;
    if (ending == null) {
      throw SqlErrors.TRANSACTION_STATE.error(
          "no transaction is open: each statement has committed by itself.",
          "Start one with BEGIN, or with setAutoCommit(false).");
    }
    open = autoCommit ? null : new Transaction(workspace);
    if (commit) {
      ending.commit();
    } else {
      ending.rollback();
    }
  }

  /** Runs several statements as one transaction, unless one is open already. */
  public synchronized void atomically(Runnable statements) {
    if (open != null) {
      statements.run();
      return;
    }
    Transaction whole = new Transaction(workspace);
    open = whole;
    try {
      statements.run();
      whole.commit();
    } finally {
      open = null;
      whole.rollback();
    }
  }

  /** Whether a transaction is open, so that statements do not commit by themselves. */
  public synchronized boolean inTransaction() {
    return open != null;
  }

  /** Whether there is work that a close would roll back. */
  public synchronized boolean hasUncommittedWork() {
    return open != null && open.isWriting();
  }

  public synchronized boolean isAutoCommit() {
    return autoCommit;
  }

  /** As in JDBC, turning auto-commit on commits the open transaction. */
  public synchronized void setAutoCommit(boolean on) {
    if (on != autoCommit) {
      autoCommit = on;
      if (on) {
        end(true);
      } else if (open == null) {
        open = new Transaction(workspace);
      }
    }
  }

  /** Rolls back what is not committed. The caller has closed its results first. */
  @Override
  public synchronized void close() {
    rollbackIfOpen();
    workspace.close();
  }

  /** Undoes the open transaction, if there is one. */
  public synchronized void rollbackIfOpen() {
    if (open != null) {
      end(false);
    }
  }
}
