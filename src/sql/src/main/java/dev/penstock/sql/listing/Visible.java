package dev.penstock.sql.listing;

import com.google.common.base.Suppliers;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.StatementContext;
import dev.penstock.store.Registry;
import dev.penstock.store.Remarks;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.Transaction;
import dev.penstock.store.attached.AttachedSchema;
import dev.penstock.store.attached.Attachment;
import dev.penstock.store.attached.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The databases, schemas and tables that a session's permissions let it see. */
record Visible(Transaction transaction, Permissions permissions) {
  private static final String CONNECTION_FAILURES = "08";

  boolean allows(Permissions.Action action, String name) {
    try {
      permissions.check(action, name);
      return true;
    } catch (PenstockException refused) {
      return false;
    }
  }

  boolean mayRead(TableName table) {
    return allows(Permissions.Action.READ_TABLE, table.permissionName());
  }

  /** The attached databases. None is reached. */
  Stream<String> databases() {
    return Registry.ATTACHMENTS.all(transaction).stream()
        .map(Attachment::name)
        .filter(name -> allows(Permissions.Action.LIST_DATABASE, name));
  }

  Optional<Link> database(String name) {
    return transaction
        .links()
        .find(name)
        .filter(link -> allows(Permissions.Action.LIST_DATABASE, link.name()));
  }

  Stream<ListedTable> tables(Search search) {
    Stream<ListedTable> found =
        search
            .database()
            .map(name -> database(name).stream().flatMap(link -> foreignTables(link, search)))
            .orElseGet(() -> ownTables(search));
    return found.filter(table -> mayRead(table.name()));
  }

  /** The rows that each table gives. One that is broken gives a warning instead. */
  Stream<Row> rows(Search search, Function<ListedTable, Stream<Row>> describe) {
    List<Row> rows = new ArrayList<>();
    for (ListedTable table : tables(search).toList()) {
      rows.addAll(
          unlessBroken(table.name().permissionName(), () -> describe.apply(table).toList()));
    }
    return rows.stream();
  }

  private <T> List<T> unlessBroken(String name, Supplier<List<T>> look) {
    try {
      return look.get();
    } catch (PenstockException e) {
      transaction.activity().checkCancelled();
      if (e.code().sqlState().startsWith(CONNECTION_FAILURES)) {
        throw e;
      }
      transaction.activity().warn(e.code(), name + " is left out, since " + e.problem());
      return List.of();
    }
  }

  private Stream<ListedTable> ownTables(Search search) {
    List<ListedTable> found = new ArrayList<>();
    if (search.schema().takes(StatementContext.MAIN)) {
      Map<String, Remarks> remarks = new HashMap<>();
      Registry.REMARKS.all(transaction).forEach(each -> remarks.put(Names.key(each.table()), each));
      for (TableDefinition table : transaction.tables()) {
        found.add(
            OwnTable.of(
                table, remarks.getOrDefault(Names.key(table.name()), Remarks.none(table.name()))));
      }
    }
    if (search.schema().takes(StatementContext.SYS)) {
      found.add(OwnTable.BOOKMARKS);
    }
    return found.stream().filter(table -> search.name().takes(table.name().table()));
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

  private static List<ListedTable> foreignTables(AttachedSchema schema, NameFilter names) {
    Supplier<Map<String, String>> remarks = Suppliers.memoize(schema::tableRemarks);
    return names.select(schema.link().tables(schema.name()).entrySet(), Map.Entry::getKey).stream()
        .<ListedTable>map(
            table -> new ForeignTable(schema, table.getKey(), table.getValue(), remarks))
        .toList();
  }
}
