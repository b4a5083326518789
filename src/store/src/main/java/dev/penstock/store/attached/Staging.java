package dev.penstock.store.attached;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Type;
import dev.penstock.engine.run.Activity;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Transaction;
import dev.penstock.store.Workspace;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table beside the destination of an INSERT, which other processes load at once, each in a
 * transaction of its own. The statement's transaction then takes over the rows of one try at each
 * part.
 */
public final class Staging {
  /**
   * The columns that follow a row's values: its part, the try at that part, and its place there.
   */
  public static final List<String> MARKS = List.of("penstock_part", "penstock_try", "penstock_row");

  private final AttachedTable target;
  private final Link link;
  private final List<AttachedColumn> columns;
  private final String name =
      "penstock_stage_"
          + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);

  /** All that another process needs to load a part. It holds the password. */
  public record Ticket(
      Attachment database,
      String schema,
      String name,
      String shownAs,
      List<AttachedColumn> columns) {
    /**
     * Commits what the work writes to the destination that it is given. Drivers are looked for in
     * this folder.
     */
    public void load(Path adapters, Activity activity, Consumer<AttachedDestination> work) {
      Transaction own = new Transaction(Workspace.inMemory(), new Connector(adapters), false);
      own.workFor(activity);
      try {
        AttachedTable table =
            new AttachedTable(
                own.links().linkTo(database), schema, name, shownAs, columns, List.of(), true);
        work.accept(
            AttachedDestination.inserting(
                table, columns.stream().map(AttachedColumn::name).toList(), null));
        own.commit();
      } finally {
        own.rollback();
      }
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** Why a destination cannot be loaded this way, if it cannot. */
  public static Optional<String> obstacle(AttachedDestination destination) {
    AttachedTable table = destination.table();
    if (destination.keys() != null) {
      return Optional.of("its generated keys are asked for");
    }
    if (destination.isChange()) {
      return Optional.of("only an INSERT is staged");
    }
    if (table.link().dialect().staging().isEmpty()) {
      return Optional.of("only PostgreSQL, MySQL and MariaDB are staged");
    }
    boolean suits = table.plain() && !destination.actions().get(0).columns().isEmpty();
    return suits && (!table.nativeName().equals(table.table()) || AttachedBookmarks.canServe(table))
        ? Optional.empty()
        : Optional.of("only an ordinary table with transactions is staged");
  }

  /**
   * Makes the table, which goes when the transaction ends.
   *
   * @param byParts whether single parts are likely to be asked for
   */
  public Staging(AttachedDestination destination, boolean byParts) {
    this.target = destination.table();
    this.link = target.link();
    this.columns =
        destination.actions().get(0).columns().stream().map(target::attachedColumn).toList();
    link.loadsInto(target.schema());
    Dialect.StagingSql sql = link.dialect().staging().orElseThrow();
    Map<String, String> types = link.look(line -> nativeTypes(line, sql));
    String declared =
        Stream.concat(
                columns.stream().map(column -> column.sql() + " " + types.get(column.name())),
                MARKS.stream().map(mark -> mark + " BIGINT"))
            .collect(joining(", "));
    try (Line apart = link.connectApart()) {
      apart.call(line -> line.execute(String.format(Locale.ROOT, sql.create(), table(), declared)));
      link.atEnd("DROP TABLE " + table());
      if (byParts) {
        apart.call(
            line ->
                line.execute(
                    "CREATE INDEX " + name + "_part ON " + table() + " (" + MARKS.get(0) + ")"));
      }
    }
  }

  private String table() {
    return link.dialect().qualified(target.schema(), name);
  }

  private Map<String, String> nativeTypes(Line line, Dialect.StagingSql sql) throws SQLException {
    Map<String, String> types = new HashMap<>();
    try (PreparedStatement query = line.prepare(sql.typesQuery())) {
      query.setString(1, target.schema());
      query.setString(2, target.nativeName());
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          types.put(rows.getString(1), rows.getString(2));
        }
      }
    }
    return types;
  }

  public Ticket ticket() {
    Stream<AttachedColumn> marks =
        MARKS.stream()
            .map(
                mark ->
                    new AttachedColumn(
                        new ColumnDefinition(mark, Type.BIGINT, null, null),
                        mark,
                        AttachedColumn.Form.PLAIN));
    return new Ticket(
        link.resolved(),
        target.schema(),
        name,
        target.table(),
        Stream.concat(columns.stream(), marks).toList());
  }

  /**
   * Moves the rows of some parts into the destination, and counts them. Empty, with none moved, if
   * it refuses one.
   *
   * @param tries for each part from {@code first} on, the try that counts
   */
  public OptionalLong publish(int first, List<Integer> tries) {
    String names = columns.stream().map(AttachedColumn::sql).collect(joining(", "));
    String later =
        IntStream.range(0, tries.size())
            .filter(at -> tries.get(at) != 0)
            .mapToObj(at -> " WHEN " + (first + at) + " THEN " + tries.get(at))
            .collect(joining());
    String part = MARKS.get(0);
    // Only numbers that the database gives out would show the order.
    boolean numbers =
        target.attachedColumns().stream()
            .anyMatch(column -> column.definition().identity() && !columns.contains(column));
    String insert =
        String.format(
            Locale.ROOT,
            "INSERT INTO %s (%s) %sSELECT %s FROM %s WHERE %s BETWEEN %d AND %d AND %s = %s%s",
            target.sql(link.dialect()),
            names,
            link.dialect().staging().orElseThrow().beforeSelect(),
            names,
            table(),
            part,
            first,
            first + tries.size() - 1,
            MARKS.get(1),
            later.isEmpty() ? "0" : "CASE " + part + later + " ELSE 0 END",
            numbers ? " ORDER BY " + part + ", " + MARKS.get(2) : "");
    return link.write(line -> attempt(line, insert));
  }

  private static OptionalLong attempt(Line line, String insert) throws SQLException {
    Savepoint before = line.connection.setSavepoint();
    OptionalLong rows = OptionalLong.empty();
    try {
      rows = OptionalLong.of(line.execute(insert));
    } catch (SQLException e) {
      if (!line.dialect.isRowFault(Wording.root(e))) {
        throw e;
      }
      line.connection.rollback(before);
    }
    line.dialect.release(line.connection, before);
    return rows;
  }
}
