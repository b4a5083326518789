package dev.penstock.engine.plugin;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Property;
import dev.penstock.api.SqlFunction;
import dev.penstock.api.Type;
import dev.penstock.engine.AdapterCode;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Call;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.ScalarFunction;
import dev.penstock.engine.function.Casts;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A static method that SQL calls as a scalar function.
 *
 * @param takesNull whether it is called when an argument is NULL
 */
public record JavaFunction(
    String name, Method method, List<Type> parameters, Type result, boolean takesNull) {
  private static final ErrorCode FUNCTION_FAILED = new ErrorCode("FUNCTION_FAILED", "38000");
  private static final Map<Class<?>, Type> TYPES =
      Map.of(
          String.class, Type.VARCHAR,
          Boolean.class, Type.BOOLEAN,
          Integer.class, Type.INTEGER,
          Long.class, Type.BIGINT,
          Double.class, Type.DOUBLE,
          byte[].class, Type.of(Type.Kind.VARBINARY),
          LocalDate.class, Type.DATE,
          LocalTime.class, Type.TIME,
          LocalDateTime.class, Type.TIMESTAMP);
  private static final int LAST_YEAR = 9999;

  /**
   * A parameter, as SQL sees it.
   *
   * @param orElse its default as text, if it has one
   */
  public record Argument(String name, Type type, String doc, @Nullable String orElse) {}

  /** The methods of a class that are marked {@link SqlFunction}, by their names in SQL. */
  static Map<String, List<JavaFunction>> allOf(Class<?> holder) {
    return Stream.of(holder.getDeclaredMethods())
        .filter(method -> method.isAnnotationPresent(SqlFunction.class))
        .sorted(Comparator.comparing(Method::getParameterCount))
        .map(JavaFunction::of)
        .collect(Collectors.groupingBy(JavaFunction::name));
  }

  public List<Argument> arguments() {
    List<Argument> arguments = new ArrayList<>();
    for (java.lang.reflect.Parameter parameter : method.getParameters()) {
      Property property = parameter.getAnnotation(Property.class);
      arguments.add(
          new Argument(
              Names.snakeCase(parameter.getName()),
              parameters.get(arguments.size()),
              property == null ? "" : property.doc(),
              property == null || property.orElse().length == 0 ? null : property.orElse()[0]));
    }
    return arguments;
  }

  private static JavaFunction of(Method method) {
    // Its class need not be public.
    method.setAccessible(true);
    if (!Modifier.isStatic(method.getModifiers())) {
      throw EngineErrors.COMPONENT_FAILED.error(method + " is not static.", "Make it so.");
    }
    return new JavaFunction(
        Names.snakeCase(method.getName()),
        method,
        Stream.of(method.getParameterTypes()).map(type -> typeOf(type, method)).toList(),
        typeOf(method.getReturnType(), method),
        method.getAnnotation(SqlFunction.class).takesNull());
  }

  private static Type typeOf(Class<?> javaType, Method method) {
    Type type = TYPES.get(MethodType.methodType(javaType).wrap().returnType());
    if (type == null) {
      throw EngineErrors.COMPONENT_FAILED.error(
          method + " uses the type " + javaType.getName() + ".",
          "Use one of the types that @SqlFunction lists.");
    }
    return type;
  }

  /** Builds a call of whichever of these takes so many operands. */
  public static Expression call(List<JavaFunction> overloads, List<Expression> operands) {
    JavaFunction function =
        overloads.stream()
            .filter(overload -> overload.parameters().size() == operands.size())
            .findFirst()
            .orElseThrow(
                () ->
                    ErrorCode.WRONG_TYPE.error(
                        overloads.get(0).name()
                            + " cannot take "
                            + operands.size()
                            + " argument(s).",
                        overloads.stream()
                            .map(JavaFunction::signature)
                            .sorted()
                            .collect(joining(" or ", "It takes ", "."))));
    List<Expression> converted =
        IntStream.range(0, operands.size())
            .mapToObj(at -> Casts.assign(function.parameters().get(at), operands.get(at)))
            .toList();
    // Never folded at planning: nothing says that it gives the same result twice.
    Type result = function.result();
    Type widest =
        result.isInteger()
            ? Type.BIGINT
            : result.kind() == Type.Kind.DECIMAL ? result : Type.of(result.kind());
    return Casts.assign(
        result,
        new Call(
            new ScalarFunction(function.name(), function::kernel, function.takesNull(), false),
            converted,
            widest));
  }

  private String signature() {
    return parameters.stream().map(Type::toString).collect(joining(", ", "(", ")"));
  }

  private Kernel kernel() {
    Class<?>[] classes = method.getParameterTypes();
    @Nullable Object[] arguments = new Object[classes.length];
    return (in, out, row) -> {
      for (int at = 0; at < arguments.length; at++) {
        if (in[at].isNull(row) && classes[at].isPrimitive()) {
          return;
        }
        Object value = in[at].get(row);
        boolean narrow = classes[at] == int.class || classes[at] == Integer.class;
        arguments[at] =
            (narrow && value instanceof Long number) ? (Object) number.intValue() : value;
      }
      out.set(row, checked(invoke(arguments)));
    };
  }

  private @Nullable Object invoke(@Nullable Object[] arguments) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    try {
      thread.setContextClassLoader(method.getDeclaringClass().getClassLoader());
      return method.invoke(null, arguments);
    } catch (LinkageError e) {
      throw AdapterCode.explain(name, method.getDeclaringClass(), e);
    } catch (InvocationTargetException e) {
      Throwable thrown = requireNonNullElse(e.getCause(), e);
      if (thrown instanceof PenstockException known) {
        throw known;
      }
      if (thrown instanceof OutOfMemoryError exhausted) {
        throw exhausted;
      }
      throw FUNCTION_FAILED.error(name + " threw " + thrown + lineOf(thrown) + ".", "", thrown);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(method + " must be public, in a public class", e);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private String lineOf(Throwable thrown) {
    return Stream.of(thrown.getStackTrace())
        .filter(frame -> frame.getClassName().equals(method.getDeclaringClass().getName()))
        .findFirst()
        .map(frame -> " at its line " + frame.getLineNumber())
        .orElse("");
  }

  private @Nullable Object checked(@Nullable Object value) {
    if (value instanceof Number number && !result.isFloating()) {
      boolean whole = number instanceof Long || number instanceof Integer;
      if (whole && result.isInteger()) {
        return number;
      }
      if (!Double.isFinite(number.doubleValue())) {
        throw new ArithmeticException();
      }
      BigDecimal exact = new BigDecimal(number.toString());
      return result.isInteger()
          ? (Object) exact.setScale(0, RoundingMode.HALF_UP).longValueExact()
          : exact;
    }
    if (value instanceof Temporal time
        && time.isSupported(ChronoField.YEAR)
        && (time.get(ChronoField.YEAR) < 1 || time.get(ChronoField.YEAR) > LAST_YEAR)) {
      throw new DateTimeException("outside the years 1 to 9999");
    }
    return value;
  }
}
