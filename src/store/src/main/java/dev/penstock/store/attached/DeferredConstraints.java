package dev.penstock.store.attached;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.flow.Node;
import dev.penstock.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * PostgreSQL's deferred constraints, in a load that sets bad rows aside and is a transaction of its
 * own. Left to the commit, one row that broke them would fail the whole load.
 */
public final class DeferredConstraints {
  /**
   * Each deferred name, and whether a row that breaks it stays wrong whatever rows follow. That is
   * so for a key of a table that only gains rows, and for a reference to a table that is not
   * written. A trigger, a rule, a view or a partition could write anywhere.
   */
  private static final String DEFERRED =
      """
      WITH written (id, changed) AS (VALUES %s)
      SELECT CAST(connamespace AS regnamespace) || '.' || quote_ident(conname),
        bool_and(CASE contype
          WHEN 'f' THEN confrelid NOT IN (SELECT id FROM written)
          ELSE contype IN ('p', 'u', 'x') AND conrelid NOT IN (SELECT id FROM written WHERE changed) END)
        AND NOT EXISTS (SELECT FROM written JOIN pg_class ON oid = id
          WHERE relkind <> 'r' OR relispartition OR relhasrules
            OR id IN (SELECT tgrelid FROM pg_trigger WHERE NOT tgisinternal))
      FROM pg_constraint
      WHERE condeferred AND (conrelid IN (SELECT id FROM written) OR confrelid IN (SELECT id FROM written))
      GROUP BY connamespace, conname
      """;

  private final Map<Link, List<AttachedDestination>> destinations;
  private final Set<Link> stillDeferring = new LinkedHashSet<>();

  public DeferredConstraints(Flow flow, Transaction transaction) {
    destinations =
        flow.destinations().stream()
            // In a longer transaction, a later statement could put any of them right.
            .filter(node -> !transaction.spansStatements())
            .map(Node::component)
            .filter(AttachedDestination.class::isInstance)
            .map(AttachedDestination.class::cast)
            .collect(groupingBy(destination -> destination.table().link()));
  }

  /** Has those checked as the rows arrive that no later row could put right. */
  public void hasten() {
    destinations.forEach(
        (link, tables) -> {
          if (link.dialect() instanceof PostgresDialect) {
            link.write(line -> hasten(link, line, tables));
          }
        });
  }

  private long hasten(Link link, Line line, List<AttachedDestination> tables) throws SQLException {
    String written =
        tables.stream()
            .map(
                each ->
                    "(CAST(to_regclass(%s) AS oid), %s)"
                        .formatted(
                            line.dialect.literal(each.table().sql(line.dialect)), each.isChange()))
            .collect(joining(", "));
    List<String> names = new ArrayList<>();
    try (Statement query = line.plain();
        ResultSet rows = query.executeQuery(DEFERRED.formatted(written))) {
      while (rows.next()) {
        if (rows.getBoolean(2)) {
          names.add(rows.getString(1));
        } else {
          stillDeferring.add(link);
        }
      }
    }
    return names.isEmpty()
        ? 0
        : line.execute("SET CONSTRAINTS " + String.join(", ", names) + " IMMEDIATE");
  }

  /** Checks the others once all rows are in, so that a failure can say why no row was set aside. */
  public void checkTheRest() {
    stillDeferring.forEach(link -> link.write(line -> check(link, line)));
  }

  private static long check(Link link, Line line) throws SQLException {
    try {
      return line.execute("SET CONSTRAINTS ALL IMMEDIATE");
    } catch (SQLException e) {
      if (!line.dialect.isRowFault(e)) {
        throw e;
      }
      throw AttachedErrors.of("DEFERRED_CONSTRAINT", e)
          .error(
              "a deferred constraint of "
                  + link.name()
                  + " failed once all rows were in, too late to set one aside: "
                  + line.wording.reason(e),
              "Nothing was loaded. Leave such rows out with WHERE, or make the constraint INITIALLY IMMEDIATE.");
    }
  }
}
