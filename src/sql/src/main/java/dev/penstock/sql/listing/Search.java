package dev.penstock.sql.listing;

import dev.penstock.sql.StatementContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The tables or routines that a listing is about.
 *
 * @param catalog an attached database, or main; with none it is main
 */
public record Search(@Nullable String catalog, NameFilter schema, NameFilter name) {
  public static Search matching(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String namePattern) {
    return new Search(catalog, NameFilter.pattern(schemaPattern), NameFilter.pattern(namePattern));
  }

  public static Search named(
      @Nullable String catalog, @Nullable String schema, @Nullable String name) {
    return new Search(catalog, NameFilter.exactly(schema), NameFilter.exactly(name));
  }

  /** The attached database's name, unless it is about the workspace. */
  Optional<String> database() {
    return Optional.ofNullable(catalog)
        .filter(given -> !given.isEmpty() && !given.equalsIgnoreCase(StatementContext.MAIN));
  }
}
