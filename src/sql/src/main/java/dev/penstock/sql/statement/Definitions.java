package dev.penstock.sql.statement;

import dev.penstock.api.Column;
import dev.penstock.parser.Alteration;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Script;
import dev.penstock.parser.Statement;
import dev.penstock.sql.Naming;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.plan.AttachedName;
import dev.penstock.sql.plan.Planner;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Home;
import dev.penstock.store.Registry;
import dev.penstock.store.StoredTable;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.View;
import dev.penstock.store.VirtualTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The statements that make, change and drop what the catalog holds. */
final class Definitions {
  private final Planner planner;
  private final StatementContext context;
  private final Tables tables;

  Definitions(Planner planner) {
    this.planner = planner;
    this.context = planner.context();
    this.tables = new Tables(planner);
  }

  Outcome execute(Statement statement) {
    if (statement instanceof Statement.CreateTable create) {
      return new TableCreation(planner, create).execute();
    }
    if (statement instanceof Statement.CreateVirtualTable create) {
      return create(
          tables.claim(create.name(), create.ifExists(), VirtualTable.class),
          name -> VirtualTables.define(name, create, planner));
    }
    if (statement instanceof Statement.CreateView create) {
      return create(
          tables.claim(create.name(), create.ifExists(), View.class), name -> view(name, create));
    }
    if (statement instanceof Statement.CreateFunction create) {
      return FunctionDefinitions.create(create, planner);
    }
    if (statement instanceof Statement.DropFunction drop) {
      return FunctionDefinitions.drop(drop, planner);
    }
    if (statement instanceof Statement.ResetBookmark reset) {
      return BookmarkRules.reset(reset, planner);
    }
    if (statement instanceof Statement.AlterTable alter) {
      return alter.alteration() instanceof Alteration.Refresh
          ? VirtualTables.refresh(alter.table(), planner)
          : new Alterations(planner, alter.table()).alter(alter.alteration());
    }
    if (statement instanceof Statement.RenameTable rename) {
      return new Alterations(planner, rename.table()).rename(rename.newName());
    }
    if (statement instanceof Statement.Comment comment) {
      return Comments.set(comment, planner);
    }
    if (statement instanceof Statement.Truncate truncate) {
      return new Alterations(planner, truncate.table()).truncate();
    }
    return statement instanceof Statement.DropIndex drop
        ? Alterations.dropIndex(planner, drop)
        : drop((Statement.Drop) statement);
  }

  private Outcome create(Tables.Claim claim, Function<String, TableDefinition> define) {
    if (claim.keep()) {
      return kept(claim);
    }
    TableDefinition table = define.apply(claim.name());
    context.catalog().requireShown(table);
    context.transaction().startWriting();
    claim.settle(context.transaction(), table);
    if (table instanceof View view && claim.existing().isPresent()) {
      // Only now can it be seen whether the new view reads itself.
      planner.plan(view);
    }
    return created(claim, table);
  }

  static Outcome kept(Tables.Claim claim) {
    return new Outcome.Done(0, "Kept " + claim.name() + ", which exists.");
  }

  static Outcome created(Tables.Claim claim, TableDefinition table) {
    return new Outcome.Done(
        0,
        (claim.existing().isPresent() ? "Replaced " : "Created ")
            + table.kindName()
            + " "
            + table.name()
            + ".");
  }

  /** For text that the catalog would keep. */
  static void requireNoSecret(@Nullable String text, SqlNode place, Planner planner) {
    if (planner.context().activity().masks()
        && planner.context().variables().secrets().areIn(text)) {
      throw planner.located(
          place,
          SqlErrors.SECRET_STORED.error(
              "this would store a secret in the catalog.",
              "Call the source in the query itself, or name an environment variable where it takes one."));
    }
  }

  private View view(String name, Statement.CreateView create) {
    ParsedStatement text = Script.parse("", create.query().text()).get(0);
    if (text.parameterCount() > 0 || text.usesVariables()) {
      throw SqlErrors.UNBOUND_PARAMETER.error(
          "a view cannot have parameters or variables.", "Write the values into its query.");
    }
    Home home = context.naming().home();
    List<Column> columns =
        planner
            .within(context.with(new Naming(home, Naming.Temporary.REFUSED)))
            .plan(create.query().node())
            .columns();
    List<String> aliases = create.columns().stream().map(SqlIdentifier::getSimple).toList();
    if (!aliases.isEmpty() && aliases.size() != columns.size()) {
      throw planner.located(
          create.name(),
          SqlErrors.COLUMNS_DO_NOT_MATCH.error(
              aliases.size() + " columns are named, and the query has " + columns.size() + ".",
              "Name them all, or none."));
    }
    List<ColumnDefinition> saved =
        IntStream.range(0, columns.size())
            .mapToObj(
                at ->
                    ColumnDefinition.of(
                        aliases.isEmpty()
                            ? columns.get(at)
                            : columns.get(at).named(aliases.get(at))))
            .toList();
    Tables.requireDistinct(
        saved.stream().map(ColumnDefinition::name).toList(), "Rename one with AS.");
    return new View(
        name,
        create.query().text(),
        currentFolder().toString(),
        aliases,
        saved,
        context.permissions().asMaker(),
        home.equals(Home.MAIN) ? null : home);
  }

  private static Path currentFolder() {
    return Path.of("").toAbsolutePath();
  }

  private Outcome drop(Statement.Drop drop) {
    List<String> dropped = new ArrayList<>();
    for (SqlIdentifier name : drop.names()) {
      if (AttachedName.isMeant(name)) {
        new AttachedStatements(planner).drop(name, drop).ifPresent(dropped::add);
        continue;
      }

      if (tables.isLost(name)) {
        context.session().temporaryTables().claim(tables.nameOf(name));
        continue;
      }
      if (drop.ifExists() && tables.find(name).isEmpty()) {
        continue;
      }
      TableDefinition table = tables.require(name);
      if (drop.view() != (table instanceof View)) {
        throw planner.located(
            name,
            SqlErrors.WRONG_KIND_OF_TABLE.error(
                table.name() + " is a " + table.kindName() + ".",
                drop.view() ? "Use DROP TABLE." : "Use DROP VIEW."));
      }
      context.transaction().of(table).remove(table);
      Registry.REMARKS.remove(context.transaction().of(table), table.name());
      if (table instanceof StoredTable stored) {
        BookmarkRules.settle(stored, context);
      }
      dropped.add(table.kindName() + " " + table.name());
    }
    return new Outcome.Done(
        0, dropped.isEmpty() ? "Nothing to drop." : "Dropped " + String.join(", ", dropped) + ".");
  }
}
