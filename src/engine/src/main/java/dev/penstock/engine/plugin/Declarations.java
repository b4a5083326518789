package dev.penstock.engine.plugin;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Component;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Plugin;
import dev.penstock.api.SqlFunction;
import dev.penstock.api.Transform;
import dev.penstock.api.Type;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.function.Casts;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks what an outside adapter declares, so that a slip shows when it is loaded. */
final class Declarations {
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*");

  private Declarations() {}

  static void checkClass(Class<?> adapter) {
    boolean hasFunctions = false;
    for (Method method : adapter.getDeclaredMethods()) {
      if (method.isAnnotationPresent(SqlFunction.class)) {
        hasFunctions = true;
        if (!Modifier.isPublic(method.getModifiers())
            || !Modifier.isStatic(method.getModifiers())) {
          throw broken(
              "the function " + method.getName() + " is not public and static.", "Make it so.");
        }
      }
    }

    long kinds =
        Stream.of(Component.class.getPermittedSubclasses())
            .filter(kind -> kind.isAssignableFrom(adapter))
            .count();
    boolean marked = adapter.isAnnotationPresent(Plugin.class);
    if ((marked || kinds > 0) ? !(marked && kinds == 1 && adapter.isRecord()) : !hasFunctions) {
      throw broken(
          adapter.getName() + " is not an adapter.",
          "Make it a record that is marked @Plugin and implements one of "
              + Stream.of(Component.class.getPermittedSubclasses())
                  .map(Class::getSimpleName)
                  .collect(joining(", "))
              + "; or mark public static methods with @SqlFunction.");
    }
  }

  static void checkComponent(ComponentType type) {
    // Plans and errors call the workspace's own tables "table".
    if (!NAME.matcher(type.name()).matches() || type.name().equalsIgnoreCase("table")) {
      throw broken(
          PenstockException.quote(type.name()) + " cannot be the name of a component.",
          "Use letters, digits and underscores, as in my_source.");
    }
    if (type.version() < 1) {
      throw broken(type.name() + " has the version " + type.version() + ".", "Count from 1.");
    }
    if (type.inputs().size() != 1 && type.is(Transform.class)) {
      throw broken(
          type.name() + " is a Transform, which has one input.", "Make it an AsyncTransform.");
    }
    if (type.inputs().isEmpty() && type.is(AsyncTransform.class)) {
      throw broken(type.name() + " has no input.", "Make it a Source.");
    }
    for (String ending : type.extensions()) {
      if (!ending.matches("\\.[a-z0-9_.]+")) {
        throw broken(
            PenstockException.quote(ending) + " is not the ending of a file's name.",
            "Write it in lower case with its dot, as in \".log\".");
      }
    }

    Set<String> names = new HashSet<>(type.inputs());
    for (Parameter parameter : type.parameters()) {
      if (!names.add(parameter.name())) {
        throw broken(
            type.name() + " already has an argument " + parameter.name() + ".",
            "Rename the record's field.");
      }
      checkProperty(parameter);
    }
  }

  private static void checkProperty(Parameter parameter) {
    String orElse = parameter.orElse();
    try {
      parameter.value(Map.of(parameter.name(), requireNonNullElse(orElse, "")));
    } catch (PenstockException e) {
      if (!e.code().equals(ErrorCode.BAD_ARGUMENT)) {
        throw broken(e.problem(), e.wayOut());
      }
      if (orElse != null) {
        throw broken("the default " + e.problem(), e.wayOut());
      }
    }
  }

  static void checkOverloads(List<JavaFunction> overloads) {
    if (overloads.stream().map(each -> each.parameters().size()).distinct().count()
        < overloads.size()) {
      throw broken(
          "two methods named " + overloads.get(0).name() + " have the same number of parameters.",
          "Rename one.");
    }
    for (JavaFunction function : overloads) {
      List<JavaFunction.Argument> arguments = function.arguments();
      for (JavaFunction.Argument argument : arguments) {
        try {
          if (argument.orElse() != null) {
            Constant.evaluate(
                Casts.to(argument.type(), new Constant(Type.VARCHAR, argument.orElse())));
          }
        } catch (PenstockException e) {
          throw broken("the default of " + argument.name() + ": " + e.problem(), e.wayOut());
        }
      }
    }
  }

  private static PenstockException broken(String problem, String wayOut) {
    return EngineErrors.ADAPTER_BROKEN.error(problem, wayOut);
  }
}
