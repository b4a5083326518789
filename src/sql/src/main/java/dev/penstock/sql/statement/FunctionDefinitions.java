package dev.penstock.sql.statement;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Type;
import dev.penstock.engine.Names;
import dev.penstock.parser.Statement;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.function.FunctionCompiler;
import dev.penstock.sql.operator.CallRewrites;
import dev.penstock.sql.plan.Planner;
import dev.penstock.store.Registry;
import dev.penstock.store.StoredFunction;
import dev.penstock.store.Transaction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** CREATE FUNCTION and DROP FUNCTION. */
final class FunctionDefinitions {
  private FunctionDefinitions() {}

  static Outcome create(Statement.CreateFunction create, Planner planner) {
    StatementContext context = planner.context();
    String name = Names.key(create.name().getSimple());
    context.permissions().check(Permissions.Action.DEFINE_FUNCTION, name);
    boolean exists = Registry.FUNCTIONS.find(context.transaction(), name).isPresent();
    if (exists && create.ifExists() == Statement.IfExists.KEEP) {
      return new Outcome.Done(0, "Kept " + name + ", which exists.");
    }
    boolean builtIn =
        CallRewrites.isBuiltIn(name) || context.components().functions().containsKey(name);
    if (builtIn || (exists && create.ifExists() == Statement.IfExists.FAIL)) {
      throw planner.located(
          create.name(),
          SqlErrors.FUNCTION_EXISTS.error(
              "there is already a function " + name + ".",
              builtIn ? "Choose another name." : "Write CREATE OR REPLACE to replace it."));
    }
    Map<String, Type> parameters = new LinkedHashMap<>();
    for (Statement.FunctionParameter parameter : create.parameters()) {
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
    planner.context().permissions().check(Permissions.Action.DEFINE_FUNCTION, name);
    if (Registry.FUNCTIONS.find(transaction, name).isPresent()) {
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
}
