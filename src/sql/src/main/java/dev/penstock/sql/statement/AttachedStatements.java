package dev.penstock.sql.statement;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.engine.RowCounts;
import dev.penstock.parser.Statement;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.Rehearser;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.VisibleCatalog;
import dev.penstock.sql.plan.AttachedName;
import dev.penstock.sql.plan.Planner;
import dev.penstock.store.Registry;
import dev.penstock.store.Transaction;
import dev.penstock.store.attached.AttachedDefinition;
import dev.penstock.store.attached.AttachedErrors;
import dev.penstock.store.attached.AttachedTable;
import dev.penstock.store.attached.Attachment;
import dev.penstock.store.attached.Link;
import dev.penstock.store.attached.Links;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;

/** ATTACH and DETACH, and the statements on attached tables that need no flow. */
final class AttachedStatements {
  private final Planner planner;
  private final Transaction transaction;
  private final Tables tables;

  AttachedStatements(Planner planner) {
    this.planner = planner;
    this.transaction = planner.context().transaction();
    this.tables = new Tables(planner);
  }

  /** Empty for any other statement. */
  Optional<Outcome> execute(Statement statement) {
    if (statement instanceof Statement.Attach attach) {
      return done(0, attach(attach));
    }
    if (statement instanceof Statement.Detach detach) {
      return done(0, detach(detach));
    }
    if (statement instanceof Statement.CreateTable create && AttachedName.isMeant(create.name())) {
      return Optional.of(new AttachedCreation(planner, create).execute());
    }
    if (statement instanceof Statement.Truncate truncate
        && AttachedName.isMeant(truncate.table())) {
      AttachedTable table = tables.requireAttached(truncate.table());
      BookmarkRules.settle(table, planner.context());
      AttachedDefinition.truncate(table);
      return done(0, "Emptied table " + table.name() + ".");
    }
    if (statement instanceof Statement.Change change && deletesAll(change)) {
      AttachedTable table = tables.requireAttached(change.target().table());
      long rows = AttachedDefinition.deleteAll(table);
      return done(rows, "Deleted " + RowCounts.text(rows) + " from " + table.name() + ".");
    }
    return Optional.empty();
  }

  boolean deletesAll(Statement.Change change) {
    return planner.context().clauses().errorLog() == null
        && AttachedName.isMeant(change.target().table())
        && change.source() == null
        && change.condition() == null
        && change.actions().get(0).deletes();
  }

  private static Optional<Outcome> done(long rows, String summary) {
    return Optional.of(new Outcome.Done(rows, summary));
  }

  /** The same ATTACH may run again, as at the top of a nightly script. */
  private String attach(Statement.Attach attach) {
    String name = attach.name().getSimple();
    if (!planner.context().permissions().knows(name)) {
      throw Permissions.refusal("attach a database as " + name, "--database " + name);
    }
    planner.context().secrecy().allowConnectionErrors();
    if (StatementContext.OWN_SCHEMAS.contains(Names.key(name)) || name.startsWith("$")) {
      throw planner.located(
          attach.name(),
          AttachedErrors.DATABASE_EXISTS.error(
              "the name " + name + " is Penstock's own.", "Choose another."));
    }
    Optional<Attachment> existing = attached(name);
    if (existing.isPresent() && attach.ifExists() == Statement.IfExists.KEEP) {
      return "Kept " + name + ", which is attached.";
    }
    Map<String, Attachment.Setting> options = new LinkedHashMap<>();
    for (Statement.Option option : attach.options()) {
      options.put(option.name().getSimple(), setting(option.setting(), option.name().getSimple()));
    }
    Attachment.Setting url = setting(attach.url(), "the URL");
    // A stand-in must never be taken for a host.
    if (planner.context().rehearser().filter(Rehearser::hasGuessed).isPresent()) {
      throw Rehearser.NOT_KNOWN.error("the database is not known.", "");
    }
    Attachment database =
        transaction
            .links()
            .connector()
            .attach(
                name,
                url,
                options,
                planner.context().variables().secrets()::areIn,
                planner.context().activity());
    if (existing.equals(Optional.of(database))) {
      return "Attached " + name + ".";
    }
    if (existing.isPresent() && attach.ifExists() == Statement.IfExists.FAIL) {
      throw planner.located(
          attach.name(),
          AttachedErrors.DATABASE_EXISTS.error(
              name + " is already attached, with another URL or other options.",
              "Write ATTACH OR REPLACE to replace it, or choose another name."));
    }
    requireIdle(attach.name());
    Registry.ATTACHMENTS.put(transaction, name, database);
    return "Attached " + name + ".";
  }

  private Attachment.Setting setting(Statement.Setting setting, String meaning) {
    try {
      return new Attachment.Setting(
          planner.text(setting.value(), meaning), setting.fromEnvironment());
    } catch (PenstockException e) {
      // Its own words could quote a password.
      throw planner.located(
          setting.value(),
          e.code()
              .error(
                  meaning + " is NULL or cannot be computed.",
                  "Give text in single quotes, a variable, or ENV 'NAME'."));
    }
  }

  private Optional<Attachment> attached(String name) {
    return Registry.ATTACHMENTS.find(transaction, name);
  }

  private void requireIdle(SqlIdentifier name) {
    if (transaction.links().find(name.getSimple()).filter(Link::isWriting).isPresent()) {
      throw planner.located(
          name,
          SqlErrors.TRANSACTION_STATE.error(
              "this transaction has work in " + name + ".", "COMMIT or ROLLBACK it first."));
    }
  }

  private String detach(Statement.Detach detach) {
    String name = detach.name().getSimple();
    VisibleCatalog catalog = planner.context().catalog();
    if (catalog.database(name).isEmpty()) {
      if (detach.ifExists()) {
        return "Nothing to detach.";
      }
      throw planner.located(detach.name(), Links.noSuchDatabase(name, catalog.databases()));
    }
    requireIdle(detach.name());
    Registry.ATTACHMENTS.remove(transaction, name);
    return "Detached " + name + ".";
  }

  /** Says what was dropped, if anything. */
  Optional<String> drop(SqlIdentifier name, Statement.Drop drop) {
    AttachedName attached = tables.attachedName(name);
    Optional<AttachedTable> table = planner.at(name, attached::find);
    if (table.isEmpty() && !drop.ifExists()) {
      throw planner.located(name, attached.noSuchTable());
    }
    table.ifPresent(found -> BookmarkRules.settle(found, planner.context()));
    table.ifPresent(found -> AttachedDefinition.drop(found, drop.view()));
    return table.map(found -> (drop.view() ? "view " : "table ") + found.name());
  }
}
