package dev.penstock.sql.listing;

import com.google.common.base.Suppliers;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.VisibleCatalog;
import dev.penstock.store.Registry;
import dev.penstock.store.Remarks;
import dev.penstock.store.Transaction;
import dev.penstock.store.attached.AttachedSchema;
import dev.penstock.store.attached.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The databases, schemas and tables that a session's permissions let it see. */
record Visible(VisibleCatalog catalog) {
  private static final String CONNECTION_FAILURES = "08";

  Transaction transaction() {
    return catalog.transaction();
  }

  Permissions permissions() {
    return catalog.permissions();
  }

  /** The schema temp is listed only while it has tables. */
  List<String> ownSchemas() {
    return StatementContext.OWN_SCHEMAS.stream()
        .filter(
            schema ->
                !schema.equals(StatementContext.TEMP) || !catalog.temporary().tables().isEmpty())
        .toList();
  }

  boolean mayChange(ListedTable table) {
    return table.type().equals(ListedTable.TEMPORARY)
        || (table.takesChanges() && permissions().mayChange(Grant.WRITE));
  }

  /** For a table of an attached database that a foreign key names. */
  boolean mayRead(TableName name) {
    return permissions().isOwner()
        || catalog
            .database(name.catalog())
            .flatMap(link -> link.table(name.schema(), name.table()))
            .filter(catalog::shows)
            .isPresent();
  }

  Stream<ListedTable> tables(Search search) {
    return search
        .database()
        .map(name -> catalog.database(name).stream().flatMap(link -> foreignTables(link, search)))
        .orElseGet(() -> ownTables(search));
  }

  /** The rows that each table gives. One that is broken gives a warning instead. */
  Stream<Row> rows(Search search, Function<ListedTable, Stream<Row>> describe) {
    List<Row> rows = new ArrayList<>();
    for (ListedTable table : tables(search).toList()) {
      rows.addAll(unlessBroken(table.name().toString(), () -> describe.apply(table).toList()));
    }
    return rows.stream();
  }

  private <T> List<T> unlessBroken(String name, Supplier<List<T>> look) {
    try {
      return look.get();
    } catch (PenstockException e) {
      transaction().activity().checkCancelled();
      if (e.code().sqlState().startsWith(CONNECTION_FAILURES)) {
        throw e;
      }
      transaction().activity().warn(e.code(), name + " is left out, since " + e.problem());
      return List.of();
    }
  }

  private Stream<ListedTable> ownTables(Search search) {
    List<ListedTable> found = new ArrayList<>();
    if (search.schema().takes(StatementContext.INFORMATION)) {
      InformationSchema.listed().forEach(found::add);
    }
    if (search.schema().takes(StatementContext.MAIN)) {
      found.addAll(tablesOf(catalog));
    }
    if (search.schema().takes(StatementContext.TEMP)) {
      found.addAll(tablesOf(catalog.temporary()));
    }
    if (search.schema().takes(StatementContext.SYS) && permissions().has(Grant.HISTORY)) {
      found.addAll(OwnTable.HISTORY);
      found.add(OwnTable.COMPONENTS);
    }
    return found.stream().filter(table -> search.name().takes(table.name().table()));
  }

  private static List<OwnTable> tablesOf(VisibleCatalog part) {
    Map<String, Remarks> remarks = new HashMap<>();
    Registry.REMARKS
        .all(part.transaction())
        .forEach(each -> remarks.put(Names.key(each.table()), each));
    return part.tables().stream()
        .map(
            table ->
                OwnTable.of(
                    table,
                    remarks.getOrDefault(Names.key(table.name()), Remarks.none(table.name()))))
        .toList();
  }

  private Stream<ListedTable> foreignTables(Link link, Search search) {
    List<String> schemas = link.schemas();
    List<ListedTable> found = new ArrayList<>();
    for (String schema : search.schema().select(schemas.isEmpty() ? List.of("") : schemas)) {
      found.addAll(
          unlessBroken(
              link.name() + "." + schema,
              () -> foreignTables(new AttachedSchema(link, schema), search.name())));
    }
    return found.stream();
  }

  private List<ListedTable> foreignTables(AttachedSchema schema, NameFilter names) {
    Supplier<Map<String, String>> remarks = Suppliers.memoize(schema::tableRemarks);
    return names.select(schema.link().tables(schema.name()).entrySet(), Map.Entry::getKey).stream()
        .filter(
            table -> catalog.shows(schema.link(), schema.name(), table.getKey(), table.getValue()))
        .<ListedTable>map(
            table -> new ForeignTable(schema, table.getKey(), table.getValue(), remarks))
        .toList();
  }
}
