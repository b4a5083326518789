package dev.penstock.sql.statement;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Type;
import dev.penstock.engine.Names;
import dev.penstock.parser.Script;
import dev.penstock.parser.Statement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.function.FunctionCompiler;
import dev.penstock.sql.operator.CallRewrites;
import dev.penstock.sql.plan.Planner;
import dev.penstock.store.Registry;
import dev.penstock.store.StoredFunction;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.Transaction;
import dev.penstock.store.View;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** CREATE FUNCTION and DROP FUNCTION. */
final class FunctionDefinitions {
  private FunctionDefinitions() {}

  static Outcome create(Statement.CreateFunction create, Planner planner) {
    StatementContext context = planner.context();
    String name = Names.key(create.name().getSimple());

    boolean exists = Registry.FUNCTIONS.find(context.transaction(), name).isPresent();
    if (exists && create.ifExists() == Statement.IfExists.KEEP) {
      return new Outcome.Done(0, "Kept " + name + ", which exists.");
    }
    boolean builtIn =
        CallRewrites.isBuiltIn(name)
            || (!exists && context.components().functions().containsKey(name));
    if (builtIn || (exists && create.ifExists() == Statement.IfExists.FAIL)) {
      throw planner.located(
          create.name(),
          SqlErrors.FUNCTION_EXISTS.error(
              "there is already a function " + name + ".",
              builtIn ? "Choose another name." : "Write CREATE OR REPLACE to replace it."));
    }
    Map<String, Type> parameters = new LinkedHashMap<>();
    for (Statement.TypedName parameter : create.parameters()) {
      String parameterName = parameter.name().getSimple();
      if (!parameterName.matches("[\\p{L}_][\\p{L}\\d_]*")
          || parameters.put(parameterName, CallRewrites.typeOf(parameter.type())) != null) {
        throw planner.located(
            parameter.name(),
            SqlErrors.INVALID_SQL.error(
                "each parameter needs a name of its own that Java can use.", ""));
      }
    }
    Type result = CallRewrites.typeOf(create.result());
    String body = create.body().toValue();
    int firstLine = create.body().getParserPosition().getLineNum();
    int lastLine = create.body().getParserPosition().getEndLineNum();
    Map<String, byte[]> classes =
        FunctionCompiler.compile(
            parameters,
            result,
            create.takesNull(),
            requireNonNull(body),
            line -> planner.placeOfLine(Math.min(lastLine, firstLine + line)));
    Registry.FUNCTIONS.put(
        context.transaction(),
        name,
        new StoredFunction(
            name,
            UUID.randomUUID().toString(),
            List.copyOf(parameters.keySet()),
            List.copyOf(parameters.values()),
            result,
            create.takesNull(),
            body,
            classes));
    return new Outcome.Done(0, (exists ? "Replaced function " : "Created function ") + name + ".");
  }

  static Outcome drop(Statement.DropFunction drop, Planner planner) {
    Transaction transaction = planner.context().transaction();
    String name = drop.name().getSimple();

    if (Registry.FUNCTIONS.find(transaction, name).isPresent()) {
      List<String> users =
          transaction.tables().stream().flatMap(table -> usesIn(table, name)).toList();
      if (!users.isEmpty()) {
        throw planner.located(
            drop.name(),
            SqlErrors.FUNCTION_IN_USE.error(
                name + " is called by " + String.join(", ", users) + ".",
                "Drop or change those first. CREATE OR REPLACE FUNCTION changes it in place."));
      }
      Registry.FUNCTIONS.remove(transaction, name);
      return new Outcome.Done(0, "Dropped function " + name + ".");
    }
    if (drop.ifExists()) {
      return new Outcome.Done(0, "Nothing to drop.");
    }
    throw planner.located(
        drop.name(),
        SqlErrors.UNKNOWN_FUNCTION.error(
            "the workspace has no function " + name + ".",
            Names.suggestion(
                name,
                Registry.FUNCTIONS.all(transaction).stream().map(StoredFunction::name).toList())));
  }

  private static Stream<String> usesIn(TableDefinition table, String function) {
    if (table instanceof View view) {
      return calls(view.sql(), function) ? Stream.of("view " + view.name()) : Stream.empty();
    }
    return table.columns().stream()
        .filter(
            column ->
                column.defaultSql() != null && calls("SELECT " + column.defaultSql(), function))
        .map(column -> "the default of " + table.name() + "." + column.name());
  }

  /** Judged by the text, since planning a view would need its files and databases. */
  private static boolean calls(String query, String function) {
    return calls(((Statement.Query) Script.parse("", query).get(0).syntax()).query(), function);
  }

  private static boolean calls(@Nullable SqlNode node, String function) {
    if (node instanceof SqlCall call) {
      return (call.getOperator() instanceof SqlFunction named
              && named.getName().equalsIgnoreCase(function))
          || call.getOperandList().stream().anyMatch(operand -> calls(operand, function));
    }
    return node instanceof SqlNodeList list
        && list.stream().anyMatch(item -> calls(item, function));
  }
}
