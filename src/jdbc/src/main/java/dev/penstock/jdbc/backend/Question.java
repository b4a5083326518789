package dev.penstock.jdbc.backend;

import dev.penstock.sql.listing.Lister;
import dev.penstock.sql.listing.Listing;
import dev.penstock.sql.listing.NameFilter;
import dev.penstock.sql.listing.Search;
import dev.penstock.sql.listing.TypeFacts;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A question about the catalog, as plain data.
 *
 * @param names the text arguments of the method of DatabaseMetaData, in its order
 * @param types of tables, or null for all
 * @param flag only unique indexes, or nullable row identifiers too
 */
public record Question(
    Topic topic, List<@Nullable String> names, @Nullable List<String> types, boolean flag) {
  /** What is asked for. */
  public enum Topic {
    CATALOGS,
    SCHEMAS,
    TABLE_TYPES,
    TABLES,
    COLUMNS,
    TABLE_PRIVILEGES,
    COLUMN_PRIVILEGES,
    PRIMARY_KEYS,
    INDEXES,
    ROW_IDENTIFIERS,
    IMPORTED_KEYS,
    EXPORTED_KEYS,
    CROSS_REFERENCE,
    TYPES,
    FUNCTIONS,
    FUNCTION_COLUMNS,
    PROCEDURES,
    PROCEDURE_COLUMNS
  }

  public static Question of(Topic topic, @Nullable String... names) {
    return new Question(topic, Arrays.asList(names), null, false);
  }

  public Question ofTypes(@Nullable List<String> tableTypes) {
    return new Question(topic, names, tableTypes, flag);
  }

  public Question flagged(boolean on) {
    return new Question(topic, names, types, on);
  }

  Listing answer(Lister lister) {
    Search matching = Search.matching(lister.catalogOr(name(0)), name(1), name(2));
    Search named = Search.named(lister.catalogOr(name(0)), name(1), name(2));
    // Routines are called by their plain names, whatever the default catalog.
    Search routines = Search.matching(name(0), name(1), name(2));
    NameFilter columns = NameFilter.pattern(name(3));
    return switch (topic) {
      case CATALOGS -> lister.catalogs();
      case SCHEMAS -> lister.schemas(matching);
      case TABLE_TYPES -> Lister.tableTypes();
      case TABLES -> lister.tables(matching, types);
      case COLUMNS -> lister.columns(matching, columns);
      case TABLE_PRIVILEGES -> lister.tablePrivileges(matching);
      case COLUMN_PRIVILEGES -> lister.columnPrivileges(named, columns);
      case PRIMARY_KEYS -> lister.keys().primaryKeys(named);
      case INDEXES -> lister.keys().indexes(named, flag);
      case ROW_IDENTIFIERS -> lister.keys().rowIdentifiers(named, flag);
      case IMPORTED_KEYS -> lister.keys().importedKeys(named);
      case EXPORTED_KEYS -> lister.keys().exportedKeys(named);
      case CROSS_REFERENCE ->
          lister
              .keys()
              .crossReference(named, Search.named(lister.catalogOr(name(3)), name(4), name(5)));
      case TYPES -> TypeFacts.listing();
      case FUNCTIONS -> lister.routines().functions(routines);
      case FUNCTION_COLUMNS -> lister.routines().functionColumns(routines, columns);
      case PROCEDURES -> lister.routines().procedures(routines);
      case PROCEDURE_COLUMNS -> lister.routines().procedureColumns(routines, columns);
    };
  }

  private @Nullable String name(int position) {
    return position < names.size() ? names.get(position) : null;
  }
}
