package dev.penstock.sql.operator;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.engine.Names;
import dev.penstock.engine.plugin.JavaFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Puts the arguments of an adapter's function in order, and fills in its defaults. */
final class NamedArguments {
  private NamedArguments() {}

  /** For the shortest of the overloads that the call fits. */
  static List<SqlNode> inOrder(SqlCall call, List<JavaFunction> overloads) {
    List<SqlNode> given = call.getOperandList();
    boolean named = given.stream().anyMatch(NamedArguments::isNamed);
    if (!named && overloads.stream().anyMatch(each -> each.parameters().size() == given.size())) {
      return given;
    }

    for (JavaFunction function : overloads) {
      Optional<List<SqlNode>> fitted = fit(call, function.arguments());
      if (fitted.isPresent()) {
        return fitted.get();
      }
    }
    if (!named) {
      return given;
    }
    throw ErrorCode.BAD_ARGUMENT.error(
        overloads.get(0).name() + " cannot take these arguments.",
        overloads.stream()
            .map(
                each ->
                    each.arguments().stream()
                        .map(JavaFunction.Argument::name)
                        .collect(joining(", ", "(", ")")))
            .collect(joining(" or ", "It takes ", ". Named arguments come last.")));
  }

  private static boolean isNamed(SqlNode argument) {
    return argument.getKind() == SqlKind.ARGUMENT_ASSIGNMENT;
  }

  private static Optional<List<SqlNode>> fit(SqlCall call, List<JavaFunction.Argument> parameters) {
    List<String> names = parameters.stream().map(JavaFunction.Argument::name).toList();
    Map<Integer, SqlNode> byPlace = new HashMap<>();
    boolean afterNamed = false;
    for (SqlNode argument : call.getOperandList()) {
      int place = afterNamed ? -1 : byPlace.size();
      SqlNode value = argument;
      if (isNamed(argument)) {
        afterNamed = true;
        place = names.indexOf(Names.key(((SqlCall) argument).operand(1).toString()));
        value = ((SqlCall) argument).operand(0);
      }
      if (place < 0 || place >= names.size() || byPlace.put(place, value) != null) {
        return Optional.empty();
      }
    }

    List<SqlNode> ordered = new ArrayList<>();
    for (JavaFunction.Argument parameter : parameters) {
      SqlNode value = byPlace.get(ordered.size());
      if (value != null) {
        ordered.add(value);
      } else if (parameter.orElse() != null) {
        ordered.add(
            CallRewrites.constant(parameter.type(), parameter.orElse(), call.getParserPosition()));
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(ordered);
  }
}
