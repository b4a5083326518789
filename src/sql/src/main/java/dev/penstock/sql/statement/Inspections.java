package dev.penstock.sql.statement;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.engine.RowCounts;
import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowDiagram;
import dev.penstock.engine.flow.FlowMermaid;
import dev.penstock.engine.flow.FlowText;
import dev.penstock.engine.run.FlowRun;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.parser.Selects;
import dev.penstock.parser.Statement;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.VisibleCatalog;
import dev.penstock.sql.listing.Lister;
import dev.penstock.sql.listing.Search;
import dev.penstock.sql.plan.AttachedName;
import dev.penstock.sql.plan.FullNames;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.SavedCall;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Home;
import dev.penstock.store.StoredTable;
import dev.penstock.store.VirtualTable;
import dev.penstock.store.attached.AttachedColumn;
import dev.penstock.store.attached.AttachedTable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** EXPLAIN, DESCRIBE and SHOW TABLES. */
final class Inspections {
  static final List<Column> PLAN = texts("plan");
  static final List<Column> DESCRIPTION =
      texts("column_name", "column_type", "nullable", "key", "default");
  static final List<Column> TABLES = texts("name", "kind");

  static final List<Column> DATABASES = texts("name", "url", "options");

  private Inspections() {}

  private static List<Column> texts(String... names) {
    return Stream.of(names).map(name -> new Column(Column.UNUSED, name, Type.VARCHAR)).toList();
  }

  private static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }

  static List<List<@Nullable Object>> tables(Statement.ShowTables show, Planner planner) {
    StatementContext context = planner.context();
    SqlIdentifier from = show.from();
    SqlIdentifier anyTable =
        new FullNames(context)
            .ofNew(
                from == null
                    ? new SqlIdentifier("?", SqlParserPos.ZERO)
                    : from.plus("?", SqlParserPos.ZERO));
    Stream<List<@Nullable Object>> temporary =
        (from == null || AttachedName.isTemporary(anyTable))
            ? rowsOf(context.catalog().temporary())
            : Stream.empty();
    return Stream.concat(temporary, planner.at(anyTable, () -> neighbours(anyTable, context)))
        .toList();
  }

  private static Stream<List<@Nullable Object>> neighbours(
      SqlIdentifier table, StatementContext context) {
    if (AttachedName.isMeant(table)) {
      AttachedName schema = AttachedName.of(table, context);
      return schema.catalog().tables(schema.link(), schema.schema()).entrySet().stream()
          .map(found -> row(found.getKey(), found.getValue()));
    }
    if (Tables.isSystem(table)) {
      return new Lister(context.catalog(), Home.MAIN, context.components())
              .tables(Search.named(null, AttachedName.inWorkspace(table).get(0), null), null)
              .rows()
              .stream()
              .map(found -> row(found.get(2), "system table"));
    }
    return AttachedName.isTemporary(table) ? Stream.empty() : rowsOf(context.catalog());
  }

  private static Stream<List<@Nullable Object>> rowsOf(VisibleCatalog catalog) {
    return catalog.tables().stream().map(table -> row(table.name(), table.kindName()));
  }

  static List<List<@Nullable Object>> databases(StatementContext context) {
    return context.catalog().databases().stream()
        .map(
            database ->
                !context.permissions().isOwner()
                    ? row(database.name(), null, null)
                    : row(
                        database.name(),
                        database.url().toString(),
                        database.options().entrySet().stream()
                            .map(option -> option.getKey() + " " + option.getValue())
                            .collect(joining(", "))))
        .toList();
  }

  static List<List<@Nullable Object>> describe(Statement.Describe describe, Planner planner) {
    SqlNode subject = describe.subject();
    if (subject instanceof SqlIdentifier name && AttachedName.isMeant(name)) {
      AttachedTable table = new Tables(planner).requireAttached(name);
      List<String> key = table.key().stream().map(AttachedColumn::name).toList();
      List<StoredTable.Index> indexes =
          List.of(new StoredTable.Index("", StoredTable.Index.Kind.PRIMARY, key));
      return table.attachedColumns().stream()
          .map(column -> describe(column.definition(), indexes))
          .toList();
    }
    if (subject instanceof SqlIdentifier name
        && !Tables.isSystem(name)
        && new Tables(planner).require(name) instanceof StoredTable table) {

      return table.columns().stream().map(column -> describe(column, table.indexes())).toList();
    }
    if (subject instanceof SqlIdentifier name
        && !Tables.isSystem(name)
        && new Tables(planner).require(name) instanceof VirtualTable table
        && new SavedCall(planner, table).isWriteOnly()) {
      return table.columns().stream().map(column -> describe(column, List.of())).toList();
    }
    return planner
        .plan(subject instanceof SqlIdentifier ? Selects.allFrom(subject) : subject)
        .columns()
        .stream()
        .map(column -> describe(ColumnDefinition.of(column), List.of()))
        .toList();
  }

  private static List<@Nullable Object> describe(
      ColumnDefinition column, List<StoredTable.Index> indexes) {
    String key =
        indexes.stream()
            .filter(
                index ->
                    index.kind() != StoredTable.Index.Kind.PLAIN
                        && index.columns().contains(column.name()))
            .map(StoredTable.Index::kind)
            .sorted()
            .findFirst()
            .map(kind -> kind == StoredTable.Index.Kind.PRIMARY ? "PRIMARY KEY" : "UNIQUE")
            .orElse(null);
    return row(
        column.name(),
        column.type().toString(),
        column.type().nullable() ? "YES" : "NO",
        key,
        column.identity() ? "IDENTITY" : column.defaultSql());
  }

  static List<List<@Nullable Object>> explain(
      Statements statements, Statement.Explain explain, Planner planner) {
    StatementContext context = planner.context();
    Flow flow;
    Supplier<FlowRun> runner;
    if (explain.statement() instanceof Statement.Query query) {
      FlowBuilder builder = new FlowBuilder();
      builder.add(
          new ResultStream.Result((batch, task) -> {}),
          planner.lower(planner.plan(query.query()), builder));
      flow = builder.build();
      runner = () -> ran(builder.build(), context);
    } else {
      Load load =
          statements
              .loadOf(explain.statement())
              .orElseThrow(
                  () ->
                      ErrorCode.NOT_SUPPORTED.error(
                          "this statement moves no rows, so it has no flow to explain.",
                          "EXPLAIN a query, or a statement that loads or changes rows."));
      BookmarkRules.check(load, context);
      flow = load.flow();
      runner = () -> load.run(planner);
    }
    context.activity().watch().ifPresent(watch -> watch.show(flow, context.diagramTerms()));
    FlowRun run = explain.analyze() ? runner.get() : null;
    if (explain.format() == Statement.Explain.Format.MERMAID) {
      FlowDiagram diagram = FlowDiagram.of(flow, context.diagramTerms());
      return FlowMermaid.lines(diagram, run == null ? List.of() : run.counts()).stream()
          .map(line -> row(line))
          .toList();
    }
    Optional<List<String>> places =
        context.engine().cluster().map(cluster -> cluster.placesOf(flow));
    IntFunction<String> remark =
        node ->
            places.map(all -> ", " + all.get(node)).orElse("")
                + (run == null ? "" : measured(run, node));
    return (context.secrecy().borrowsSql()
            ? FlowText.outline(flow, remark)
            : FlowText.lines(flow, remark))
        .stream().map(line -> row(line)).toList();
  }

  private static FlowRun ran(Flow flow, StatementContext context) {
    context.announceFlow();
    FlowRun run = new FlowRun(flow, context.engine(), context.activity());
    run.run();
    return run;
  }

  private static String measured(FlowRun run, int node) {
    return String.format(
        Locale.ROOT,
        ", %s%s%s, %,d ms",
        RowCounts.text(run.rowsOut(node)),
        unlessNone(run.rowsFiltered(node), "filtered"),
        unlessNone(run.rowsRejected(node), "rejected"),
        run.timeIn(node).toMillis());
  }

  private static String unlessNone(long rows, String fate) {
    return rows == 0 ? "" : String.format(Locale.ROOT, ", %,d %s", rows, fate);
  }
}
