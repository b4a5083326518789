package dev.penstock.engine.function;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.ScalarFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The scalar functions and operators, by name. Each decides its result's type from its operands.
 */
public final class FunctionLibrary {
  private static final FunctionLibrary STANDARD = new FunctionLibrary();

  private final Map<String, List<Overload>> overloadsByName = new TreeMap<>();

  /** Builds a call from operands that fit its signature. */
  interface Builder {
    Expression build(List<Expression> operands);
  }

  private record Overload(List<Accepts> parameters, boolean repeatsLast, Builder builder) {
    Accepts parameter(int position) {
      return parameters.get(Math.min(position, parameters.size() - 1));
    }

    boolean fits(List<Expression> operands, boolean loosely) {
      return (repeatsLast
              ? operands.size() >= parameters.size()
              : operands.size() == parameters.size())
          && IntStream.range(0, operands.size())
              .allMatch(at -> parameter(at).fits(operands.get(at), loosely));
    }

    @Override
    public String toString() {
      return parameters.stream()
          .map(Accepts::toString)
          .collect(joining(", ", "(", repeatsLast ? ", ...)" : ")"));
    }
  }

  private FunctionLibrary() {
    Arithmetic.defineIn(this);
    MathFunctions.defineIn(this);
    Choices.defineIn(this);
    DateArithmetic.defineIn(this);
    TextFunctions.defineIn(this);
    PatternFunctions.defineIn(this);
    DateFunctions.defineIn(this);
    Intervals.defineIn(this);
    DatePatterns.defineIn(this);
  }

  public static FunctionLibrary standard() {
    return STANDARD;
  }

  /**
   * Adds an overload under each of these space-separated names. Earlier overloads are preferred.
   */
  void define(String names, List<Accepts> parameters, Builder builder) {
    add(names, new Overload(parameters, false, builder));
  }

  /** Adds an overload that is one kernel with one type of result. */
  void define(String names, List<Accepts> parameters, Type result, Kernel kernel) {
    ScalarFunction function = ScalarFunction.of(names.split(" ", -1)[0], kernel);
    define(
        names, parameters, operands -> function.call(result, operands.toArray(Expression[]::new)));
  }

  /** Adds an overload whose last parameter may repeat. */
  void defineRepeating(String names, List<Accepts> parameters, Builder builder) {
    add(names, new Overload(parameters, true, builder));
  }

  private void add(String names, Overload overload) {
    for (String name : names.split(" ", -1)) {
      overloadsByName.computeIfAbsent(name, key -> new ArrayList<>()).add(overload);
    }
  }

  /** Every name, in lower case. */
  public Set<String> names() {
    return Collections.unmodifiableSet(overloadsByName.keySet());
  }

  /** Builds a call, converting the operands as its signature needs; throws if none fits. */
  public Expression call(String name, List<Expression> operands) {
    List<Overload> overloads = requireNonNull(overloadsByName.get(Names.key(name)), name);
    Overload overload =
        Stream.of(false, true)
            .flatMap(loosely -> overloads.stream().filter(each -> each.fits(operands, loosely)))
            .findFirst()
            .orElseThrow(() -> noFit(name, operands, overloads));
    return overload
        .builder()
        .build(
            IntStream.range(0, operands.size())
                .mapToObj(at -> overload.parameter(at).convert(operands.get(at)))
                .toList());
  }

  /** The same, for operands that are at hand one by one. */
  public Expression call(String name, Expression... operands) {
    return call(name, List.of(operands));
  }

  private static PenstockException noFit(
      String name, List<Expression> operands, List<Overload> overloads) {
    String given =
        operands.stream()
            .map(operand -> operand.type().toString())
            .collect(joining(", ", "(", ")"));
    return ErrorCode.WRONG_TYPE.error(
        Names.key(name) + " cannot take " + given + ".", usage(overloads));
  }

  /** A sentence on the arguments that the function of this name takes. */
  public Optional<String> usage(String name) {
    return Optional.ofNullable(overloadsByName.get(name)).map(FunctionLibrary::usage);
  }

  private static String usage(List<Overload> overloads) {
    return overloads.stream()
        .map(Overload::toString)
        .distinct()
        .collect(joining(" or ", "It takes ", "."));
  }
}
