package dev.penstock.store.attached;

import dev.penstock.api.Type;
import dev.penstock.engine.run.Activity;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.TemporaryTables;
import dev.penstock.store.Transaction;
import dev.penstock.store.Workspace;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * A table beside a destination, which other processes load at once, each in a transaction of its
 * own. It has a column for each of the destination's inputs. A {@link Publication} then takes over
 * the rows of one try at each part.
 */
public final class Staging {
  static final String PART = "penstock_part";
  static final String TRY = "penstock_try";
  static final String ROW = "penstock_row";

  /**
   * The columns that follow a row's values: its part, the try at that part, and its place there.
   */
  public static final List<String> MARKS = List.of(PART, TRY, ROW);

  final AttachedDestination destination;
  final StagingSql sql;
  private final AttachedTable target;
  private final Link link;
  private final List<AttachedColumn> columns = new ArrayList<>();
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
      Transaction own =
          new Transaction(
              Workspace.inMemory(), new TemporaryTables(), new Connector(adapters), false);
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
    if (table.link().look(line -> line.dialect.staging(line)).isEmpty()) {
      return Optional.of("only a database server with savepoints is staged");
    }
    if (destination.actions().stream()
        .anyMatch(
            action ->
                action.verb() == AttachedDestination.Verb.INSERT && action.columns().isEmpty())) {
      return Optional.of("its new rows have only defaults");
    }
    return table.plain()
            && (!table.nativeName().equals(table.table()) || AttachedBookmarks.canServe(table))
        ? Optional.empty()
        : Optional.of("only an ordinary table with transactions is staged");
  }

  /**
   * Makes the table, which goes when the transaction ends.
   *
   * @param byParts whether single parts are likely to be asked for
   */
  public Staging(AttachedDestination destination, boolean byParts) {
    this.destination = destination;
    this.target = destination.table();
    this.link = target.link();
    this.sql = link.look(line -> line.dialect.staging(line)).orElseThrow();
    link.loadsInto(target.schema());
    String declared = String.join(", ", link.look(this::declareColumns));
    try (Line apart = link.connectApart()) {
      execute(apart, sql.beforeCreate(table()));
      execute(apart, List.of(sql.create(table(), declared)));
      link.atEnd("DROP TABLE " + table());
      execute(apart, sql.afterCreate(table()));
      if (byParts) {
        execute(apart, List.of("CREATE INDEX " + name + "_part ON " + table() + " (" + PART + ")"));
      }
    }
  }

  static void execute(Line on, List<String> statements) {
    statements.forEach(statement -> on.call(line -> line.execute(statement)));
  }

  /** The column that holds one of the destination's inputs. */
  static String columnOf(int input) {
    return "c" + input;
  }

  private List<String> declareColumns(Line line) throws SQLException {
    Map<String, String> types = sql.typesOf(line, target);
    List<String> declared = new ArrayList<>();
    for (int input = 0; input < destination.firstKeyInput(); input++) {
      declared.add(addNumber(columnOf(input)));
    }
    for (AttachedColumn column : destination.columnsOfInputs()) {
      // Those of a row's address are written without quotes.
      String type =
          types.get(
              types.containsKey(column.sql()) ? column.sql() : line.dialect.quote(column.sql()));
      if (type == null) {
        throw new SQLException("it does not give the type of " + column.name());
      }
      declared.add(add(columnOf(columns.size()), column.type(), column.form(), type));
    }
    MARKS.forEach(mark -> declared.add(addNumber(mark)));
    return declared;
  }

  private String addNumber(String column) {
    return add(column, Type.BIGINT, AttachedColumn.Form.PLAIN, sql.numberType);
  }

  private String add(String column, Type type, AttachedColumn.Form form, String nativeType) {
    columns.add(new AttachedColumn(new ColumnDefinition(column, type, null, null), column, form));
    return column + " " + nativeType;
  }

  String table() {
    return link.dialect().qualified(target.schema(), name);
  }

  public Ticket ticket() {
    return new Ticket(link.resolved(), target.schema(), name, target.table(), List.copyOf(columns));
  }
}
