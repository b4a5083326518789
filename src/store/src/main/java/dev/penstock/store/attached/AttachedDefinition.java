package dev.penstock.store.attached;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoredTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table that is to be made in an attached database. One that is loaded or replaces another is
 * made under a name of its own first, so that nobody sees it half full and the old one can be read.
 */
public final class AttachedDefinition {
  /** Stands in {@code defaults} for the time of the insert. */
  public static final Object NOW = new Object();

  private final Link link;
  private final Dialect dialect;
  private final String name;
  private final boolean replaces;
  private final AttachedTable staged;
  private final String create;

  /**
   * Plans the table.
   *
   * @param shape its name, columns and keys
   * @param defaults the value of each column that has a default, by its name
   */
  public AttachedDefinition(
      Link link, String schema, StoredTable shape, Map<String, Object> defaults, boolean replaces) {
    this.link = link;
    this.dialect = link.dialect();
    this.name = shape.name();
    this.replaces = replaces;
    dialect.quote(name);
    List<AttachedColumn> columns = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    for (ColumnDefinition column : shape.columns()) {
      AttachedColumn made = columnFor(column);
      boolean inKey =
          shape.indexes().stream().anyMatch(index -> index.columns().contains(column.name()));
      columns.add(made);
      parts.add(declaration(made, inKey, defaults.get(column.name())));
    }
    for (StoredTable.Index key : shape.indexes()) {
      parts.add(
          (key.kind() == StoredTable.Index.Kind.PRIMARY ? "PRIMARY KEY " : "UNIQUE ")
              + key.columns().stream().map(dialect::quote).collect(joining(", ", "(", ")")));
    }
    String stagedName =
        (replaces || !dialect.rollsBackDefinitions())
            ? "penstock_"
                + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX)
            : name;
    this.staged = new AttachedTable(link, schema, stagedName, name, columns, List.of(), true);
    this.create = "CREATE TABLE " + staged.sql(dialect) + " (" + String.join(", ", parts) + ")";
  }

  /** Few databases have intervals, and none has ours, so those are kept as text. */
  private AttachedColumn columnFor(ColumnDefinition column) {
    AttachedColumn made =
        new AttachedColumn(column, dialect.quote(column.name()), AttachedColumn.Form.PLAIN);
    Type.Kind kind = column.type().kind();
    return (kind == Type.Kind.INTERVAL_DAY || kind == Type.Kind.INTERVAL_MONTH)
        ? made.withType(Type.varchar(40).withNullable(column.type().nullable()))
        : made;
  }

  private String declaration(AttachedColumn column, boolean inKey, @Nullable Object byDefault) {
    ColumnDefinition.Numbering numbering = column.definition().numbering();
    return column.sql()
        + " "
        + dialect.typeName(column.type(), inKey)
        + (name.equals(AttachedBookmarks.TABLE) ? dialect.exactCollation() : "")
        + (byDefault == null ? "" : " DEFAULT " + literal(byDefault))
        + (numbering == null ? "" : dialect.identity(numbering))
        + (column.definition().type().nullable() ? "" : " NOT NULL");
  }

  private String literal(Object value) {
    if (value == NOW) {
      return dialect.now();
    }
    if (value instanceof Boolean flag) {
      return dialect.booleanLiteral(flag);
    }
    return value instanceof Number ? ValueText.of(value) : dialect.literal(ValueText.of(value));
  }

  /** Where the rows of a load go. */
  public AttachedTable table() {
    return staged;
  }

  /** Makes the table, empty. */
  public void begin() {
    link.define(List.of(create));
    link.ifUndone("DROP TABLE " + staged.sql(dialect));
    link.startWriting();
  }

  /** Gives it its name. */
  public void publish() {
    if (!staged.nativeName().equals(name)) {
      link.define(dialect.publish(staged.schema(), staged.nativeName(), name, replaces));
    }
    link.warnIfFinal();
  }

  public static void drop(AttachedTable table, boolean view) {
    Link link = table.link();
    link.define(List.of((view ? "DROP VIEW " : "DROP TABLE ") + table.sql(link.dialect())));
    link.warnIfFinal();
  }

  public static void truncate(AttachedTable table) {
    table.link().write(line -> line.execute(line.dialect.truncate(table.sql(line.dialect))));
  }

  /** Deletes every row, which needs no key, and returns how many there were. */
  public static long deleteAll(AttachedTable table) {
    return table.link().write(line -> line.execute("DELETE FROM " + table.sql(line.dialect)));
  }

  /**
   * Sets a flag, and changes a label, in the rows that have that label. This needs no key either.
   */
  public static void relabel(
      AttachedTable table, String flag, boolean on, String column, String text, String newText) {
    Dialect dialect = table.link().dialect();
    UnaryOperator<String> sql =
        name -> table.attachedColumn(table.column(name).orElseThrow().name()).sql();
    String update =
        "UPDATE "
            + table.sql(dialect)
            + " SET "
            + sql.apply(flag)
            + " = "
            + dialect.booleanLiteral(on)
            + ", "
            + sql.apply(column)
            + " = "
            + dialect.literal(newText)
            + " WHERE "
            + sql.apply(column)
            + " = "
            + dialect.literal(text);
    table.link().write(line -> line.execute(update));
  }
}
