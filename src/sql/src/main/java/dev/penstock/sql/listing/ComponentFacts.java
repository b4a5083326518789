package dev.penstock.sql.listing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.Location;
import dev.penstock.api.SqlFunction;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.engine.Names;
import dev.penstock.engine.plugin.AdapterProblem;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.plugin.JavaFunction;
import dev.penstock.engine.plugin.Parameter;
import dev.penstock.sql.ComponentRules;
import dev.penstock.sql.Grants;
import dev.penstock.sql.Permissions;
import dev.penstock.store.ColumnDefinition;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A component or a scalar function, as {@code sys.components} and the reference show it.
 *
 * @param endings of the files that it reads or writes
 */
public record ComponentFacts(
    String name,
    String kind,
    int version,
    String doc,
    List<Argument> arguments,
    List<String> endings,
    Optional<Grants.Grant> grant,
    String origin) {
  /** The name of the table in sys. */
  public static final String TABLE = "components";

  public static final List<ColumnDefinition> COLUMNS =
      Stream.of("name", "kind", "version", "arguments", "description", "origin", "problem")
          .map(
              name ->
                  new ColumnDefinition(
                      name, name.equals("version") ? Type.INTEGER : Type.VARCHAR, null, null))
          .toList();

  private static final Map<Class<?>, String> TYPES =
      Map.of(
          Boolean.class, "BOOLEAN",
          Integer.class, "INTEGER",
          Long.class, "BIGINT",
          Double.class, "DOUBLE",
          Location.class, "location",
          Charset.class, "encoding",
          ZoneId.class, "time zone",
          List.class, "VARCHAR ...",
          Map.class, "name => value ...");

  /**
   * One of its arguments.
   *
   * @param orElse its default as SQL would write it
   */
  public record Argument(
      String name, String type, boolean required, Optional<String> orElse, String doc) {
    @Override
    public String toString() {
      String written = name + " " + type + orElse.map(" = "::concat).orElse("");
      return required ? written : "[" + written + "]";
    }
  }

  /** All that a registry has, by name. */
  public static List<ComponentFacts> of(ComponentRegistry registry) {
    return Stream.concat(
            Stream.concat(registry.all().stream(), registry.destinations().stream())
                .map(type -> of(type, registry.originOf(type))),
            registry.functions().values().stream()
                .flatMap(List::stream)
                .map(function -> of(function, registry.originOf(function))))
        .sorted(Comparator.comparing(ComponentFacts::name))
        .toList();
  }

  private static ComponentFacts of(ComponentType type, String origin) {
    return new ComponentFacts(
        type.name(),
        type.kind(),
        type.version(),
        type.doc(),
        Stream.concat(
                type.inputs().stream()
                    .map(input -> new Argument(input, "TABLE", true, Optional.empty(), "")),
                type.parameters().stream().map(ComponentFacts::argument))
            .toList(),
        type.extensions(),
        ComponentRules.needs(type),
        origin);
  }

  private static Argument argument(Parameter parameter) {
    Object[] choices = parameter.type().getEnumConstants();
    String type =
        choices == null
            ? TYPES.getOrDefault(parameter.type(), "VARCHAR")
            : Stream.of(choices)
                .map(choice -> "'" + Names.key(choice.toString()) + "'")
                .collect(joining("/"));
    boolean plain =
        parameter.type() == Boolean.class || Number.class.isAssignableFrom(parameter.type());
    boolean many = parameter.type() == List.class || parameter.type() == Map.class;
    Optional<String> orElse = Optional.ofNullable(parameter.orElse());
    return new Argument(
        parameter.name(),
        type,
        !parameter.optional() && !many && orElse.isEmpty(),
        plain ? orElse : orElse.map(ValueText::literal),
        parameter.doc());
  }

  private static ComponentFacts of(JavaFunction function, String origin) {
    return new ComponentFacts(
        function.name(),
        "function",
        1,
        requireNonNull(function.method().getAnnotation(SqlFunction.class)).doc(),
        function.arguments().stream()
            .map(
                each ->
                    new Argument(
                        each.name(),
                        each.type().toString(),
                        each.orElse() == null,
                        Optional.ofNullable(each.orElse())
                            .map(text -> each.type().isNumeric() ? text : ValueText.literal(text)),
                        each.doc()))
            .toList(),
        List.of(),
        ComponentRules.needs(function),
        origin);
  }

  public boolean isBuiltIn() {
    return origin.equals(ComponentRegistry.BUILT_IN);
  }

  /** Its arguments on one line, with those that may be left out in square brackets. */
  public String signature() {
    return arguments.stream().map(Argument::toString).collect(joining(", "));
  }

  /** The rows of the table. A server's user sees what they may call, and no path or problem. */
  public static List<List<@Nullable Object>> rows(ComponentRegistry registry, Permissions user) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (ComponentFacts each : of(registry)) {
      if (each.grant.map(user::has).orElse(true)) {
        String origin = (user.isOwner() || each.isBuiltIn()) ? each.origin : "adapter";
        rows.add(
            Arrays.asList(
                each.name, each.kind, each.version, each.signature(), each.doc, origin, null));
      }
    }
    for (AdapterProblem problem :
        user.isOwner() ? registry.problems() : List.<AdapterProblem>of()) {
      rows.add(
          Arrays.asList(
              problem.name(),
              "broken",
              null,
              null,
              null,
              problem.origin(),
              problem.error().getMessage()));
    }
    return rows;
  }
}
