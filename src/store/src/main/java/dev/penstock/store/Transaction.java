package dev.penstock.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.run.Activity;
import dev.penstock.store.attached.AttachedTable;
import dev.penstock.store.attached.Connector;
import dev.penstock.store.attached.Links;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A unit of work on a workspace: one statement, or all that a connection does before it commits. It
 * lands whole or not at all, and once {@link #commit} returns it survives a crash. It takes a
 * connection to the database only when it first writes.
 */
public final class Transaction {
  private static final Mark START = new Mark(null, 0, 0, 0, 0, null);

  private final Workspace workspace;
  private final TemporaryTables temporaryTables;
  private final boolean spansStatements;
  private final Links links;
  private final List<String> storageMade = new ArrayList<>();
  private final List<String> storageGivenUp = new ArrayList<>();
  private final List<StoredTable> appendedTo = new ArrayList<>();
  private final Set<String> locked = new HashSet<>();
  private final List<Runnable> afterCommit = new ArrayList<>();
  final Map<String, String> placesNoted = new HashMap<>();
  private @Nullable Transaction temporary;
  private @Nullable Connection connection;
  private Optional<BackgroundWrites> background = Optional.empty();
  private boolean changedRows;
  private boolean changedCatalog;
  private @Nullable PenstockException lost;
  private volatile Activity activity = new Activity();

  /** Work on a JDBC connection. */
  public interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  /** A point that the transaction can go back to when a statement fails. */
  public record Mark(
      @Nullable Savepoint savepoint,
      int made,
      int givenUp,
      int appended,
      int steps,
      @Nullable Mark temporary) {}

  /** Begins a transaction. One that spans statements must {@link #mark} the start of each. */
  public Transaction(
      Workspace workspace,
      TemporaryTables temporaryTables,
      Connector connector,
      boolean spansStatements) {
    this.temporaryTables = temporaryTables;
    this.workspace = workspace;
    this.spansStatements = spansStatements;
    this.links = new Links(connector, this);
  }

  /** A transaction that commits apart from this one, for the same statement. */
  public Transaction another() {
    Transaction other = new Transaction(workspace, temporaryTables, links.connector(), false);
    other.workFor(activity);
    other.links.serve(links);
    return other;
  }

  /** The part of this transaction that is on the temporary tables, and ends with it. */
  public Transaction temporary() {
    if (temporary == null) {
      temporary =
          new Transaction(
              temporaryTables.workspace, temporaryTables, links.connector(), spansStatements);
      temporary.workFor(activity);
    }
    return temporary;
  }

  /** The part of it that reads and changes this table. */
  public Transaction of(TableDefinition table) {
    return table.isTemporary() ? temporary() : this;
  }

  /**
   * Whether earlier statements have left work in the table's database that another could wait for.
   */
  public boolean hasChanged(Target table) {
    if (table instanceof AttachedTable attached) {
      return attached.link().wroteEarlier();
    }
    return spansStatements && table instanceof StoredTable stored && of(stored).holds(stored);
  }

  private boolean holds(StoredTable table) {
    return connection != null
        && (storageMade.contains(table.storage()) || locked.contains(Names.key(table.name())));
  }

  /** Runs the step if this commits. Its failure is a warning, since the commit stands. */
  public void afterCommit(Runnable step) {
    afterCommit.add(step);
  }

  public boolean spansStatements() {
    return spansStatements;
  }

  /** The attached databases, as this transaction uses them. */
  public Links links() {
    return links;
  }

  /** The statement that is now running. */
  public Activity activity() {
    return activity;
  }

  Workspace workspace() {
    return workspace;
  }

  /** Names the statement that is now running, whose cancellation ends any wait. */
  public void workFor(Activity statement) {
    activity = statement;
    if (temporary != null) {
      temporary.workFor(statement);
    }
  }

  /** Whether a rollback would undo anything, in temporary tables too. */
  public boolean holdsWork() {
    return isWriting() || (temporary != null && temporary.isWriting());
  }

  /** Whether the transaction has begun to write something that lasts. */
  public boolean isWriting() {
    return connection != null || links.isWriting();
  }

  /** Whether it has work in the workspace, beside its {@link #bookmarkPlaces}. */
  public boolean changesWorkspace() {
    return changedRows || changedCatalog;
  }

  /** Where the bookmarks that it has begun are kept, by their names. */
  public Map<String, String> bookmarkPlaces() {
    return Map.copyOf(placesNoted);
  }

  void noteChange() {
    changedCatalog = true;
  }

  /** Whether it has written anything, also what a database has committed by itself. */
  public boolean hasWritten() {
    return connection != null || links.hasWritten();
  }

  /** Makes the workspace, if this is the first write to it, and tells the user. */
  public void startWriting() {
    if (workspace.create()) {
      activity.warn(
          StoreErrors.WORKSPACE_CREATED,
          "made a new workspace in " + workspace.folder().orElseThrow() + ".");
    }
    write(connection -> connection);
  }

  /** Every table and view, by name. */
  public List<TableDefinition> tables() {
    return workspace.exists() ? read(Catalog::all) : List.of();
  }

  public Optional<TableDefinition> find(String name) {
    return workspace.exists()
        ? read(reader -> Catalog.find(reader, name, false))
        : Optional.empty();
  }

  /** Roughly how many rows a table has. */
  long estimateRows(StoredTable table) {
    return read(unlessDropped(table, reader -> H2Dialect.estimateRows(reader, table)));
  }

  /** H2 fails in many ways on a table that is being dropped, so the catalog is asked why. */
  private <T> Work<T> unlessDropped(StoredTable table, Work<T> work) {
    return on -> {
      try {
        return work.on(on);
      } catch (SQLException e) {
        if (storageMade.contains(table.storage()) || Catalog.hasStorage(on, table.storage())) {
          throw e;
        }
        throw StoreErrors.changed("table " + table.name());
      }
    };
  }

  /** Keeps a table's rows in being until the transaction on this connection ends. */
  void hold(Connection on, StoredTable table) throws SQLException {
    Work<Boolean> hold = unlessDropped(table, holder -> Storage.hold(holder, table));
    LockWaits.retrying(activity::checkCancelled, () -> hold.on(on));
  }

  /** Keeps others from updating, altering or dropping a table until this transaction ends. */
  public void lock(TableDefinition table) {
    locked.add(Names.key(table.name()));
    if (!write(writer -> Catalog.find(writer, table.name(), true)).equals(Optional.of(table))) {
      throw StoreErrors.changed(table.kindName() + " " + table.name());
    }
  }

  /** Makes the empty storage of a table, which nobody sees until the table is added. */
  public void makeStorage(StoredTable table, @Nullable StoredTable predecessor) {
    storageMade.add(table.storage());
    apart(
        other -> {
          OptionalLong nextNumber =
              predecessor == null
                  ? OptionalLong.empty()
                  : H2Dialect.nextIdentity(other, predecessor);
          WriteTurns.join(other);
          return execute(other, H2Dialect.createTable(table, nextNumber));
        });
  }

  public void add(TableDefinition table) {
    noteChange();
    write(
        writer -> {
          Catalog.add(writer, table);
          return table;
        });
    if (table instanceof StoredTable stored) {
      storageGivenUp.remove(stored.storage());
    }
  }

  public void remove(TableDefinition table) {
    noteChange();
    lock(table);
    write(writer -> Catalog.remove(writer, table.name()));
    if (table instanceof StoredTable stored) {
      storageGivenUp.add(stored.storage());
    }
  }

  /** The connection on which to change a table's rows. */
  Connection changing(StoredTable table) {
    changedRows = true;
    appendedTo.add(table);
    return write(
        writer -> {
          hold(writer, table);
          if (background.isEmpty()) {
            background = BackgroundWrites.begin(writer);
          }
          return writer;
        });
  }

  /** The connection that can see this transaction's own rows, if it has changed any. */
  Optional<Connection> withOwnRows() {
    return Optional.ofNullable(changedRows ? connection : null);
  }

  Connection connectApart() throws SQLException {
    return workspace.connect(() -> activity);
  }

  /** The error to show for a statement that has failed so, before it is undone. */
  public PenstockException rootOf(PenstockException failure) {
    return connection != null && failure.code().equals(StoreErrors.DATABASE_FAILED)
        ? OpenDatabase.crashOf(connection)
            .map(StoreErrors::explain)
            .filter(crash -> crash.code().equals(EngineErrors.OUT_OF_MEMORY))
            .orElse(failure)
        : failure;
  }

  public Mark mark() {
    links.beginStatement();
    Savepoint savepoint = connection == null ? null : write(Connection::setSavepoint);
    return new Mark(
        savepoint,
        storageMade.size(),
        storageGivenUp.size(),
        appendedTo.size(),
        afterCommit.size(),
        temporary == null ? null : temporary.mark());
  }

  /** Undoes all that was done since the mark. */
  public void rollbackTo(Mark mark) {
    links.undoStatement();
    if (temporary != null) {
      temporary.rollbackTo(requireNonNullElse(mark.temporary(), START));
    }
    afterCommit.subList(Math.min(mark.steps(), afterCommit.size()), afterCommit.size()).clear();
    if (mark.savepoint() == null) {
      end(storageMade);
      return;
    }
    if (OpenDatabase.hasCrashed(requireNonNull(connection))) {
      lost =
          StoreErrors.DATABASE_FAILED.error(
              "the workspace's database failed, and this transaction was lost.",
              "ROLLBACK, and run it again.");
      return;
    }
    try {
      connection.rollback(mark.savepoint());
    } catch (SQLException e) {
      // The statement's own error is the one to throw now. This one is for whatever comes next.
      lost = StoreErrors.explain(e);
    }
    storageGivenUp
        .subList(Math.min(mark.givenUp(), storageGivenUp.size()), storageGivenUp.size())
        .clear();
    storageGivenUp.addAll(storageMade.subList(mark.made(), storageMade.size()));
    appendedTo.subList(mark.appended(), appendedTo.size()).clear();
  }

  public void commit() {
    List<Runnable> steps = List.copyOf(afterCommit);
    try {
      if (connection != null) {
        checkBeforeCommit();
      }
      links.commitBefore(this::commitWorkspace);
      if (temporary != null) {
        temporary.commit();
      }
    } finally {
      rollback();
    }
    for (Runnable step : steps) {
      try {
        step.run();
      } catch (PenstockException e) {
        activity.warn(e.code(), "the commit has landed, but then " + e.problem());
      }
    }
  }

  private void checkBeforeCommit() {
    // A connection that is already broken should say so, not leave the outcome in doubt.
    write(writer -> execute(writer, "VALUES 1"));
    // Loads take no lock while they run, so one could be writing to a table that is gone.
    appendedTo.stream()
        .filter(
            table ->
                !storageMade.contains(table.storage()) && !storageGivenUp.contains(table.storage()))
        .distinct()
        .sorted(Comparator.comparing(StoredTable::name))
        .forEach(this::lock);
  }

  private void commitWorkspace() {
    if (connection == null) {
      return;
    }
    try {
      connection.commit();
      endBackgroundWrites();
      // H2 would otherwise write the commit up to half a second after reporting it.
      execute(connection, "CHECKPOINT SYNC");
    } catch (SQLException e) {
      // No storage is dropped: either side of the catalog may be the one that counts.
      end(List.of());
      throw StoreErrors.OUTCOME_UNKNOWN.error(
          "the database failed during the commit, which may or may not have landed.",
          "It is whole either way. Look at the table before you run the statement again.",
          e);
    }
    end(storageGivenUp);
  }

  private void endBackgroundWrites() throws SQLException {
    Optional<BackgroundWrites> ending = background;
    background = Optional.empty();
    if (ending.isPresent()) {
      ending.get().end();
    }
  }

  public void rollback() {
    afterCommit.clear();
    links.close();
    end(storageMade);
    if (temporary != null) {
      temporary.rollback();
    }
  }

  private void end(List<String> unusedStorage) {
    try {
      endBackgroundWrites();
    } catch (SQLException e) {
      // The database has crashed, which is seen to next.
    }
    try (Connection ending =
        connection == null || OpenDatabase.hasCrashed(connection) ? null : connection) {
      if (ending != null) {
        ending.rollback();
        ending.setAutoCommit(true);
        Storage.discard(ending, unusedStorage);
      }
    } catch (SQLException e) {
      // H2 rolls back a lost connection by itself, and the next owner drops unused storage.
    } finally {
      connection = null;
      changedRows = false;
      changedCatalog = false;
      placesNoted.clear();
      lost = null;
      storageMade.clear();
      locked.clear();
      storageGivenUp.clear();
      appendedTo.clear();
    }
  }

  <T> T write(Work<T> work) {
    if (lost != null) {
      throw lost;
    }
    try {
      if (connection == null) {
        connection = connectApart();
        connection.setAutoCommit(false);
        LockWaits.takeOver(connection);
        WriteTurns.join(connection);
      }
      Connection writer = connection;
      return LockWaits.retrying(activity::checkCancelled, () -> work.on(writer));
    } catch (SQLException e) {
      throw StoreErrors.explain(e);
    }
  }

  <T> T read(Work<T> work) {
    return connection == null ? apart(work) : write(work);
  }

  private <T> T apart(Work<T> work) {
    try (Connection other = connectApart()) {
      return work.on(other);
    } catch (SQLException e) {
      throw StoreErrors.explain(e);
    }
  }

  static boolean execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.execute(sql);
    }
  }
}
