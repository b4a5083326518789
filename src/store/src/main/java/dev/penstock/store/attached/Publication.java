package dev.penstock.store.attached;

import static dev.penstock.store.attached.Staging.PART;
import static dev.penstock.store.attached.Staging.ROW;
import static dev.penstock.store.attached.Staging.TRY;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Applies the rows of a full {@link Staging} table to its destination, in the statement's
 * transaction.
 */
public final class Publication {
  /**
   * For a database that will not take the rows this way, whatever they are. Nothing has changed.
   */
  public static final ErrorCode UNFIT = new ErrorCode("STAGING_UNFIT", "0A000");

  // Sequences, triggers and references to the same table all show the order of new rows.
  private static final String IN_ORDER = " ORDER BY " + PART + ", " + ROW;
  private static final String ROW_READ = Staging.columnOf(AttachedDestination.ROW_READ);

  private final Staging staging;
  private final AttachedDestination destination;
  private final AttachedTable target;
  private final List<Part> parts;

  /** The try at a part that counts, and the rows that it has staged. */
  public record Part(int attempt, long rows) {}

  public Publication(Staging staging, List<Part> parts) {
    this.staging = staging;
    this.destination = staging.destination;
    this.target = destination.table();
    this.parts = parts;
  }

  /**
   * The parts that have a change to a row which is changed more than once. Only the driver can tell
   * which is first.
   */
  public Set<Integer> partsWithRepeats() {
    String all = rowsOf(0, parts.size());
    String repeats =
        "SELECT DISTINCT %1$s FROM %2$s AND %3$s IN (SELECT %3$s FROM %2$s AND %3$s IS NOT NULL GROUP BY %3$s HAVING count(*) > 1)"
            .formatted(PART, all, ROW_READ);
    try (Line apart = target.link().connectApart()) {
      Staging.execute(apart, staging.sql.beforeJoins(staging.table()));
      return apart.call(
          line -> {
            Set<Integer> found = new HashSet<>();
            try (Statement query = line.plain();
                ResultSet rows = query.executeQuery(repeats)) {
              while (rows.next()) {
                found.add(rows.getInt(1));
              }
            }
            return found;
          });
    }
  }

  /**
   * Applies the parts from one up to another, and counts the rows that the destination took. Empty,
   * with nothing changed, if it refuses one.
   */
  public OptionalLong publish(int from, int to) {
    return target.link().write(line -> attempt(line, from, to));
  }

  private OptionalLong attempt(Line line, int from, int to) throws SQLException {
    Savepoint before = line.connection.setSavepoint();
    OptionalLong taken = OptionalLong.empty();
    SQLException failure = null;
    try {
      taken = apply(line, from, to);
    } catch (SQLException e) {
      failure = Wording.root(e);
      line.checkCancelled();
      if (Wording.isConnectionLost(failure) || line.dialect.lostTransaction(line)) {
        throw e;
      }
    }
    if (taken.isEmpty()) {
      undo(line, before, failure);
    }
    line.dialect.release(line.connection, before);
    if (failure != null && !line.dialect.isRowFault(failure)) {
      throw UNFIT.error(line.wording.reason(failure), "");
    }
    return taken;
  }

  /** Some errors end the whole transaction, and then they are what the user needs to see. */
  private static void undo(Line line, Savepoint before, @Nullable SQLException failure)
      throws SQLException {
    try {
      line.connection.rollback(before);
    } catch (SQLException e) {
      throw requireNonNullElse(failure, e);
    }
  }

  private OptionalLong apply(Line line, int from, int to) throws SQLException {
    String rows = rowsOf(from, to);
    long staged = parts.subList(from, to).stream().mapToLong(Part::rows).sum();
    long changed = 0;
    for (AttachedDestination.Verb verb : AttachedDestination.Verb.values()) {
      for (int action = 0; action < destination.actions().size(); action++) {
        changed += destination.actions().get(action).verb() == verb ? run(line, action, rows) : 0;
      }
    }
    boolean counts = line.dialect.countsRows(line, target);
    if (counts && changed == staged) {
      return OptionalLong.of(changed);
    }
    if (count(line, "*", rows) != staged) {
      throw new SQLException(
          "its transaction does not see the staged rows, as it would under READ COMMITTED");
    }
    long expected = destination.onlyDeletes() ? count(line, "DISTINCT " + ROW_READ, rows) : staged;
    if (!counts) {
      return OptionalLong.of(expected);
    }
    // A trigger may hold new rows back. A change that has missed its row is for the driver to find.
    return changed == expected || !destination.isChange()
        ? OptionalLong.of(changed)
        : OptionalLong.empty();
  }

  private static long count(Line line, String what, String rows) throws SQLException {
    return Long.parseLong(line.valueOf("SELECT count(" + what + ") FROM " + rows));
  }

  /** The staging table, with a WHERE for the tries that count of these parts. */
  private String rowsOf(int from, int to) {
    String later =
        IntStream.range(from, to)
            .filter(part -> parts.get(part).attempt() != 0)
            .mapToObj(part -> " WHEN " + part + " THEN " + parts.get(part).attempt())
            .collect(joining());
    return String.format(
        Locale.ROOT,
        "%s WHERE %s BETWEEN %d AND %d AND %s = %s",
        staging.table(),
        PART,
        from,
        to - 1,
        TRY,
        later.isEmpty() ? "0" : "CASE " + PART + later + " ELSE 0 END");
  }

  private long run(Line line, int number, String all) throws SQLException {
    AttachedDestination.Action action = destination.actions().get(number);
    String rows =
        destination.isChange()
            ? all + " AND " + Staging.columnOf(AttachedDestination.ACTION) + " = " + number
            : all;
    String table = target.sql(line.dialect);
    Map<String, String> values =
        stagedAs(destination.named(action.columns()), destination.firstInputOf(number));
    if (action.verb() == AttachedDestination.Verb.INSERT) {
      String insert =
          staging.sql.insert(
              table, String.join(", ", values.keySet()), select("", values, rows) + IN_ORDER);
      return destination.allowingIdentity(line, action, on -> on.execute(insert));
    }
    Map<String, String> key = stagedAs(target.key(), destination.firstKeyInput());
    if (action.verb() == AttachedDestination.Verb.DELETE) {
      return line.execute(
          staging.sql.delete(table, select("DISTINCT ", key, rows), qualified(key)));
    }
    Map<String, String> assignments = qualified(values);
    destination
        .named(action.defaulted())
        .forEach(column -> assignments.put(column.sql(), "DEFAULT"));
    return line.execute(
        staging.sql.update(table, "SELECT * FROM " + rows, qualified(key), assignments));
  }

  /** For each of the destination's columns, the one of the staging table that has its value. */
  private static Map<String, String> stagedAs(List<AttachedColumn> columns, int firstInput) {
    Map<String, String> staged = new LinkedHashMap<>();
    columns.forEach(
        column -> staged.put(column.sql(), Staging.columnOf(firstInput + staged.size())));
    return staged;
  }

  private static Map<String, String> qualified(Map<String, String> staged) {
    Map<String, String> qualified = new LinkedHashMap<>(staged);
    qualified.replaceAll((column, value) -> StagingSql.ROWS + "." + value);
    return qualified;
  }

  private static String select(String quantifier, Map<String, String> staged, String rows) {
    return "SELECT " + quantifier + String.join(", ", staged.values()) + " FROM " + rows;
  }
}
