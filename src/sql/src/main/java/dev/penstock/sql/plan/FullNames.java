package dev.penstock.sql.plan;

import dev.penstock.sql.Naming;
import dev.penstock.sql.StatementContext;
import dev.penstock.store.Home;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;

/** Writes a table's name so that it means the same under any default schema. */
public record FullNames(StatementContext context) {
  private static final Home TEMPORARY = new Home(StatementContext.MAIN, StatementContext.TEMP);

  /** The name of a table that exists. One of main stays as it is, where that is the default. */
  public SqlIdentifier of(SqlIdentifier name) {
    return name.isSimple() && isTemporary(name.getSimple())
        ? renamed(name, TEMPORARY.nameOf(name.getSimple()))
        : ofNew(name);
  }

  /** The name of a table that is to be made, which is temporary only if it says so. */
  public SqlIdentifier ofNew(SqlIdentifier name) {
    Home home = context.naming().home();
    if (name.isSimple() && !home.equals(Home.MAIN)) {
      return renamed(name, home.nameOf(name.getSimple()));
    }
    return name.names.size() == 2 && homeHasSchema(name.names.get(0))
        ? renamed(name, List.of(home.catalog(), name.names.get(0), name.names.get(1)))
        : name;
  }

  private static SqlIdentifier renamed(SqlIdentifier name, List<String> parts) {
    return new SqlIdentifier(parts, name.getParserPosition());
  }

  private boolean isTemporary(String name) {
    return context.naming().temporary() != Naming.Temporary.HIDDEN
        && (context.catalog().temporary().find(name).isPresent()
            || context.session().temporaryTables().isLost(name));
  }

  /** Before a table, a schema of the default database wins over a database of that name. */
  boolean homeHasSchema(String name) {
    Home home = context.naming().home();
    return home.isAttached()
        && context.catalog().requireDatabase(home.catalog()).schema(Optional.of(name)).isPresent();
  }
}
