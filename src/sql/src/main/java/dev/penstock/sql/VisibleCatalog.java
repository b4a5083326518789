package dev.penstock.sql;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.engine.run.BadRowLog;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.store.Bookmarks;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Registry;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.Transaction;
import dev.penstock.store.View;
import dev.penstock.store.attached.AttachedSchema;
import dev.penstock.store.attached.AttachedTable;
import dev.penstock.store.attached.Attachment;
import dev.penstock.store.attached.Link;
import dev.penstock.store.attached.Links;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables and databases that exist for a user. Every name in a statement is found here. */
public record VisibleCatalog(Transaction transaction, Permissions permissions) {
  // They list what is hidden here, and some hold samples of rows, settings and passwords' hashes.
  private static final Set<String> SYSTEM_SCHEMAS =
      Set.of("information_schema", "pg_catalog", "mysql", "performance_schema", "sys");
  private static final String BOOKMARKS = "penstock_bookmarks";

  /** The workspace's tables and views. */
  public List<TableDefinition> tables() {
    return transaction.tables().stream().filter(this::shows).toList();
  }

  /** The same for the connection's temporary tables. */
  public VisibleCatalog temporary() {
    return new VisibleCatalog(transaction.temporary(), permissions);
  }

  /** The temporary tables, and then the workspace's. */
  public List<TableDefinition> withTemporary() {
    return Stream.concat(temporary().tables().stream(), tables().stream()).toList();
  }

  public Optional<TableDefinition> find(String name) {
    return transaction.find(name).filter(this::shows);
  }

  /** A view of an error table is its maker's way to publish one. */
  private boolean shows(TableDefinition table) {
    return table instanceof View || permissions.has(Grant.ERRORS) || !areOfErrors(table.columns());
  }

  private static boolean areOfErrors(List<ColumnDefinition> columns) {
    Set<String> names =
        columns.stream().map(column -> Names.key(column.name())).collect(Collectors.toSet());
    return BadRowLog.COLUMNS.stream().map(Column::name).allMatch(names::contains);
  }

  /** For a table that is to be made, altered or replaced: it must not be or become hidden. */
  public void requireShown(TableDefinition table) {
    if (!shows(table)) {
      permissions.require(Grant.ERRORS, "make or replace an error table");
    }
  }

  /** The same in an attached database. */
  public void requireShown(String schema, String table, List<ColumnDefinition> columns) {
    needs(schema, table, () -> columns)
        .ifPresent(grant -> permissions.require(grant, "make or replace that table"));
  }

  /** The attached databases. None is reached. */
  public List<Attachment> databases() {
    return Registry.ATTACHMENTS.all(transaction).stream()
        .filter(database -> permissions.knows(database.name()))
        .toList();
  }

  public Optional<Link> database(String name) {
    return permissions.knows(name) ? transaction.links().find(name) : Optional.empty();
  }

  public Link requireDatabase(String name) {
    return database(name).orElseThrow(() -> Links.noSuchDatabase(name, databases()));
  }

  public boolean shows(AttachedTable table) {
    return needs(table.schema(), table.table(), table::columns).isEmpty();
  }

  /** The kind of each table of an attached schema, by its name. */
  public SortedMap<String, String> tables(Link link, String schema) {
    SortedMap<String, String> kinds = link.tables(schema);
    kinds.entrySet().removeIf(table -> !shows(link, schema, table.getKey(), table.getValue()));
    return kinds;
  }

  /** One whose columns cannot be found is not known to be fit to show. */
  public boolean shows(Link link, String schema, String table, String kind) {
    try {
      return needs(schema, table, () -> new AttachedSchema(link, schema).columns(table, kind))
          .isEmpty();
    } catch (PenstockException e) {
      transaction.activity().checkCancelled();
      if (Secrecy.isAboutConnecting(e)) {
        throw e;
      }
      return false;
    }
  }

  /** The grant that the user lacks for an attached table. */
  private Optional<Grant> needs(
      String schema, String table, Supplier<List<ColumnDefinition>> columns) {
    String name = Names.key(table);
    boolean isSystem = SYSTEM_SCHEMAS.contains(Names.key(schema)) || name.startsWith("sqlite_");
    if (isSystem && !permissions.has(Grant.CODE)) {
      return Optional.of(Grant.CODE);
    }
    if (name.equals(BOOKMARKS) && !permissions.has(Grant.HISTORY)) {
      return Optional.of(Grant.HISTORY);
    }
    return permissions.has(Grant.ERRORS) || !areOfErrors(columns.get())
        ? Optional.empty()
        : Optional.of(Grant.ERRORS);
  }

  /** Whether the bookmark is kept in a database that does not exist for the user. */
  public boolean hidesBookmark(String name) {
    return !permissions.isOwner()
        && new Bookmarks(transaction)
            .keeperOf(name)
            .filter(at -> !permissions.knows(at))
            .isPresent();
  }

  /** For a bookmark that a statement will read or move. */
  public void requireBookmark(String name) {
    if (hidesBookmark(name)) {
      throw Permissions.refusal("use this bookmark", "--database and the name of its database");
    }
  }
}
