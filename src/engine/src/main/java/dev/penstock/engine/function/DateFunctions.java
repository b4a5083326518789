package dev.penstock.engine.function;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Micros;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.ScalarFunction;
import java.io.Serializable;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Taking timestamps apart, rounding them, building them, and moving them between zones. */
final class DateFunctions {
  private static final List<Accepts> TIMESTAMP = List.of(Accepts.TIMESTAMP);

  private DateFunctions() {}

  static void defineIn(FunctionLibrary library) {
    defineFields(library);
    defineRounding(library);
    library.define("date", List.of(Accepts.ANY), operands -> Casts.to(Type.DATE, operands.get(0)));
    library.define("time", List.of(Accepts.ANY), operands -> Casts.to(Type.TIME, operands.get(0)));
    library.define(
        "last_day eomonth",
        TIMESTAMP,
        Type.DATE,
        (in, out, row) ->
            DateArithmetic.setMoment(
                out, row, DatePart.startOfMonth(DatePart.monthOf(in[0].getLong(row)) + 1) - 1));
    library.define(
        "make_date datefromparts",
        List.of(Accepts.INTEGER, Accepts.INTEGER, Accepts.INTEGER),
        Type.DATE,
        (in, out, row) -> {
          LocalDate date =
              LocalDate.of(
                  Math.toIntExact(in[0].getLong(row)),
                  Math.toIntExact(in[1].getLong(row)),
                  Math.toIntExact(in[2].getLong(row)));
          DateArithmetic.setMoment(out, row, Micros.of(date.atStartOfDay()));
        });
    library.define(
        "to_timestamp",
        List.of(Accepts.NUMBER),
        Type.TIMESTAMP,
        (in, out, row) ->
            DateArithmetic.setMoment(
                out,
                row,
                Numbers.exact(in[0], row)
                    .movePointRight(6)
                    .setScale(0, RoundingMode.HALF_UP)
                    .longValueExact()));
    library.define(
        "convert_timezone",
        List.of(Accepts.TEXT, Accepts.TEXT, Accepts.TIMESTAMP),
        operands ->
            ScalarFunction.withState("convert_timezone", DateFunctions::zoneConverter)
                .call(Type.TIMESTAMP, operands.toArray(Expression[]::new)));
  }

  private static void defineFields(FunctionLibrary library) {
    for (Accepts moment : List.of(Accepts.TIMESTAMP, Accepts.TIME, Accepts.INTERVAL)) {
      List<Accepts> parameters = List.of(Accepts.FIXED_TEXT, moment);
      library.define(
          "date_part",
          parameters,
          operands -> field(DatePart.field(operands.get(0)), operands.get(1), false));
      library.define(
          "datepart",
          parameters,
          operands -> field(DatePart.field(operands.get(0)), operands.get(1), true));
      for (String name :
          "year quarter month week day hour minute second dayofyear dayofweek epoch"
              .split(" ", -1)) {
        library.define(
            name,
            List.of(moment),
            operands -> field(DatePart.field(Constant.of(name)), operands.get(0), false));
      }
    }
    library.define(
        "dayofmonth", TIMESTAMP, operands -> field(DatePart.DAY, operands.get(0), false));
    library.define(
        "dayname",
        TIMESTAMP,
        operands -> library.call("strftime", operands.get(0), Constant.of("%A")));
    library.define(
        "monthname",
        TIMESTAMP,
        operands -> library.call("strftime", operands.get(0), Constant.of("%B")));
  }

  private static Expression field(DatePart part, Expression moment, boolean asSqlServer) {
    Field field =
        switch (moment.type().kind()) {
          case INTERVAL_MONTH ->
              months ->
                  part == DatePart.YEAR ? months / 12 : part == DatePart.MONTH ? months % 12 : 0;
          case INTERVAL_DAY -> micros -> ofInterval(part, micros);
          default -> asSqlServer ? timestamp -> ofSqlServer(part, timestamp) : part::of;
        };
    boolean ofTheClock = part.compareTo(DatePart.HOUR) <= 0 || part == DatePart.EPOCH;
    if (moment.type().kind() == Type.Kind.TIME && !ofTheClock) {
      throw ErrorCode.WRONG_TYPE.error(
          "a TIME has no " + part + ".", "Give a DATE or a TIMESTAMP.");
    }
    return ScalarFunction.of(
            part.toString(),
            (in, out, row) -> out.setLong(row, field.applyAsLong(in[0].getLong(row))))
        .call(Type.BIGINT, moment);
  }

  private static long ofInterval(DatePart part, long micros) {
    if (part == DatePart.DAY || part == DatePart.EPOCH) {
      return micros / part.micros;
    }
    return part.compareTo(DatePart.HOUR) <= 0 ? Long.signum(micros) * part.of(Math.abs(micros)) : 0;
  }

  private static long ofSqlServer(DatePart part, long timestamp) {
    return switch (part) {
      case MICROSECOND, MILLISECOND -> Math.floorMod(timestamp, Micros.PER_SECOND) / part.micros;
      case WEEK -> DatePart.dateOf(timestamp).get(WeekFields.SUNDAY_START.weekOfYear());
      default -> part.of(timestamp);
    };
  }

  private static void defineRounding(FunctionLibrary library) {
    for (Accepts moment : List.of(Accepts.TIMESTAMP, Accepts.TIME)) {
      List<Accepts> parameters = List.of(Accepts.FIXED_TEXT, moment);
      library.define(
          "date_trunc datetrunc", parameters, operands -> round("date_trunc", operands, false));
      library.define("date_ceil", parameters, operands -> round("date_ceil", operands, true));
    }
    library.define(
        "time_bucket",
        List.of(Accepts.INTERVAL, Accepts.TIMESTAMP),
        Type.TIMESTAMP,
        DateFunctions::bucket);
  }

  private static Expression round(String name, List<Expression> operands, boolean upward) {
    DatePart unit = DatePart.unit(operands.get(0));
    Kernel kernel =
        (in, out, row) -> {
          long floor = unit.floor(in[1].getLong(row));
          DateArithmetic.setMoment(
              out, row, upward && floor != in[1].getLong(row) ? unit.add(floor, 1) : floor);
        };
    return ScalarFunction.of(name, kernel)
        .call(operands.get(1).type().withNullable(true), operands.get(0), operands.get(1));
  }

  private static void bucket(Vector[] in, Vector out, int row) {
    long width = in[0].getLong(row);
    long timestamp = in[1].getLong(row);
    if (width <= 0) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "a time bucket must be longer than zero.", "Give, say, INTERVAL '5' MINUTE.");
    }
    if (in[0].type().kind() == Type.Kind.INTERVAL_MONTH) {
      long month = DatePart.monthOf(timestamp);
      out.setLong(
          row,
          DatePart.startOfMonth(
              month - Math.floorMod(month - DatePart.monthOf(DatePart.ORIGIN), width)));
    } else {
      out.setLong(row, timestamp - Math.floorMod(timestamp - DatePart.ORIGIN, width));
    }
  }

  private static Kernel zoneConverter() {
    LastCompiled<ZoneId> from = new LastCompiled<>(DateFunctions::zone);
    LastCompiled<ZoneId> to = new LastCompiled<>(DateFunctions::zone);
    return (in, out, row) -> {
      ZonedDateTime moment = Micros.toDateTime(in[2].getLong(row)).atZone(from.of(in[0], row));
      out.set(row, moment.withZoneSameInstant(to.of(in[1], row)).toLocalDateTime());
    };
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(
          ZoneId.getAvailableZoneIds().stream()
              .filter(name::equalsIgnoreCase)
              .findAny()
              .orElse(name));
    } catch (DateTimeException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(name) + " is not a time zone.",
          "Give a name such as 'Europe/Berlin' or 'UTC', or an offset such as '+02:00'.",
          e);
    }
  }

  private interface Field extends LongUnaryOperator, Serializable {}
}
