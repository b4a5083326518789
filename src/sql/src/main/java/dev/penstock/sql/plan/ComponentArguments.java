package dev.penstock.sql.plan;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.ValueText;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.plugin.Parameter;
import dev.penstock.parser.Selects;
import dev.penstock.parser.Syntax;
import dev.penstock.sql.ComponentRules;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.sql.MissingAdapters;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * A call to a component, with its arguments matched to its parameters.
 *
 * @param tables its table arguments, in declared order, each as a query
 * @param values the other arguments, computed, as text under their parameters' names
 */
public record ComponentArguments(
    ComponentType type, List<SqlNode> tables, Map<String, String> values) {

  /** Reads a call whose arguments are positional, and then named. */
  public static ComponentArguments of(SqlCall call, Planner planner) {
    return of(planner.at(call, () -> lookUp(call, planner)), call.getOperandList(), call, planner);
  }

  /** The same, for a component that was chosen otherwise than by a call's name. */
  public static ComponentArguments of(
      ComponentType type, List<SqlNode> arguments, SqlNode call, Planner planner) {
    Map<String, SqlNode> given = new LinkedHashMap<>();
    for (SqlNode argument : arguments) {
      boolean named = argument.getKind() == SqlKind.ARGUMENT_ASSIGNMENT;
      String name =
          planner.at(
              argument,
              () ->
                  parameterFor(
                      type, named ? ((SqlCall) argument).operand(1) : null, given.keySet()));
      given.put(name, named ? ((SqlCall) argument).operand(0) : argument);
    }
    given.values().removeIf(argument -> argument.getKind() == SqlKind.DEFAULT);
    List<SqlNode> tables = new ArrayList<>();
    for (String input : type.inputs()) {
      SqlNode table = given.remove(input);
      tables.add(planner.at(table == null ? call : table, () -> asQuery(type, input, table)));
    }
    Map<String, String> values = new LinkedHashMap<>();
    given.forEach(
        (name, argument) ->
            values.put(name, planner.at(argument, () -> valueOf(type, name, argument, planner))));
    return new ComponentArguments(
        type, tables, planner.folder().map(folder -> type.anchored(values, folder)).orElse(values));
  }

  private static ComponentType lookUp(SqlCall call, Planner planner) {
    StatementContext context = planner.context();
    String name = call.getOperator().getNameAsId().toString();
    if (name.equals(Syntax.ANY_FILE)) {
      context.permissions().require(Grant.FILES, "read files");
    }
    List<ComponentType> known = context.components().all();
    ComponentType type =
        name.equals(Syntax.ANY_FILE)
            ? FileFormats.readerOf(String.valueOf(planner.constant(call.operand(0)).value()), known)
            : context.components().find(name).orElseThrow(() -> unknown(name, context));
    ComponentRules.check(type, context.permissions());
    return type;
  }

  private static PenstockException unknown(String name, StatementContext context) {
    Optional<ComponentType> destination = context.components().findDestination(name);
    if (destination.isPresent()) {
      return SqlErrors.UNKNOWN_FUNCTION.error(
          name + " is a destination, and gives no rows.",
          destination.get().extensions().isEmpty()
              ? "Name it with CREATE VIRTUAL TABLE t USING " + name + "(...), and INSERT INTO that."
              : "It writes a whole file, with COPY.");
    }
    List<String> known = context.components().all().stream().map(ComponentType::name).toList();
    String searched =
        context
            .components()
            .folder()
            .filter(
                folder -> context.permissions().isOwner() && Names.nearest(name, known).isEmpty())
            .map(
                folder ->
                    " An adapter goes in "
                        + folder.normalize()
                        + ", or in the folder that --adapters names.")
            .orElse("");
    return MissingAdapters.explain(
        name,
        SqlErrors.UNKNOWN_FUNCTION.error(
            "there is no source, transform or procedure " + name + ".",
            Names.suggestion(name, known) + searched),
        context);
  }

  private static String parameterFor(
      ComponentType type, @Nullable SqlNode written, Set<String> taken) {
    List<String> names =
        Stream.concat(
                type.inputs().stream(),
                type.parameters().stream().filter(each -> !each.takesOthers()).map(Parameter::name))
            .toList();
    String usage = "It takes " + String.join(", ", names) + ".";
    Optional<Parameter> rest = type.parameters().stream().filter(Parameter::takesRest).findFirst();
    if (written == null) {
      int restAt = rest.map(found -> names.indexOf(found.name())).orElse(Integer.MAX_VALUE);
      IntFunction<String> nameAt =
          at ->
              at < restAt ? names.get(at) : rest.orElseThrow().keyOf(Integer.toString(at - restAt));
      if ((rest.isEmpty() && taken.size() >= names.size())
          || !IntStream.range(0, taken.size()).mapToObj(nameAt).allMatch(taken::contains)) {
        throw ErrorCode.BAD_ARGUMENT.error(
            type.name() + " has no place for this argument.",
            usage + " Named arguments come last.");
      }
      return nameAt.apply(taken.size());
    }
    String name = Names.key(written.toString());
    String key =
        names.contains(name)
            ? rest.filter(found -> found.name().equals(name))
                .map(found -> found.keyOf("0"))
                .orElse(name)
            : othersOf(type)
                .map(others -> others.keyOf(name))
                .orElseThrow(
                    () ->
                        EngineErrors.UNKNOWN_ARGUMENT.error(
                            type.name() + " has no argument " + written + ".",
                            Names.nearest(name, names)
                                    .map(near -> "Did you mean " + near + "? ")
                                    .orElse("")
                                + usage));
    if (taken.contains(key)) {
      throw ErrorCode.BAD_ARGUMENT.error(type.name() + " was given " + name + " twice.", usage);
    }
    return key;
  }

  private static Optional<Parameter> othersOf(ComponentType type) {
    return type.parameters().stream().filter(Parameter::takesOthers).findFirst();
  }

  private static SqlNode asQuery(ComponentType type, String input, @Nullable SqlNode table) {
    if (table instanceof SqlCall call && call.getOperator() instanceof SqlUnresolvedFunction) {
      return Selects.allFrom(
          SqlStdOperatorTable.COLLECTION_TABLE.createCall(call.getParserPosition(), call));
    }
    if (table == null || !(table instanceof SqlIdentifier || table.isA(SqlKind.QUERY))) {
      throw ErrorCode.BAD_ARGUMENT.error(
          type.name() + " needs a table for " + input + ".",
          "Give a table's name without quotes, a query in brackets, or another call.");
    }
    return table instanceof SqlSelect ? table : Selects.allFrom(table);
  }

  private static String valueOf(
      ComponentType type, String name, SqlNode argument, Planner planner) {
    if (argument instanceof SqlCall call
        && call.getOperator().getName().equalsIgnoreCase("DESCRIPTOR")) {
      if (call.operandCount() == 1 && call.operand(0) instanceof SqlIdentifier column) {
        return column.toString();
      }
      throw ErrorCode.BAD_ARGUMENT.error(
          name + " of " + type.name() + " is one column.", "Write DESCRIPTOR(name), or 'name'.");
    }
    if (argument instanceof SqlIdentifier word
        && !Names.key(word.toString()).startsWith("current_")) {
      throw ErrorCode.BAD_ARGUMENT.error(
          name + " of " + type.name() + " must be a constant, and " + word + " is a name.",
          "Put it in single quotes: '" + word + "'.");
    }
    Object value = planner.constant(argument).value();
    if (othersOf(type).filter(others -> name.startsWith(others.keyOf(""))).isPresent()) {
      return Parameter.textOfOther(Optional.ofNullable(value).map(ValueText::of));
    }
    if (value == null) {
      throw ErrorCode.BAD_ARGUMENT.error(
          name.replaceFirst("(\\w+)\\.\\d+", "one of the $1") + " of " + type.name() + " is NULL.",
          "Give it a value, or leave it out.");
    }
    return ValueText.of(value);
  }

  /** Builds the component. */
  public Configured create(Planner planner) {
    return naming(() -> planner.context().create(type, values));
  }

  /** Runs the work, and puts the component's name in front of any error. */
  public <T> T naming(Supplier<T> work) {
    try {
      return work.get();
    } catch (PenstockException e) {
      throw e.code().equals(EngineErrors.COMPONENT_FAILED)
              && e.problem().startsWith(type.name() + " ")
          ? e
          : e.at(type.name());
    }
  }
}
