package dev.penstock.spark.frame;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Source;
import dev.penstock.engine.Names;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.plugin.Parameter;
import dev.penstock.engine.plugin.Supplied;
import dev.penstock.sql.plan.FileFormats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a DataFrame's options as the call of a source. Spark gives their names in lower case. */
final class SourceCall {
  static final String ADAPTERS = "adapters";
  private static final String SOURCE = "source";
  private static final String PATH = "path";

  private SourceCall() {}

  static Configured of(Map<String, String> options, ComponentRegistry registry) {
    if (options.containsKey("bookmark")) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "a DataFrame cannot have a bookmark, since nothing would commit it with the rows.",
          "Leave it out, or load with INSERT in a script that is run with --spark.");
    }
    if (options.containsKey("paths")) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "load was given several paths.",
          "Give one: a folder, or a glob such as logs/{a,b}/*.log.");
    }
    ComponentType type = typeOf(options, registry);
    if (Stream.of(type.recordClass().getRecordComponents())
        .anyMatch(field -> field.isAnnotationPresent(Supplied.class))) {
      throw ErrorCode.NOT_SUPPORTED.error(
          type.name() + " needs a workspace, which a DataFrame does not have.",
          "Read a database with Spark's own format jdbc.");
    }
    Map<String, String> arguments = new HashMap<>();
    options.forEach(
        (name, value) -> {
          if (value != null && !name.equals(SOURCE) && !name.equals(ADAPTERS)) {
            Map.Entry<String, String> argument =
                argumentOf(name, value, type.parameters()).orElseThrow(() -> unknown(name, type));
            if (arguments.put(argument.getKey(), argument.getValue()) != null) {
              throw ErrorCode.BAD_ARGUMENT.error(
                  argument.getKey() + " is given twice.", "Give it to load, or as an option.");
            }
          }
        });
    return type.create(
        arguments,
        List.of(),
        bookmark -> {
          throw new IllegalStateException("A bookmark has been refused.");
        });
  }

  private static ComponentType typeOf(Map<String, String> options, ComponentRegistry registry) {
    List<ComponentType> sources =
        registry.all().stream().filter(type -> type.is(Source.class)).toList();
    String name = options.get(SOURCE);
    if (name == null) {
      return byEnding(options.getOrDefault(PATH, ""), sources);
    }
    String leftOut =
        registry.problems().stream()
            .map(problem -> "\nAn adapter was left out: " + problem.error().problem())
            .collect(Collectors.joining());
    return registry
        .find(name)
        .filter(sources::contains)
        .orElseThrow(
            () ->
                ErrorCode.BAD_ARGUMENT.error(
                    "there is no source " + PenstockException.quote(name) + ".",
                    Names.suggestion(name, sources.stream().map(ComponentType::name).toList())
                        + leftOut));
  }

  private static ComponentType byEnding(String path, List<ComponentType> sources) {
    try {
      return FileFormats.readerOf(path, sources);
    } catch (PenstockException e) {
      throw e.code()
          .error(
              path.isEmpty() ? "neither a source nor a path is given." : e.problem(),
              "Name the source, as in .option(\"source\", \"iis_log\").");
    }
  }

  /**
   * What {@code load} is given goes to the source's first location, whatever that is called. The
   * members of a list are numbered, as in {@code hosts.0}.
   */
  private static Optional<Map.Entry<String, String>> argumentOf(
      String option, String value, List<Parameter> parameters) {
    if (parameters.stream().anyMatch(parameter -> isFor(option, parameter))) {
      return Optional.of(Map.entry(option, value));
    }
    return parameters.stream()
        .filter(parameter -> option.equals(PATH) && parameter.type() == Location.class)
        .map(location -> Map.entry(location.name(), value))
        .findFirst()
        .or(
            () ->
                parameters.stream()
                    .filter(Parameter::takesOthers)
                    .map(
                        others ->
                            Map.entry(
                                others.keyOf(option), Parameter.textOfOther(Optional.of(value))))
                    .findFirst());
  }

  private static boolean isFor(String option, Parameter parameter) {
    return parameter.takesRest()
        ? option.startsWith(parameter.keyOf(""))
        : option.equals(parameter.name()) && !parameter.takesOthers();
  }

  private static PenstockException unknown(String option, ComponentType type) {
    return ErrorCode.BAD_ARGUMENT.error(
        type.name() + " has no argument " + option + ".",
        Names.suggestion(
            option,
            type.parameters().stream()
                .map(each -> each.takesRest() ? each.keyOf("0") : each.name())
                .toList()));
  }
}
