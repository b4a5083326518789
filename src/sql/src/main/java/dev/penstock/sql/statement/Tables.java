package dev.penstock.sql.statement;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.parser.Statement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.VisibleCatalog;
import dev.penstock.sql.plan.AttachedName;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.SavedCall;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoreErrors;
import dev.penstock.store.StoredTable;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.Target;
import dev.penstock.store.Transaction;
import dev.penstock.store.VirtualTable;
import dev.penstock.store.attached.AttachedTable;
import dev.penstock.store.attached.Link;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.util.Util;

/** Finds the tables that statements name, outside their queries. */
record Tables(Planner planner) {
  /** The name of one of the workspace's tables, without its schema. */
  String nameOf(SqlIdentifier name) {
    if (isSystem(name)) {
      throw planner.located(
          name,
          SqlErrors.WRONG_KIND_OF_TABLE.error(
              "the tables of " + AttachedName.inWorkspace(name).get(0) + " can only be read.", ""));
    }
    if (name.isStar() || AttachedName.isMeant(name)) {
      Link link =
          planner.at(name, () -> planner.context().catalog().requireDatabase(name.names.get(0)));
      throw planner.located(
          name,
          ErrorCode.NOT_SUPPORTED.error(
              "this statement works only on the workspace's own tables.",
              "Send it in that database's SQL, with CALL execute_sql('"
                  + link.name()
                  + "', '...'), or write main.main."
                  + Util.last(name.names)
                  + "."));
    }
    return Util.last(name.names);
  }

  Optional<TableDefinition> find(SqlIdentifier name) {
    return catalogOf(name).find(nameOf(name));
  }

  private VisibleCatalog catalogOf(SqlIdentifier name) {
    VisibleCatalog catalog = planner.context().catalog();
    return AttachedName.isTemporary(name) ? catalog.temporary() : catalog;
  }

  /** Whether it names a temporary table of an earlier run. */
  boolean isLost(SqlIdentifier name) {
    return AttachedName.isTemporary(name)
        && planner.context().session().temporaryTables().isLost(nameOf(name));
  }

  private void requireNotLost(SqlIdentifier name) {
    if (AttachedName.isTemporary(name)) {
      planner.context().session().temporaryTables().requireNotLost(nameOf(name));
    }
  }

  TableDefinition require(SqlIdentifier name) {
    requireNotLost(name);
    return find(name)
        .orElseThrow(() -> planner.located(name, planner.context().noSuchTable(nameOf(name))));
  }

  /** A table whose rows the statement will change. */
  Target requireTarget(SqlIdentifier name) {
    return AttachedName.isMeant(name) ? requireAttached(name) : requireStored(name);
  }

  /** The same, or a virtual table that stands for a destination. */
  Target requireInsertTarget(SqlIdentifier name) {
    if (AttachedName.isMeant(name)) {
      return requireAttached(name);
    }
    TableDefinition table = require(name);
    return table instanceof VirtualTable virtual
        ? planner.at(name, () -> DestinationTable.of(virtual, planner))
        : asStored(table, name);
  }

  AttachedName attachedName(SqlIdentifier name) {
    return planner.at(name, () -> AttachedName.of(name, planner.context()));
  }

  AttachedTable requireAttached(SqlIdentifier name) {
    AttachedName attached = attachedName(name);
    return planner.at(name, () -> attached.find().orElseThrow(attached::noSuchTable));
  }

  /** A table that the statement will change. */
  StoredTable requireStored(SqlIdentifier name) {
    return asStored(require(name), name);
  }

  private StoredTable asStored(TableDefinition table, SqlIdentifier name) {
    if (table instanceof StoredTable stored) {
      return stored;
    }
    boolean takesRows =
        table instanceof VirtualTable virtual
            && SavedCall.insertTarget(planner.context().components(), virtual.component())
                .isPresent();
    throw planner.located(
        name,
        SqlErrors.WRONG_KIND_OF_TABLE.error(
            table.name()
                + " is a "
                + table.kindName()
                + (takesRows ? ", which only INSERT can change." : ", which can only be read."),
            "Name a table made with CREATE TABLE."));
  }

  /** The table's columns of these names, none of them twice. */
  List<ColumnDefinition> columns(Target table, List<SqlIdentifier> names) {
    List<ColumnDefinition> columns =
        names.stream()
            .map(name -> planner.at(name, () -> column(table, Util.last(name.names), "")))
            .toList();
    requireDistinct(columns.stream().map(ColumnDefinition::name).toList(), "Name it once.");
    return columns;
  }

  static ColumnDefinition column(Target table, String name, String otherWayOut) {
    List<String> known = table.columns().stream().map(ColumnDefinition::name).toList();
    return table
        .column(name)
        .orElseThrow(
            () ->
                ErrorCode.UNKNOWN_COLUMN.error(
                    "table " + table.name() + " has no column " + name + ".",
                    (Names.suggestion(name, known) + " " + otherWayOut).strip()));
  }

  static void requireDistinct(List<String> names, String wayOut) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(Names.key(name))) {
        throw EngineErrors.DUPLICATE_COLUMN.error("the column " + name + " appears twice.", wayOut);
      }
    }
  }

  /**
   * What a CREATE finds under its name.
   *
   * @param keep whether IF NOT EXISTS leaves nothing to do
   */
  record Claim(String name, Optional<TableDefinition> existing, boolean keep) {
    /** Puts the new table in the old one's place. */
    void settle(Transaction transaction, TableDefinition table) {
      existing.ifPresent(transaction.of(table)::remove);
      transaction.of(table).add(table);
    }
  }

  Claim claim(
      SqlIdentifier name, Statement.IfExists ifExists, Class<? extends TableDefinition> kind) {
    if (AttachedName.isTemporary(name)) {
      claimTemporary(name, ifExists, kind);
    }
    Optional<TableDefinition> existing = catalogOf(name).transaction().find(nameOf(name));
    existing.ifPresent(planner.context().catalog()::requireShown);
    if (existing.isPresent() && ifExists != Statement.IfExists.KEEP) {
      String taken = existing.get().kindName() + " " + existing.get().name();
      if (!kind.isInstance(existing.get())) {
        throw planner.located(
            name,
            StoreErrors.TABLE_EXISTS.error(
                "there is already a " + taken + ".", "DROP it first, or choose another name."));
      }
      if (ifExists == Statement.IfExists.FAIL) {
        throw planner.located(name, taken(taken));
      }
    }
    return new Claim(
        nameOf(name), existing, existing.isPresent() && ifExists == Statement.IfExists.KEEP);
  }

  private void claimTemporary(
      SqlIdentifier name, Statement.IfExists ifExists, Class<? extends TableDefinition> kind) {
    if (kind != StoredTable.class) {
      throw planner.located(
          name,
          SqlErrors.WRONG_KIND_OF_TABLE.error(
              "the schema temp holds only tables.", "Make it in main.main."));
    }
    if (ifExists == Statement.IfExists.KEEP) {
      requireNotLost(name);
    }
    planner.context().session().temporaryTables().claim(nameOf(name));
  }

  static PenstockException taken(String table) {
    return StoreErrors.TABLE_EXISTS.error(
        "there is already a " + table + ".",
        "Write CREATE OR REPLACE to replace it, or IF NOT EXISTS to keep it.");
  }

  static boolean isSystem(SqlIdentifier name) {
    List<String> parts = AttachedName.inWorkspace(name);
    return parts.size() == 2
        && Set.of(StatementContext.SYS, StatementContext.INFORMATION)
            .contains(Names.key(parts.get(0)));
  }

  static boolean shareDatabase(Target one, Target other) {
    return (one instanceof AttachedTable first && other instanceof AttachedTable second)
        ? first.link().equals(second.link())
        : one instanceof StoredTable mine
            && other instanceof StoredTable theirs
            && mine.isTemporary() == theirs.isTemporary();
  }
}
