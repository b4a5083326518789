package dev.penstock.sql.statement;

import dev.penstock.api.ErrorCode;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.parser.Statement;
import dev.penstock.sql.plan.AttachedName;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.Query;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.StoredTable;
import dev.penstock.store.attached.AttachedDefinition;
import dev.penstock.store.attached.AttachedTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE in an attached database, with or without a query. */
final class AttachedCreation {
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)(current_timestamp|localtimestamp|now|getdate|getutcdate|sysdatetime)\\s*(\\(\\s*\\d?\\s*\\))?");

  private final Planner planner;
  private final Statement.CreateTable create;
  private final AttachedName name;
  private final Optional<AttachedTable> existing;

  AttachedCreation(Planner planner, Statement.CreateTable create) {
    this.planner = planner;
    this.create = create;
    this.name = new Tables(planner).attachedName(create.name());
    this.existing = planner.at(create.name(), name::occupant);
    if (existing.isPresent() && create.ifExists() == Statement.IfExists.FAIL) {
      throw planner.located(create.name(), Tables.taken("table " + existing.get().name()));
    }
  }

  boolean keeps() {
    return existing.isPresent() && create.ifExists() == Statement.IfExists.KEEP;
  }

  /** The load, if there is a query and the table is to be made. */
  Optional<Load> load() {
    if (create.query() == null || keeps()) {
      return Optional.empty();
    }
    Query query = planner.plan(create.query());
    AttachedDefinition definition = define(query);
    AttachedTable table = definition.table();
    FlowBuilder flow = new FlowBuilder();
    new Inserts(planner).into(flow, planner.lower(query, flow), table, table.columns());
    return Optional.of(
        new Load(
            flow.build(),
            List.of(table),
            () -> begin(definition),
            definition::publish,
            "Loaded %s into the new table " + table.name() + "."));
  }

  Outcome execute() {
    if (keeps()) {
      return new Outcome.Done(0, "Kept " + name + ", which exists.");
    }
    if (create.query() != null) {
      return load().orElseThrow().execute(planner);
    }
    AttachedDefinition definition = define(null);
    begin(definition);
    definition.publish();
    return new Outcome.Done(
        0, (existing.isPresent() ? "Replaced table " : "Created table ") + name + ".");
  }

  private void begin(AttachedDefinition definition) {
    definition.begin();
    // After it, so that a reset commits with the swap where making a table commits too.
    existing.ifPresent(old -> BookmarkRules.settle(old, planner.context()));
  }

  AttachedDefinition define(@Nullable Query query) {
    StoredTable shape =
        TableCreation.shape(
            planner, create, existing.map(AttachedTable::table).orElse(name.table()), query);
    name.catalog().requireShown(name.schema(), name.table(), shape.columns());
    Map<String, Object> defaults = new HashMap<>();
    for (Statement.ColumnSpec spec : create.columns()) {
      Statement.Written<SqlNode> written = spec.defaultValue();
      Object value =
          written == null
              ? null
              : defaultOf(written, shape.column(spec.name().getSimple()).orElseThrow());
      if (value != null) {
        defaults.put(spec.name().getSimple(), value);
      }
    }
    return planner.at(
        create.name(),
        () ->
            new AttachedDefinition(
                name.link(), name.schema(), shape, defaults, existing.isPresent()));
  }

  /** The database computes a default, so it can be only what every database can. */
  private @Nullable Object defaultOf(Statement.Written<SqlNode> written, ColumnDefinition column) {
    if (CLOCK.matcher(written.text()).matches()) {
      return AttachedDefinition.NOW;
    }
    SqlNode value = written.node();
    while (value.getKind() == SqlKind.CAST || value.getKind() == SqlKind.MINUS_PREFIX) {
      value = ((SqlCall) value).operand(0);
    }
    if (!(value instanceof SqlLiteral)) {
      throw planner.located(
          written.node(),
          ErrorCode.NOT_SUPPORTED.error(
              "a default in an attached database is a plain value or CURRENT_TIMESTAMP.",
              "Make the table with CALL execute_sql(...)."));
    }
    return Constant.evaluate(Assignments.converted(column, planner.declaredDefault(column)))
        .value();
  }
}
