package dev.penstock.engine.function;

import dev.penstock.api.Micros;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.ScalarFunction;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Adding to and subtracting dates, times, timestamps and intervals. */
final class DateArithmetic {
  private static final long FIRST = Micros.of(LocalDateTime.of(1, 1, 1, 0, 0));
  private static final long PAST_LAST = Micros.of(LocalDateTime.of(10_000, 1, 1, 0, 0));
  private static final Type DAY_INTERVAL = Type.of(Type.Kind.INTERVAL_DAY);

  private DateArithmetic() {}

  static void defineIn(FunctionLibrary library) {
    for (int sign : new int[] {1, -1}) {
      String symbol = sign > 0 ? "+" : "-";
      String pattern = "(%s " + symbol + " %s)";
      library.define(
          symbol,
          List.of(Accepts.DATE, Accepts.INTEGER),
          operands -> shift(pattern, operands.get(0), operands.get(1), DatePart.DAY, sign));
      for (Accepts moment : List.of(Accepts.DATE, Accepts.TIMESTAMP, Accepts.TIME)) {
        library.define(
            symbol,
            List.of(moment, Accepts.INTERVAL),
            operands -> shiftBy(pattern, operands.get(0), operands.get(1), sign));
      }
      library.define(
          symbol,
          List.of(Accepts.INTERVAL, Accepts.INTERVAL),
          operands -> {
            List<Expression> alike = Casts.unify(operands);
            Kernel kernel =
                (in, out, row) ->
                    out.setLong(row, Math.addExact(in[0].getLong(row), sign * in[1].getLong(row)));
            return ScalarFunction.of(pattern, kernel)
                .call(alike.get(0).type(), alike.get(0), alike.get(1));
          });
    }
    library.define(
        "+",
        List.of(Accepts.INTEGER, Accepts.DATE),
        operands -> library.call("+", operands.get(1), operands.get(0)));
    library.define(
        "+",
        List.of(Accepts.INTERVAL, Accepts.ANY),
        operands ->
            library.call(
                "+",
                Accepts.TIMESTAMP.fits(operands.get(1), false)
                    ? operands.get(1)
                    : Casts.to(Type.TIME, operands.get(1)),
                operands.get(0)));
    Kernel difference = (in, out, row) -> out.setLong(row, in[0].getLong(row) - in[1].getLong(row));
    library.define("-", List.of(Accepts.DATE, Accepts.DATE), Type.BIGINT, difference);
    library.define("-", List.of(Accepts.TIMESTAMP, Accepts.TIMESTAMP), DAY_INTERVAL, difference);
    library.define("-", List.of(Accepts.TIME, Accepts.TIME), DAY_INTERVAL, difference);
    library.define(
        "+",
        List.of(Accepts.DATE, Accepts.TIME),
        Type.TIMESTAMP,
        (in, out, row) ->
            out.setLong(row, in[0].getLong(row) * Micros.PER_DAY + in[1].getLong(row)));
    defineScaling(library);
    defineByUnit(library);
  }

  private static void defineScaling(FunctionLibrary library) {
    Kernel times =
        (in, out, row) ->
            setWhole(out, row, in[0].getDecimal(row).multiply(Numbers.exact(in[1], row)));
    Kernel divide =
        (in, out, row) -> {
          if (in[1].getDouble(row) == 0) {
            throw Numbers.divisionByZero();
          }
          setWhole(
              out,
              row,
              in[0].getDecimal(row).divide(Numbers.exact(in[1], row), MathContext.DECIMAL128));
        };
    List<Accepts> scaled = List.of(Accepts.INTERVAL, Accepts.NUMBER);
    library.define(
        "*",
        scaled,
        operands ->
            ScalarFunction.of("(%s * %s)", times)
                .call(operands.get(0).type(), operands.get(0), operands.get(1)));
    library.define(
        "/",
        scaled,
        operands ->
            ScalarFunction.of("(%s / %s)", divide)
                .call(operands.get(0).type(), operands.get(0), operands.get(1)));
    library.define(
        "*",
        List.of(Accepts.NUMBER, Accepts.INTERVAL),
        operands -> library.call("*", operands.get(1), operands.get(0)));
    library.define(
        "-",
        List.of(Accepts.INTERVAL),
        operands -> library.call("*", operands.get(0), Constant.of(-1)));
  }

  private static void setWhole(Vector out, int row, BigDecimal value) {
    out.setLong(row, value.setScale(0, RoundingMode.HALF_UP).longValueExact());
  }

  private static void defineByUnit(FunctionLibrary library) {
    for (Accepts moment : List.of(Accepts.TIMESTAMP, Accepts.TIME)) {
      List<Accepts> twoMoments = List.of(Accepts.FIXED_TEXT, moment, moment);
      library.define(
          "datediff date_diff",
          twoMoments,
          operands -> between("datediff", operands, DateArithmetic::boundaries));
      library.define(
          "timestampdiff",
          twoMoments,
          operands -> between("timestampdiff", operands, DateArithmetic::wholeUnits));
    }
    library.define(
        "dateadd timestampadd",
        List.of(Accepts.FIXED_TEXT, Accepts.INTEGER, Accepts.ANY),
        operands -> {
          DatePart unit = DatePart.unit(operands.get(0));
          Expression moment = operands.get(2);
          Type.Kind kind = moment.type().kind();
          boolean keepsType =
              kind == Type.Kind.TIME
                  || (kind == Type.Kind.DATE && unit.micros % Micros.PER_DAY == 0);
          return shift(
              "(%s + %s " + unit + ")",
              keepsType ? moment : Casts.to(Type.TIMESTAMP, moment),
              operands.get(1),
              unit,
              1);
        });
  }

  /** A DATE stays a DATE when months or a fixed number of whole days are added. */
  private static Expression shiftBy(
      String pattern, Expression moment, Expression interval, int sign) {
    boolean months = interval.type().kind() == Type.Kind.INTERVAL_MONTH;
    boolean wholeDays =
        interval instanceof Constant constant
            && constant.value() instanceof Duration length
            && length.equals(Duration.ofDays(length.toDays()));
    boolean widens = moment.type().kind() == Type.Kind.DATE && !months && !wholeDays;
    return shift(
        pattern,
        widens ? Casts.to(Type.TIMESTAMP, moment) : moment,
        interval,
        months ? DatePart.MONTH : DatePart.MICROSECOND,
        sign);
  }

  private static Expression shift(
      String pattern, Expression moment, Expression count, DatePart unit, int sign) {
    long scale = moment.type().kind() == Type.Kind.DATE ? Micros.PER_DAY : 1;
    Kernel kernel =
        (in, out, row) ->
            setMoment(out, row, unit.add(in[0].getLong(row) * scale, sign * in[1].getLong(row)));
    return ScalarFunction.of(pattern, kernel).call(moment.type().withNullable(true), moment, count);
  }

  /** Stores a timestamp as the vector's type. A TIME wraps round; the years run from 1 to 9999. */
  static void setMoment(Vector out, int row, long timestamp) {
    if (out.type().kind() == Type.Kind.TIME) {
      out.setLong(row, Math.floorMod(timestamp, Micros.PER_DAY));
    } else if (timestamp < FIRST || timestamp >= PAST_LAST) {
      throw new ArithmeticException();
    } else {
      out.setLong(
          row,
          out.type().kind() == Type.Kind.DATE
              ? Math.floorDiv(timestamp, Micros.PER_DAY)
              : timestamp);
    }
  }

  private interface Distance extends Serializable {
    long in(DatePart unit, long from, long to);
  }

  private static Expression between(String name, List<Expression> operands, Distance distance) {
    DatePart unit = DatePart.unit(operands.get(0));
    Kernel kernel =
        (in, out, row) ->
            out.setLong(row, distance.in(unit, in[1].getLong(row), in[2].getLong(row)));
    return ScalarFunction.of(name, kernel).call(Type.BIGINT, operands.toArray(Expression[]::new));
  }

  /** As SQL Server counts: the boundaries crossed, with weeks that start on Sunday. */
  private static long boundaries(DatePart unit, long from, long to) {
    long shift = unit == DatePart.WEEK ? Micros.PER_DAY : 0;
    return unit.index(to + shift) - unit.index(from + shift);
  }

  private static long wholeUnits(DatePart unit, long from, long to) {
    return unit.months > 0
        ? ChronoUnit.MONTHS.between(Micros.toDateTime(from), Micros.toDateTime(to)) / unit.months
        : (to - from) / unit.micros;
  }
}
