package dev.penstock.sql.plan;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.store.attached.AttachedTable;
import dev.penstock.store.attached.Link;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.util.Util;

/**
 * A table's name in an attached database: {@code database.table} or {@code database.schema.table}.
 */
public record AttachedName(Link link, String schema, String table) {
  /** Whether the name starts with something other than one of the workspace's schemas. */
  public static boolean isMeant(SqlIdentifier name) {
    return name.names.size() > 2
        || (name.names.size() == 2
            && !Set.of(StatementContext.MAIN, StatementContext.SYS)
                .contains(Names.key(name.names.get(0))));
  }

  /** Finds the database and the schema, which must exist. */
  public static AttachedName of(SqlIdentifier name, StatementContext context) {
    if (name.names.size() > 3) {
      throw SqlErrors.UNKNOWN_TABLE.error(
          "the name " + name + " has too many parts.", "Write database.schema.table.");
    }
    Link link = context.transaction().links().require(name.names.get(0));
    Optional<String> typed =
        name.names.size() == 3 ? Optional.of(name.names.get(1)) : Optional.empty();
    String schema =
        link.schema(typed)
            .orElseThrow(
                () ->
                    SqlErrors.UNKNOWN_TABLE.error(
                        link.name() + " has no schema " + name.names.get(1) + ".",
                        Names.suggestion(name.names.get(1), link.schemas())));
    return new AttachedName(link, schema, Util.last(name.names));
  }

  public Optional<AttachedTable> find() {
    return link.table(schema, table);
  }

  public PenstockException noSuchTable() {
    Set<String> known = link.tables(schema).keySet();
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
