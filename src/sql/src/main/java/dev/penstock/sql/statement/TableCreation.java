package dev.penstock.sql.statement;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.parser.Statement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.operator.CallRewrites;
import dev.penstock.sql.plan.AttachedName;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.Query;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoreErrors;
import dev.penstock.store.StoredTable;
import dev.penstock.store.TableSource;
import dev.penstock.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE, with or without a query. The table appears, or replaces another, at the commit. */
final class TableCreation {
  private final Planner planner;
  private final Statement.CreateTable create;
  private final Transaction transaction;
  private final Tables.Claim claim;

  TableCreation(Planner planner, Statement.CreateTable create) {
    this.planner = planner;
    this.create = create;
    this.transaction = planner.context().transaction();
    this.claim = new Tables(planner).claim(create.name(), create.ifExists(), StoredTable.class);
  }

  /** The load, if there is a query and the table is to be made. */
  Optional<Load> load() {
    if (create.query() == null || claim.keep()) {
      return Optional.empty();
    }
    Query query = planner.plan(create.query());
    StoredTable table = shape(planner, create, claim.name(), query);
    FlowBuilder flow = new FlowBuilder();
    new Inserts(planner).into(flow, planner.lower(query, flow), table, table.columns());
    return Optional.of(
        new Load(
            flow.build(),
            List.of(table),
            () -> makeRoom(table),
            () -> claim.settle(transaction, table),
            "Loaded %s into the new " + table.kindName() + " " + table.name() + "."));
  }

  private void makeRoom(StoredTable table) {
    transaction.of(table).startWriting();
    claim.existing().ifPresent(old -> BookmarkRules.settle((StoredTable) old, planner.context()));
    transaction.of(table).makeStorage(table, null);
  }

  /** The columns and keys that the statement declares, or that its query gives. */
  static StoredTable shape(
      Planner planner, Statement.CreateTable create, String name, @Nullable Query query) {
    if (query == null) {
      return define(
          planner,
          create,
          name,
          create.columns().stream().map(spec -> column(planner, spec, null)).toList());
    }
    List<Statement.ColumnSpec> specs = create.columns();
    if (!specs.isEmpty() && specs.size() != query.columns().size()) {
      throw planner.located(
          create.name(),
          SqlErrors.COLUMNS_DO_NOT_MATCH.error(
              specs.size()
                  + " columns are declared, and the query has "
                  + query.columns().size()
                  + ".",
              "Declare them all, or none."));
    }
    List<ColumnDefinition> columns = new ArrayList<>();
    for (Column column : query.columns()) {
      Type type = column.type().withNullable(true);
      columns.add(
          specs.isEmpty()
              ? new ColumnDefinition(column.name(), type, null, null)
              : column(planner, specs.get(columns.size()), type));
    }
    return define(planner, create, name, columns);
  }

  /** Makes the table empty, or leaves the one that is there. */
  Outcome execute() {
    if (claim.keep()) {
      return Definitions.kept(claim);
    }
    StoredTable table = shape(planner, create, claim.name(), null);
    makeRoom(table);
    claim.settle(transaction, table);
    return Definitions.created(claim, table);
  }

  /** A declared column. One with no type has that of the query's column. */
  static ColumnDefinition column(
      Planner planner, Statement.ColumnSpec spec, @Nullable Type ofQuery) {
    String name = spec.name().getSimple();
    Type type =
        spec.type() == null
            ? ofQuery
            : planner.at(spec.name(), () -> CallRewrites.typeOf(requireNonNull(spec.type())));
    if (type == null) {
      throw planner.located(
          spec.name(),
          ErrorCode.WRONG_TYPE.error(
              "column " + name + " has no type.", "Give one, such as VARCHAR or INTEGER."));
    }
    String defaultSql = spec.defaultValue() == null ? null : spec.defaultValue().text();
    Statement.Identity identity = spec.identity();
    return checked(
        planner,
        spec.name(),
        new ColumnDefinition(
            name,
            type.withNullable(!spec.notNull() && identity == null),
            defaultSql,
            identity == null
                ? null
                : new ColumnDefinition.Numbering(
                    identity.start(), identity.step(), identity.always())));
  }

  /**
   * The column, if it is sound. Its default is tried now, so that a bad one does not wait for a
   * load.
   */
  static ColumnDefinition checked(Planner planner, SqlNode place, ColumnDefinition column) {
    if (column.identity() && (!column.type().isInteger() || column.defaultSql() != null)) {
      throw planner.located(
          place,
          ErrorCode.WRONG_TYPE.error(
              "an identity column must be an integer with no other default.",
              "Make " + column.name() + " a BIGINT."));
    }
    ColumnDefinition.Numbering numbering = column.numbering();
    if (numbering != null) {
      planner.at(place, () -> checked(column, numbering));
    }
    Constant byDefault =
        planner.at(
            place,
            () ->
                Constant.evaluate(Assignments.converted(column, planner.declaredDefault(column))));
    if (column.defaultSql() != null && byDefault.value() == null && !column.type().nullable()) {
      throw planner.located(
          place,
          StoreErrors.NULL_NOT_ALLOWED.error(
              "column " + column.name() + " takes no NULL, and its default is NULL.",
              "Give it another default, or none."));
    }
    return column;
  }

  private static Constant checked(ColumnDefinition column, ColumnDefinition.Numbering numbering) {
    if (numbering.step() == 0) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "column " + column.name() + " would count in steps of 0.", "Give a step such as 1.");
    }
    Constant.evaluate(Assignments.converted(column, new Constant(Type.BIGINT, numbering.step())));
    return Constant.evaluate(
        Assignments.converted(column, new Constant(Type.BIGINT, numbering.start())));
  }

  private static StoredTable define(
      Planner planner, Statement.CreateTable create, String name, List<ColumnDefinition> columns) {
    StoredTable draft = StoredTable.fresh(name, columns, List.of());
    List<StoredTable.Index> indexes = new ArrayList<>();
    for (Statement.KeySpec key : create.keys()) {
      List<String> names =
          new Tables(planner)
              .columns(draft, key.columns()).stream().map(ColumnDefinition::name).toList();
      indexes.add(
          new StoredTable.Index(
              "",
              key.primary() ? StoredTable.Index.Kind.PRIMARY : StoredTable.Index.Kind.UNIQUE,
              names));
    }
    planner.context().catalog().requireShown(draft);
    return planner
        .at(create.name(), () -> checked(name, columns, indexes))
        .temporaryIf(AttachedName.isTemporary(create.name()));
  }

  /**
   * A new table of these parts, if they make one. The columns of its primary key become NOT NULL.
   */
  static StoredTable checked(
      String name, List<ColumnDefinition> columns, List<StoredTable.Index> indexes) {
    Tables.requireDistinct(
        Stream.concat(
                columns.stream().map(ColumnDefinition::name), Stream.of(TableSource.ROW_ID.name()))
            .toList(),
        "Give each column its own name.");
    List<StoredTable.Index> primary =
        indexes.stream().filter(index -> index.kind() == StoredTable.Index.Kind.PRIMARY).toList();
    if (primary.size() > 1 || columns.stream().filter(ColumnDefinition::identity).count() > 1) {
      throw SqlErrors.INVALID_SQL.error(
          "a table has at most one primary key and one identity column.",
          "Write PRIMARY KEY (a, b) for a key of two columns.");
    }
    if (columns.isEmpty() || columns.size() > StoredTable.MOST_COLUMNS) {
      throw SqlErrors.INVALID_SQL.error(
          "a table has from 1 to " + StoredTable.MOST_COLUMNS + " columns.", "");
    }
    List<String> key = primary.isEmpty() ? List.of() : primary.get(0).columns();
    return StoredTable.fresh(
        name,
        columns.stream()
            .map(
                column ->
                    key.contains(column.name())
                        ? new ColumnDefinition(
                            column.name(),
                            column.type().withNullable(false),
                            column.defaultSql(),
                            column.numbering())
                        : column)
            .toList(),
        indexes);
  }
}
