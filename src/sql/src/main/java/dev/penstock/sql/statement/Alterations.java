package dev.penstock.sql.statement;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.parser.Alteration;
import dev.penstock.parser.Selects;
import dev.penstock.parser.Statement;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.VisibleCatalog;
import dev.penstock.sql.operator.CallRewrites;
import dev.penstock.sql.plan.AttachedName;
import dev.penstock.sql.plan.Planner;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Home;
import dev.penstock.store.StoreErrors;
import dev.penstock.store.StoredTable;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * ALTER TABLE, the index statements and TRUNCATE. H2 would commit on each of them, so the table is
 * made anew and swapped in, which can be rolled back and cannot be left half done.
 */
final class Alterations {
  private final Planner planner;
  private final Transaction transaction;
  private final Tables tables;
  private final StoredTable old;
  private final List<ColumnDefinition> columns;
  private final List<StoredTable.Index> indexes;

  // The name that each column of the new table had, if the old table had it.
  private final Map<String, String> formerNames = new HashMap<>();

  Alterations(Planner planner, SqlIdentifier table) {
    this.planner = planner;
    this.tables = new Tables(planner);
    this.old = tables.requireStored(table);
    this.transaction = planner.context().transaction().of(old);
    this.columns = new ArrayList<>(old.columns());
    this.indexes = new ArrayList<>(old.indexes());
    columns.forEach(column -> formerNames.put(column.name(), column.name()));
  }

  Outcome truncate() {
    StoredTable empty =
        StoredTable.fresh(old.name(), columns, indexes).temporaryIf(old.isTemporary());
    transaction.lock(old);
    BookmarkRules.settle(old, planner.context());
    transaction.makeStorage(empty, null);
    replaceWith(empty);
    return new Outcome.Done(0, "Emptied table " + old.name() + ".");
  }

  Outcome rename(SqlIdentifier newName) {
    String name = tables.nameOf(newName);
    if (!newName.isSimple() && AttachedName.isTemporary(newName) != old.isTemporary()) {
      throw planner.located(
          newName,
          ErrorCode.NOT_SUPPORTED.error(
              "a table cannot move into or out of the schema temp.",
              "Copy it with CREATE TABLE ... AS."));
    }
    if (!name.equalsIgnoreCase(old.name())) {
      tables.claim(
          beside(old, name, newName.getParserPosition()),
          Statement.IfExists.FAIL,
          StoredTable.class);
    }
    if (!old.isTemporary()) {
      planner.context().bookmarks().rename(old, name);
    }
    replaceWith(new StoredTable(name, old.storage(), old.columns(), old.indexes()));
    Comments.follow(transaction, old.name(), name, formerNames);
    return new Outcome.Done(0, "Renamed table " + old.name() + " to " + name + ".");
  }

  /** The full name of a table in the same schema as this one. */
  private static SqlIdentifier beside(StoredTable table, String name, SqlParserPos position) {
    String schema = table.isTemporary() ? StatementContext.TEMP : StatementContext.MAIN;
    return new SqlIdentifier(List.of(StatementContext.MAIN, schema, name), position);
  }

  private void replaceWith(StoredTable table) {
    transaction.remove(old);
    transaction.add(table);
  }

  static Outcome dropIndex(Planner planner, Statement.DropIndex drop) {
    String name = drop.name().getSimple();
    List<TableDefinition> searched =
        drop.table() == null
            ? inSight(planner.context())
            : List.of(new Tables(planner).require(drop.table()));
    List<StoredTable> owners =
        searched.stream()
            .filter(
                table -> table instanceof StoredTable stored && hasIndex(stored.indexes(), name))
            .map(StoredTable.class::cast)
            .toList();
    if (owners.isEmpty() && drop.ifExists()) {
      return new Outcome.Done(0, "Nothing to drop.");
    }
    if (owners.size() != 1) {
      throw planner.located(
          drop.name(),
          owners.isEmpty()
              ? SqlErrors.UNKNOWN_INDEX.error("there is no index " + name + ".", "")
              : SqlErrors.INVALID_SQL.error(
                  "several tables have an index " + name + ".", "Add ON and the table's name."));
    }
    if (!owners.get(0).isTemporary()) {
      planner
          .context()
          .permissions()
          .requireChange(Grant.WRITE, "make, alter or drop tables and views");
    }
    Alterations alteration =
        new Alterations(
            planner, beside(owners.get(0), owners.get(0).name(), drop.name().getParserPosition()));
    alteration.indexes.removeIf(index -> index.name().equalsIgnoreCase(name));
    return alteration.rebuild();
  }

  private static List<TableDefinition> inSight(StatementContext context) {
    VisibleCatalog catalog = context.catalog();
    return context.naming().home().equals(Home.MAIN)
        ? catalog.withTemporary()
        : catalog.temporary().tables();
  }

  private static boolean hasIndex(List<StoredTable.Index> indexes, String name) {
    return indexes.stream().anyMatch(index -> index.name().equalsIgnoreCase(name));
  }

  Outcome alter(Alteration alteration) {
    if (alteration instanceof Alteration.Add add) {
      add.columns().forEach(spec -> columns.add(TableCreation.column(planner, spec, null)));
      add.keys()
          .forEach(
              key ->
                  addIndex(
                      "",
                      key.primary()
                          ? StoredTable.Index.Kind.PRIMARY
                          : StoredTable.Index.Kind.UNIQUE,
                      key.columns()));
    } else if (alteration instanceof Alteration.AddIndex index) {
      if (hasIndex(indexes, index.name().getSimple())) {
        if (index.ifAbsent()) {
          return new Outcome.Done(0, "Kept " + index.name() + ", which exists.");
        }
        throw planner.located(
            index.name(),
            StoreErrors.TABLE_EXISTS.error(
                old.name() + " already has an index " + index.name() + ".",
                "DROP INDEX it first."));
      }
      addIndex(
          index.name().getSimple(),
          index.unique() ? StoredTable.Index.Kind.UNIQUE : StoredTable.Index.Kind.PLAIN,
          index.columns());
    } else if (alteration instanceof Alteration.DropColumn drop) {
      dropColumn(drop.column());
    } else if (alteration instanceof Alteration.RenameColumn rename) {
      renameColumn(column(rename.column()), rename.newName().getSimple());
    } else if (alteration instanceof Alteration.Retype retype) {
      ColumnDefinition was = column(retype.column());
      Type type = retype.type() == null ? was.type() : CallRewrites.typeOf(retype.type());
      redefine(
          retype.column(),
          type.withNullable(requireNonNullElse(retype.nullable(), was.type().nullable())),
          was.defaultSql());
    } else if (alteration instanceof Alteration.SetDefault set) {
      redefine(set.column(), column(set.column()).type(), set.sql());
    }
    return rebuild();
  }

  private ColumnDefinition column(SqlIdentifier name) {
    return tables.columns(old, List.of(name)).get(0);
  }

  private void addIndex(String name, StoredTable.Index.Kind kind, List<SqlIdentifier> names) {
    StoredTable draft = StoredTable.fresh(old.name(), columns, List.of());
    indexes.add(
        new StoredTable.Index(
            name,
            kind,
            tables.columns(draft, names).stream().map(ColumnDefinition::name).toList()));
  }

  /** As in PostgreSQL, the keys and indexes that have the column go with it. */
  private void dropColumn(SqlIdentifier name) {
    ColumnDefinition column = column(name);
    columns.remove(column);
    formerNames.remove(column.name());
    indexes.removeIf(index -> index.columns().contains(column.name()));
  }

  private void renameColumn(ColumnDefinition column, String name) {
    columns.set(
        columns.indexOf(column),
        new ColumnDefinition(name, column.type(), column.defaultSql(), column.numbering()));
    indexes.replaceAll(
        index ->
            new StoredTable.Index(
                index.name(),
                index.kind(),
                index.columns().stream()
                    .map(each -> each.equals(column.name()) ? name : each)
                    .toList()));
    formerNames.remove(column.name());
    formerNames.put(name, column.name());
  }

  private void redefine(SqlIdentifier name, Type type, @Nullable String defaultSql) {
    ColumnDefinition was = column(name);
    columns.set(
        columns.indexOf(was),
        TableCreation.checked(
            planner, name, new ColumnDefinition(was.name(), type, defaultSql, was.numbering())));
  }

  private Outcome rebuild() {
    StoredTable table =
        TableCreation.checked(old.name(), columns, indexes).temporaryIf(old.isTemporary());
    planner.context().catalog().requireShown(table);
    List<ColumnDefinition> kept =
        table.columns().stream().filter(column -> formerNames.containsKey(column.name())).toList();
    SqlParserPos nowhere = SqlParserPos.ZERO;
    List<SqlNode> values =
        kept.stream()
            .<SqlNode>map(
                column ->
                    new SqlIdentifier(
                        requireNonNull(formerNames.get(column.name())), nowhere.withQuoting(true)))
            .toList();
    FlowBuilder flow = new FlowBuilder();
    FlowPath rows =
        planner.lower(
            planner.plan(Selects.of(values, beside(old, old.name(), nowhere), null)), flow);
    new Inserts(planner).into(flow, rows, table, kept);
    Runnable before =
        () -> {
          transaction.lock(old);
          transaction.makeStorage(table, old);
        };
    transaction.startWriting();
    Runnable after =
        () -> {
          replaceWith(table);
          Comments.follow(transaction, old.name(), old.name(), formerNames);
        };
    new Load(flow.build(), List.of(table), before, after, "").run(planner);
    return new Outcome.Done(0, "Altered table " + old.name() + ".");
  }
}
