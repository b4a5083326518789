package dev.penstock.jdbc.backend;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.Parameter;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.KeyRequest;
import dev.penstock.store.Home;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The session behind a connection, in this process or in a server. Calls may come from several
 * threads. A call that is given an activity ends soon after that is stopped.
 */
public interface Backend {
  /** What the caller's choice of method says that the SQL is. */
  enum Expect {
    ROWS,
    COUNT,
    EITHER
  }

  /** What a connection can do to its transaction and its settings. */
  enum Switch {
    AUTO_COMMIT_ON,
    AUTO_COMMIT_OFF,
    READ_ONLY_ON,
    READ_ONLY_OFF,
    COMMIT,
    ROLLBACK
  }

  /** One statement with a value for each parameter, or several statements with none. */
  record Command(SqlText sql, List<Parameter> values, @Nullable KeyRequest keys) {
    public Command(SqlText sql, List<Parameter> values) {
      this(sql, values, null);
    }
  }

  /**
   * What the caller wants of a command. A number that is 0 sets no limit.
   *
   * @param fetchSize the most rows that cross the network at once
   */
  record Wishes(Expect expect, long maxRows, int fetchSize) {}

  /**
   * The outcome of a command's last statement: a count, or -1 for one that gives rows.
   *
   * @param rows its result, or beside a count any keys that were asked for; the caller must close
   *     them
   */
  record Answer(@Nullable Pages rows, long count) {}

  /**
   * The counts of the entries of a batch that stand, and what stopped the next one.
   *
   * @param keys those of the entries that stand, which the caller must close
   */
  record Counts(List<Long> kept, @Nullable PenstockException failure, @Nullable Pages keys) {}

  /** The types that a statement's parameters should have, and the columns if it is a query. */
  record Description(List<Column> columns, Set<Integer> identities, List<Type> parameters) {}

  /** What stays the same for as long as the connection lasts. */
  record Facts(String user, boolean takesChanges, boolean usesLocalFiles) {}

  Facts facts();

  /** Checks that the text is one statement, and counts its parameters. */
  int prepare(SqlText sql);

  /** Empty if there is nothing to say, or that depends on the values of its parameters. */
  Optional<Description> describe(SqlText sql);

  Answer run(Command command, Wishes wishes, Activity activity);

  /** One transaction, unless one is open. Each entry has this many seconds, or with 0 no limit. */
  Counts runBatch(List<Command> entries, int seconds, Activity activity);

  Pages list(Question question, Activity activity);

  void apply(Switch change);

  /** See {@link Session#moveTo}. */
  Home moveTo(@Nullable String catalog, @Nullable String schema, Activity activity);

  /** Whether it answers within this many seconds, or with 0 at all. */
  default boolean answers(int seconds) {
    return true;
  }

  /** Why the way to it has broken for good, if it has. */
  default Optional<PenstockException> loss() {
    return Optional.empty();
  }

  /** How long a call may wait for the network before the connection is given up; 0 is for ever. */
  default void setNetworkTimeout(int milliseconds) {}

  /** Makes every call that waits for the network fail now. */
  default void hangUp() {}

  /** Rolls back what is not committed. The caller has closed its results first. */
  void close();
}
