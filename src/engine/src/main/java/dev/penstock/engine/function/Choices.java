package dev.penstock.engine.function;

import dev.penstock.api.Condition;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.expression.Case;
import dev.penstock.engine.expression.Coalesce;
import dev.penstock.engine.expression.Comparison;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.InList;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.Logic;
import dev.penstock.engine.expression.NullTest;
import dev.penstock.engine.expression.ScalarFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Comparisons, and the functions that choose among values of any type. */
public final class Choices {
  private static final List<Accepts> TWO = List.of(Accepts.ANY, Accepts.ANY);
  private static final ScalarFunction NOT =
      ScalarFunction.of("NOT (%s)", (in, out, row) -> out.setBoolean(row, !in[0].getBoolean(row)));
  private static final ScalarFunction SAME =
      ScalarFunction.of(
              "%s IS NOT DISTINCT FROM %s",
              (in, out, row) ->
                  out.setBoolean(
                      row,
                      (in[0].isNull(row) || in[1].isNull(row))
                          ? in[0].isNull(row) == in[1].isNull(row)
                          : in[0].compare(row, in[1], row) == 0))
          .takingNull();

  private Choices() {}

  static void defineIn(FunctionLibrary library) {
    library.defineRepeating("coalesce", List.of(Accepts.ANY), Choices::coalesce);
    library.define("isnull ifnull nvl", TWO, Choices::coalesce);
    library.defineRepeating(
        "in", TWO, operands -> in(operands.get(0), operands.subList(1, operands.size())));
    library.define("$groups", List.of(Accepts.INTEGER), operands -> operands.get(0));
    library.define("$only_value", List.of(Accepts.ANY, Accepts.INTEGER), Choices::onlyValue);
    library.define("nullif", TWO, Choices::nullIf);
    library.define(
        "iif if",
        List.of(Accepts.BOOLEAN, Accepts.ANY, Accepts.ANY),
        operands -> {
          List<Expression> results = Casts.unify(operands.subList(1, 3));
          return Constant.fold(
              new Case(
                  List.of(operands.get(0), results.get(0), results.get(1)),
                  results.get(0).type().withNullable(true)));
        });
    library.defineRepeating(
        "greatest", List.of(Accepts.ANY), operands -> extreme("greatest", operands, 1));
    library.defineRepeating(
        "least", List.of(Accepts.ANY), operands -> extreme("least", operands, -1));
  }

  /** Compares two values of any types that go together. */
  public static Expression compare(Expression left, Condition.Operator operator, Expression right) {
    List<Expression> alike = comparable(List.of(left, right));
    return Constant.fold(new Comparison(alike.get(0), operator, alike.get(1)));
  }

  /**
   * The values in one type. Text that meets a date keeps its time of day, and constant text that
   * does not convert is an error now, which no row is to blame for.
   */
  public static List<Expression> comparable(List<Expression> values) {
    List<Expression> alike = Casts.unify(values);
    if (alike.get(0).type().kind() == Type.Kind.DATE
        && values.stream().anyMatch(Choices::mayHaveTime)) {
      alike = values.stream().map(value -> Casts.assign(Type.TIMESTAMP, value)).toList();
    }
    for (int position = 0; position < values.size(); position++) {
      if (values.get(position) instanceof Constant) {
        Constant.evaluate(alike.get(position));
      }
    }
    return alike;
  }

  private static boolean mayHaveTime(Expression value) {
    return value.type().kind() == Type.Kind.VARCHAR
        && !(value instanceof Constant text
            && (text.value() == null
                || text.value().toString().strip().length() <= "2026-03-01".length()));
  }

  private static Expression in(Expression value, List<Expression> choices) {
    List<Expression> alike = comparable(Stream.concat(Stream.of(value), choices.stream()).toList());
    List<Expression> converted = alike.subList(1, alike.size());
    if (converted.size() > 1 && converted.stream().allMatch(Constant.class::isInstance)) {
      List<@Nullable Object> constants = new ArrayList<>();
      converted.forEach(choice -> constants.add(((Constant) choice).value()));
      return Constant.fold(new InList(alike.get(0), constants));
    }
    List<Expression> tests =
        converted.stream()
            .map(choice -> compare(alike.get(0), Condition.Operator.EQUAL, choice))
            .toList();
    return tests.size() == 1 ? tests.get(0) : Constant.fold(new Logic(Logic.Word.OR, tests));
  }

  /** IS NOT DISTINCT FROM. */
  public static Expression same(Expression left, Expression right) {
    return SAME.call(Type.BOOLEAN, comparable(List.of(left, right)).toArray(Expression[]::new));
  }

  /** Negation. It is taken into what it negates where it can be, so that a source can use it. */
  public static Expression not(Expression truth) {
    if (truth instanceof NullTest test) {
      return new NullTest(test.operand(), !test.negated());
    }
    return NOT.call(Type.BOOLEAN, truth);
  }

  /** The first value that is not NULL. */
  public static Expression coalesce(List<Expression> values) {
    List<Expression> alike = Casts.unify(values);
    return Constant.fold(new Coalesce(alike, alike.get(0).type().withNullable(true)));
  }

  /** The value of a scalar subquery, given the number of its rows. */
  private static Expression onlyValue(List<Expression> operands) {
    Kernel kernel =
        (in, out, row) -> {
          if (!in[1].isNull(row) && in[1].getLong(row) > 1) {
            throw EngineErrors.TOO_MANY_ROWS.error(
                "a subquery that is used as one value gave more than one row.",
                "Narrow it, add ORDER BY ... LIMIT 1, or use an aggregate such as max.");
          }
          out.borrow(row, in[0], row);
        };
    return ScalarFunction.of("only_value", kernel)
        .takingNull()
        .call(operands.get(0).type().withNullable(true), operands.get(0), operands.get(1));
  }

  private static Expression nullIf(List<Expression> operands) {
    Type type = operands.get(0).type().withNullable(true);
    List<Expression> alike = Casts.unify(operands);
    if (alike.get(0).type().kind() != type.kind()) {
      Expression equal = compare(operands.get(0), Condition.Operator.EQUAL, operands.get(1));
      return Constant.fold(
          new Case(List.of(equal, new Constant(type, null), operands.get(0)), type));
    }
    Kernel kernel =
        (in, out, row) -> {
          if (!in[0].isNull(row) && (in[1].isNull(row) || in[0].compare(row, in[1], row) != 0)) {
            out.borrow(row, in[0], row);
          }
        };
    return ScalarFunction.of("nullif", kernel)
        .takingNull()
        .call(type, operands.get(0), alike.get(1));
  }

  private static Expression extreme(String name, List<Expression> operands, int direction) {
    List<Expression> alike = Casts.unify(operands);
    Kernel kernel =
        (in, out, row) -> {
          for (Vector value : in) {
            if (!value.isNull(row)
                && (out.isNull(row) || Integer.signum(value.compare(row, out, row)) == direction)) {
              out.borrow(row, value, row);
            }
          }
        };
    return ScalarFunction.of(name, kernel)
        .takingNull()
        .call(alike.get(0).type().withNullable(true), alike.toArray(Expression[]::new));
  }
}
