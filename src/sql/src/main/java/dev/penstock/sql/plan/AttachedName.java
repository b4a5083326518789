package dev.penstock.sql.plan;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.VisibleCatalog;
import dev.penstock.store.attached.AttachedTable;
import dev.penstock.store.attached.Link;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.util.Util;

/**
 * A table's name in an attached database: {@code database.table} or {@code database.schema.table}.
 */
public record AttachedName(VisibleCatalog catalog, Link link, String schema, String table) {
  /** Whether the name starts with something other than one of the workspace's schemas. */
  public static boolean isMeant(SqlIdentifier name) {
    List<String> parts = inWorkspace(name);
    return parts.size() > 2
        || (parts.size() == 2 && !StatementContext.OWN_SCHEMAS.contains(Names.key(parts.get(0))));
  }

  /** Whether a name that is written in full is that of a temporary table. */
  public static boolean isTemporary(SqlIdentifier name) {
    List<String> parts = inWorkspace(name);
    return parts.size() == 2 && parts.get(0).equalsIgnoreCase(StatementContext.TEMP);
  }

  /** The parts of a name, less the workspace's own name, which tools put before its schemas. */
  public static List<String> inWorkspace(SqlIdentifier name) {
    boolean isFull =
        name.names.size() == 3 && name.names.get(0).equalsIgnoreCase(StatementContext.MAIN);
    return isFull ? name.names.subList(1, 3) : name.names;
  }

  /** Finds the database and the schema, which must exist. */
  public static AttachedName of(SqlIdentifier name, StatementContext context) {
    if (name.names.size() > 3) {
      throw SqlErrors.UNKNOWN_TABLE.error(
          "the name " + name + " has too many parts.", "Write database.schema.table.");
    }
    if (name.names.get(0).equalsIgnoreCase(StatementContext.MAIN)) {
      throw SqlErrors.UNKNOWN_TABLE.error(
          "the workspace has no schema " + name.names.get(1) + ".", "Its tables are in main.");
    }
    Link link = context.catalog().requireDatabase(name.names.get(0));
    Optional<String> typed =
        name.names.size() == 3 ? Optional.of(name.names.get(1)) : Optional.empty();
    String schema =
        link.schema(typed)
            .orElseThrow(
                () ->
                    SqlErrors.UNKNOWN_TABLE.error(
                        link.name() + " has no schema " + name.names.get(1) + ".",
                        Names.suggestion(name.names.get(1), link.schemas())));
    return new AttachedName(context.catalog(), link, schema, Util.last(name.names));
  }

  public Optional<AttachedTable> find() {
    return link.table(schema, table).filter(catalog::shows);
  }

  /** The table that a new one would replace. One that is hidden cannot be. */
  public Optional<AttachedTable> occupant() {
    Optional<AttachedTable> found = link.table(schema, table);
    found.ifPresent(old -> catalog.requireShown(schema, table, old.columns()));
    return found;
  }

  public PenstockException noSuchTable() {
    Set<String> known = catalog.tables(link, schema).keySet();
    return SqlErrors.UNKNOWN_TABLE.error(
        "no such table: " + this + ".",
        known.isEmpty()
            ? "This user sees no tables there. For another schema, write "
                + link.name()
                + ".schema."
                + table
                + "."
            : Names.suggestion(table, known));
  }

  @Override
  public String toString() {
    return link.name() + "." + (schema.isEmpty() ? "" : schema + ".") + table;
  }
}
