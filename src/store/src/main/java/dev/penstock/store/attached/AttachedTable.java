package dev.penstock.store.attached;

import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Target;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table or view of an attached database, as it is now.
 *
 * @param schema empty where the database has none
 * @param nativeName what the database calls it, which differs from its name while it is staged
 * @param key the columns that tell its rows apart; empty if nothing does
 * @param plain whether it is an ordinary table, which can be loaded in bulk
 */
public record AttachedTable(
    Link link,
    String schema,
    String nativeName,
    String table,
    List<AttachedColumn> attachedColumns,
    List<AttachedColumn> key,
    boolean plain)
    implements Target {
  @Override
  public String name() {
    return link.name() + "." + (schema.isEmpty() ? "" : schema + ".") + table;
  }

  @Override
  public List<ColumnDefinition> columns() {
    return attachedColumns.stream().map(AttachedColumn::asTarget).toList();
  }

  /** The same, with a key by which a change is sure to find the row that it has read. */
  public AttachedTable forChange() {
    return key.isEmpty() || link.look(line -> line.dialect.isKeyReliable(line, this))
        ? this
        : new AttachedTable(
            link, schema, nativeName, table, attachedColumns, link.dialect().rowAddress(), plain);
  }

  /** Whether a failed statement leaves it as it was, and its transaction fit to go on. */
  public boolean undoesOneStatement() {
    return plain && link.dialect().hasSavepoints && AttachedBookmarks.canServe(this);
  }

  /** Its columns, and any that only its key has. */
  public List<AttachedColumn> withKey() {
    return Stream.concat(attachedColumns.stream(), key.stream()).distinct().toList();
  }

  /** Whether an INSERT can give back other columns of its rows than an identity column. */
  public boolean givesBackAnyColumn() {
    return link.dialect().generatedKeys() != Dialect.GeneratedKeys.IDENTITY_ONLY;
  }

  public AttachedColumn attachedColumn(String name) {
    return withKey().stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  String sql(Dialect dialect) {
    return dialect.qualified(schema, nativeName);
  }
}
