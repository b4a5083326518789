package dev.penstock.store.attached;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.run.Activity;
import dev.penstock.store.StoreErrors;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * One transaction's use of an attached database. Its connection is opened by the first look at the
 * database's catalog, and joins the transaction at the first write.
 */
public final class Link {
  private final Links links;
  private final Attachment database;
  private final List<String> cleanUp = new ArrayList<>();
  private final List<String> atEnd = new ArrayList<>();
  private final Map<String, List<AttachedColumn>> described = new HashMap<>();
  private @Nullable Activity describedFor;
  private @Nullable Line line;
  private volatile Optional<String> loadedSchema = Optional.empty();
  private boolean writing;
  private boolean wroteEarlier;
  private @Nullable Savepoint statementStart;
  private @Nullable PenstockException lost;

  Link(Links links, Attachment database) {
    this.links = links;
    this.database = database;
  }

  public String name() {
    return database.name();
  }

  Attachment database() {
    return database;
  }

  Activity activity() {
    return links.activity();
  }

  /** The schema of this name in any case, or the default one for no name. */
  public Optional<String> schema(Optional<String> name) {
    return look(
        on ->
            name.isEmpty()
                ? Optional.of(new Shapes(on).defaultSchema())
                : match(name.get(), new Shapes(on).schemas()));
  }

  public List<String> schemas() {
    return look(on -> new Shapes(on).schemas());
  }

  /** The kind of each table of a schema, by its name. */
  public SortedMap<String, String> tables(String schema) {
    return look(on -> new Shapes(on).tables(schema));
  }

  /** The table of this name in any case. */
  public Optional<AttachedTable> table(String schema, String name) {
    SortedMap<String, String> kinds = tables(schema);
    return match(name, kinds.keySet())
        .map(
            found ->
                look(
                    on ->
                        new Shapes(on)
                            .table(this, schema, found, requireNonNull(kinds.get(found)))));
  }

  /** Of names that differ only in case, the one that was typed wins. */
  private Optional<String> match(String typed, Collection<String> names) {
    List<String> alike = names.stream().filter(typed::equalsIgnoreCase).toList();
    if (alike.size() > 1 && !alike.contains(typed)) {
      throw ErrorCode.BAD_ARGUMENT.error(
          name() + " has both " + String.join(" and ", alike) + ".",
          "Write the one that you mean in its own case.");
    }
    return alike.contains(typed) ? Optional.of(typed) : alike.stream().findFirst();
  }

  /** The columns of native SQL. The database is asked once in a statement. */
  synchronized List<AttachedColumn> describe(String sql) {
    if (describedFor != activity()) {
      described.clear();
      describedFor = activity();
    }
    return described.computeIfAbsent(sql, text -> look(on -> on.dialect.describe(on, text)));
  }

  Dialect dialect() {
    return line().dialect;
  }

  /** A connection outside the transaction, which the caller closes. */
  Line connectApart() {
    Line opened = links.connector().open(database, activity());
    try {
      links.names().guard(this, opened);
      return opened;
    } catch (PenstockException e) {
      opened.close();
      throw e;
    }
  }

  private synchronized Line line() {
    if (lost != null) {
      throw lost;
    }
    if (line == null) {
      line = connectApart();
    }
    line.workFor(activity());
    links.names().guard(this, line);
    return line;
  }

  /** Reads on the transaction's connection. In PostgreSQL any error would spoil all its work. */
  synchronized <T> T look(Line.Work<T> work) {
    return line()
        .call(
            on -> {
              if (!writing || !on.dialect.hasSavepoints) {
                return work.on(on);
              }
              Savepoint before = on.connection.setSavepoint();
              try {
                return work.on(on);
              } finally {
                on.connection.rollback(before);
                on.dialect.release(on.connection, before);
              }
            });
  }

  /** Works inside the transaction. Several destinations take turns here. */
  synchronized <T> T write(Line.Work<T> work) {
    links.connector().requireWritable();
    return line()
        .call(
            on -> {
              if (!writing) {
                links.names().add(this, on);
                on.dialect.startWriting(on);
                writing = true;
                links.joined(this);
              } else if (wroteEarlier && statementStart == null && on.dialect.hasSavepoints) {
                statementStart = on.connection.setSavepoint();
              }
              return work.on(on);
            });
  }

  /** Joins the transaction, before the sources of a load choose how to read. */
  public void startWriting() {
    write(on -> on);
  }

  /** Whether a query must use the transaction's own connection, to see its work or not block it. */
  synchronized boolean mustReadInside() {
    return writing && (wroteEarlier || !dialect().readsSnapshots());
  }

  /** Runs CREATE, DROP or the like, and commits if the database would. */
  synchronized void define(List<String> statements) {
    boolean commits = !dialect().rollsBackDefinitions();
    if (commits && wroteEarlier) {
      throw AttachedErrors.WOULD_COMMIT.error(
          dialect().product
              + " would commit the open transaction in order to make or drop a table.",
          "Do that before BEGIN, or COMMIT first.");
    }
    write(
        on -> {
          for (String statement : statements) {
            on.execute(statement);
          }
          return on;
        });
    if (commits) {
      commit();
      cleanUp.clear();
    }
  }

  /** Has a statement run if the work until the next {@link #define} is undone. */
  synchronized void ifUndone(String statement) {
    if (!dialect().rollsBackDefinitions()) {
      cleanUp.add(statement);
    }
  }

  /** Has a statement run once the transaction has let go of its locks, however it ends. */
  synchronized void atEnd(String statement) {
    atEnd.add(statement);
  }

  /** How to reach the database from a process that has none of this one's secrets. */
  Attachment resolved() {
    return links.connector().resolved(database);
  }

  /** Tells a user who could expect otherwise that a definition is final. */
  void warnIfFinal() {
    if (links.spansStatements() && !dialect().rollsBackDefinitions()) {
      activity()
          .warn(
              AttachedErrors.NO_ROLLBACK,
              dialect().product + " has committed this by itself, and ROLLBACK will not undo it.");
    }
  }

  /** Alone, it runs outside any transaction, as VACUUM and BACKUP must. */
  synchronized long executeNative(String sql) {
    return links.spansStatements()
        ? write(on -> on.execute(sql))
        : line().call(on -> on.execute(sql));
  }

  void loadsInto(String schema) {
    loadedSchema = Optional.of(schema);
  }

  /** The schema of the table that was last loaded, or else the default one. */
  public String schemaWrittenTo() {
    return loadedSchema.or(() -> schema(Optional.empty())).orElse("");
  }

  public synchronized boolean isWriting() {
    return writing;
  }

  public synchronized boolean wroteEarlier() {
    return wroteEarlier;
  }

  synchronized void beginStatement() {
    described.clear();
    wroteEarlier = writing;
    Savepoint done = statementStart;
    statementStart = null;
    if (done != null && line != null && lost == null) {
      try {
        line.dialect.release(line.connection, done);
      } catch (SQLException e) {
        // Native SQL has committed. Or the connection is broken, which its next use will find.
      }
    }
  }

  /** Undoes the statement's work, and keeps that of earlier ones. */
  synchronized void undoStatement() {
    if (!wroteEarlier || line == null) {
      close();
      return;
    }
    try {
      if (!line.dialect.hasSavepoints) {
        throw new SQLException("it cannot undo one statement alone");
      }
      if (statementStart != null) {
        line.rollBackTo(statementStart);
      }
      if (line.dialect.lostTransaction(line)) {
        throw new SQLException("the database undid all of it at that error");
      }
    } catch (SQLException e) {
      lost =
          AttachedErrors.CONNECTION_LOST.error(
              "the transaction in " + name() + " was lost: " + line.wording.reason(e),
              "ROLLBACK, and run it again.");
    }
  }

  /** A connection that is already broken should say so, not leave a commit in doubt. */
  synchronized void checkAlive() {
    line()
        .call(
            on -> {
              if (!on.connection.isValid(0)) {
                throw new SQLException("it is no longer open", "08006");
              }
              return on;
            });
  }

  synchronized void commit() {
    Line on = requireNonNull(line);
    try {
      on.connection.commit();
      links.names().remove(this);
      writing = false;
      wroteEarlier = false;
    } catch (SQLException e) {
      throw Wording.isConnectionLost(e)
          ? StoreErrors.OUTCOME_UNKNOWN.error(
              name() + " went away during the commit, which may or may not have landed.",
              "It is whole either way. Look at the table before you run the statement again.")
          : on.wording.explain(e);
    }
    try {
      on.connection.setAutoCommit(true);
    } catch (SQLException e) {
      close();
    }
  }

  /** Undoes what is not committed. A later use connects anew. */
  synchronized void close() {
    if (line != null) {
      line.close();
    }
    links.names().remove(this);
    line = null;
    writing = false;
    wroteEarlier = false;
    statementStart = null;
    cleanUp.addAll(atEnd);
    atEnd.clear();
    for (String statement : cleanUp) {
      try (Line other = links.connector().open(database, new Activity())) {
        other.call(on -> on.execute(statement));
      } catch (PenstockException e) {
        activity().warn(e.code(), "run " + statement + " by hand, since " + e.problem());
      }
    }
    cleanUp.clear();
  }
}
