package dev.penstock.sql.statement;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.engine.RowCounts;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.run.BadRowLog;
import dev.penstock.engine.run.FlowRun;
import dev.penstock.parser.Clauses;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Script;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.plan.AttachedName;
import dev.penstock.sql.plan.Planner;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.Target;
import dev.penstock.store.Transaction;
import dev.penstock.store.attached.AttachedDefinition;
import dev.penstock.store.attached.AttachedTable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** The table of LOG ERRORS INTO, and the rules by which a load has too many bad rows. */
final class ErrorTable implements AutoCloseable {
  private static final long ALL_REJECTED_FROM = 100;
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

  private final Planner planner;
  private final StatementContext context;
  private final Clauses.ErrorLog clause;
  private final Optional<BigDecimal> limit;
  private final Target table;
  private final BadRowLog rows;
  private final boolean commitsWithLoad;

  // The loads of a package share its id, so rows that go ahead of one are told apart until it ends.
  private final String idAhead;

  private boolean savedApart;

  /** Makes the table if it is absent, in a transaction of its own. */
  ErrorTable(Planner user, Clauses.ErrorLog clause, List<Target> destinations) {
    Permissions permissions = user.context().permissions();

    // A writer may add to an error table that they cannot see.
    this.planner = user.within(user.context().with(permissions.plus(Grant.ERRORS)));
    this.context = planner.context();
    this.clause = clause;
    this.limit = Optional.ofNullable(clause.limit()).map(this::limitOf);
    if (destinations.stream().anyMatch(this::isNamed)) {
      throw planner.located(
          clause.table(),
          SqlErrors.INVALID_SQL.error(
              "the error table is also the load's destination.", "Give it another name."));
    }
    this.table = findOrCreate();
    planner.at(clause.table(), () -> columnsOf(table));
    this.commitsWithLoad =
        !destinations.isEmpty()
            && destinations.stream().allMatch(each -> Tables.shareDatabase(each, table));
    String own = UUID.randomUUID().toString();
    this.idAhead = context.session().attendant().runId().map(run -> run + "/" + own).orElse(own);
    long most =
        clause.percent() ? Long.MAX_VALUE : limit.map(BigDecimal::longValue).orElse(Long.MAX_VALUE);
    this.rows =
        new BadRowLog(
            context.session().attendant().runId().orElse(own),
            most,
            context.engine(),
            context.activity());
  }

  private BigDecimal limitOf(SqlNode written) {
    BigDecimal value = new BigDecimal(planner.text(written, "the limit"));
    boolean sound =
        clause.percent()
            ? value.compareTo(HUNDRED) <= 0
            : value.stripTrailingZeros().scale() <= 0
                && value.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) <= 0;
    if (!sound) {
      throw planner.located(
          written,
          ErrorCode.BAD_ARGUMENT.error(
              value + " is not a limit.", "Give a whole number of rows, or up to 100 PERCENT."));
    }
    return value;
  }

  private boolean isNamed(Target destination) {
    SqlIdentifier name = clause.table();
    return destination.isTemporary() == AttachedName.isTemporary(name)
        && destination
            .name()
            .equalsIgnoreCase(
                AttachedName.isMeant(name)
                    ? new Tables(planner).attachedName(name).toString()
                    : new Tables(planner).nameOf(name));
  }

  private Target findOrCreate() {
    Tables tables = new Tables(planner);
    SqlIdentifier name = clause.table();
    if (AttachedName.isMeant(name)) {
      Optional<AttachedTable> found = tables.attachedName(name).find();
      if (found.isPresent()) {
        return found.get();
      }
    } else if (tables.find(name).isPresent()) {
      return tables.requireTarget(name);
    }
    apart(this::create);
    return tables.requireTarget(name);
  }

  /** The table as found at the start, on the connection of this planner's transaction. */
  private Target tableFor(Planner on) {
    return table instanceof AttachedTable found
        ? new AttachedTable(
            on.context().transaction().links().require(found.link().name()),
            found.schema(),
            found.nativeName(),
            found.table(),
            found.attachedColumns(),
            found.key(),
            found.plain())
        : table;
  }

  private void create(Planner on) {
    String columns =
        BadRowLog.COLUMNS.stream()
            .map(column -> column.name() + " " + column.type())
            .collect(joining(", "));
    execute(on, "CREATE TABLE IF NOT EXISTS " + quotedName() + " (" + columns + ")");
  }

  private String quotedName() {
    return clause.table().names.stream()
        .map(name -> '"' + name.replace("\"", "\"\"") + '"')
        .collect(joining("."));
  }

  private static void execute(Planner on, String sql) {
    ParsedStatement statement = Script.parse("", sql).get(0);
    new Statements(new Planner(on.context(), statement.source())).execute(statement.syntax());
  }

  private static List<ColumnDefinition> columnsOf(Target table) {
    return BadRowLog.COLUMNS.stream()
        .map(
            column ->
                Tables.column(
                    table,
                    column.name(),
                    "Name a table that is not there yet, and it is made for the bad rows."))
        .toList();
  }

  BadRowLog rows() {
    return rows;
  }

  /** Throws if the rows that were rejected, out of so many read, are too many. */
  void judge(long read, boolean anyWentElsewhere) {
    // With several tables, one row can be rejected for each.
    long rejected = Math.min(rows.size(), read);
    if (limit.isEmpty() && !anyWentElsewhere && read >= ALL_REJECTED_FROM && rejected >= read) {
      throw rows.tooMany("all of its " + RowCounts.text(read) + " were rejected");
    }
    if (clause.percent()
        && BigDecimal.valueOf(rejected)
                .multiply(HUNDRED)
                .compareTo(limit.orElseThrow().multiply(BigDecimal.valueOf(read)))
            > 0) {
      throw rows.tooMany(
          rejected
              + " of its "
              + RowCounts.text(read)
              + " were rejected, which is more than "
              + limit.orElseThrow()
              + " percent");
    }
  }

  /**
   * Saves the rows of a load that is about to commit. Where they cannot commit with it they commit
   * first, and are marked afterwards, so that no kill can lose one.
   */
  void saveForCommit() {
    if (rows.size() == 0) {
      return;
    }
    if (commitsWithLoad) {
      insert(planner, rows.runId(), true);
      return;
    }
    if (context.transaction().hasChanged(table)) {
      throw SqlErrors.TRANSACTION_STATE.error(
          "the rejected rows must commit before the load, and this transaction has work in their database.",
          "COMMIT first, or keep the error table in the destination's database.");
    }
    apart(on -> insert(on, idAhead, false));
    savedApart = true;
  }

  /** For a load that has done its part: the rows that went ahead are marked when it commits. */
  void markOnCommit() {
    if (savedApart) {
      context.transaction().afterCommit(() -> apart(on -> mark(on, true)));
    }
  }

  private void mark(Planner on, boolean committed) {
    String flag = BadRowLog.LOAD_COMMITTED.name();
    String key = BadRowLog.RUN_ID.name();
    if (tableFor(on) instanceof AttachedTable attached) {
      AttachedDefinition.relabel(attached, flag, committed, key, idAhead, rows.runId());
    } else {
      execute(
          on,
          String.format(
              Locale.ROOT,
              "UPDATE %s SET %s = %s, %s = '%s' WHERE %s = '%s'",
              quotedName(),
              flag,
              committed,
              key,
              rows.runId(),
              key,
              idAhead));
    }
  }

  /** Saves the rows of a load that failed, once its work has been undone. */
  void saveAfterFailure() {
    if ((savedApart && idAhead.equals(rows.runId()))
        || rows.size() == 0
        || context.activity().isStopped()) {
      return;
    }
    try {
      if (savedApart) {
        apart(on -> mark(on, false));
      } else if (context.transaction().hasChanged(table)) {
        // Such a transaction may hold the table, or be the only one to see it.
        insert(planner, rows.runId(), false);
      } else {
        apart(on -> insert(on, rows.runId(), false));
      }
    } catch (PenstockException e) {
      throw e.at("the rejected rows could not be saved");
    } finally {
      context.transaction().links().closeIdle();
    }
  }

  private void insert(Planner on, String underId, boolean loadCommitted) {
    Target target = tableFor(on);
    FlowBuilder flow = new FlowBuilder();
    Configured source =
        new Configured(
            "rejected rows",
            "",
            rows.source(underId, loadCommitted, table instanceof AttachedTable));
    Inserts inserts = new Inserts(on);
    FlowPath all = flow.source(source, BadRowLog.COLUMNS, List.of());
    inserts.into(
        flow,
        all.with(all.columns().stream().filter(column -> isKept(column.name())).toList()),
        target,
        columnsOf(target).stream().filter(column -> isKept(column.name())).toList());
    inserts.startWriting(target);
    new FlowRun(flow.build(), context.engine(), context.activity()).run();
  }

  /** Left out is what a view or a virtual table keeps from the user, who might read it back. */
  private boolean isKept(String column) {
    return switch (Names.key(column)) {
      case "message", "source" -> !context.secrecy().borrows();
      case "column_name", "raw" -> !context.secrecy().borrowsSql();
      default -> true;
    };
  }

  private void apart(Consumer<Planner> work) {
    Transaction own = context.transaction().another();
    try {
      work.accept(planner.within(context.within(own)));
      own.commit();
    } finally {
      own.rollback();
    }
  }

  @Override
  public void close() {
    rows.close();
  }
}
