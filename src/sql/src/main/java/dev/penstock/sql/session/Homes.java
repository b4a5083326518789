package dev.penstock.sql.session;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.engine.Names;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.VisibleCatalog;
import dev.penstock.store.Home;
import dev.penstock.store.attached.Link;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the default catalog and schema that a connection asks for. */
record Homes(VisibleCatalog catalog) {
  /**
   * A name that is null stays as it is now, and an empty one is the usual. The schema that was last
   * chosen comes back with its catalog, since a pool restores only what its borrower has set.
   */
  Home find(Home now, Home lastChosen, @Nullable String database, @Nullable String schema) {
    String given = requireNonNullElse(database, now.catalog());
    String name = given.isEmpty() ? StatementContext.MAIN : given;
    if (schema == null && name.equalsIgnoreCase(lastChosen.catalog())) {
      return name.equalsIgnoreCase(now.catalog())
          ? now
          : find(now, lastChosen, name, lastChosen.schema());
    }
    Optional<String> wanted = Optional.ofNullable(schema).filter(text -> !text.isEmpty());
    return name.equalsIgnoreCase(StatementContext.MAIN)
        ? wanted.map(this::inWorkspace).orElse(Home.MAIN)
        : inDatabase(catalog.requireDatabase(name), wanted);
  }

  private Home inWorkspace(String schema) {
    if (!StatementContext.OWN_SCHEMAS.contains(Names.key(schema))) {
      throw SqlErrors.UNKNOWN_SCHEMA.error(
          "the workspace has no schema " + schema + ".",
          catalog.database(schema).isPresent()
              ? "It is an attached database: choose it with setCatalog."
              : Names.suggestion(schema, StatementContext.OWN_SCHEMAS));
    }
    return new Home(StatementContext.MAIN, Names.key(schema));
  }

  private static Home inDatabase(Link link, Optional<String> schema) {
    return new Home(
        link.name(),
        link.schema(schema)
            .orElseThrow(
                () ->
                    SqlErrors.UNKNOWN_SCHEMA.error(
                        link.name() + " has no schema " + schema.orElseThrow() + ".",
                        Names.suggestion(schema.orElseThrow(), link.schemas()))));
  }
}
