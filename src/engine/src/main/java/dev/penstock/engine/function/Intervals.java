package dev.penstock.engine.function;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Makes intervals, for INTERVAL '5' MINUTE and its other spellings. */
final class Intervals {
  private static final String NUMBER = "([+-]?\\d{1,18}(?:\\.\\d{1,9})?)";
  private static final Pattern WITH_UNITS = Pattern.compile("\\G\\s*" + NUMBER + "\\s*([A-Za-z]+)");
  private static final Pattern FIELDS =
      Pattern.compile(NUMBER + "(?:[ :-]\\d{1,2}(?:\\.\\d{1,9})?){0,3}");
  private static final List<DatePart> FIELD_ORDER =
      List.of(
          DatePart.YEAR,
          DatePart.MONTH,
          DatePart.DAY,
          DatePart.HOUR,
          DatePart.MINUTE,
          DatePart.SECOND);

  private Intervals() {}

  private record Amount(BigDecimal count, DatePart unit) {}

  static void defineIn(FunctionLibrary library) {
    library.define(
        "to_interval", List.of(Accepts.FIXED_TEXT, Accepts.FIXED_TEXT), Intervals::fromText);
    library.define(
        "to_interval",
        List.of(Accepts.NUMBER, Accepts.FIXED_TEXT),
        operands ->
            library.call(
                "*",
                sum(List.of(new Amount(BigDecimal.ONE, DatePart.unit(operands.get(1))))),
                operands.get(0)));
  }

  private static Expression fromText(List<Expression> operands) {
    String text = Accepts.fixedText(operands.get(0)).strip();
    List<Amount> amounts =
        Accepts.fixedText(operands.get(1)).isEmpty()
            ? withUnits(text)
            : fields(text, DatePart.unit(operands.get(1)));
    if (amounts.stream().map(amount -> amount.unit().months > 0).distinct().count() != 1) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(text) + " is not an interval.",
          "Write it as INTERVAL '90' MINUTE or INTERVAL '1 day 2 hours'. Add months and days as two intervals.");
    }
    return sum(amounts);
  }

  private static List<Amount> withUnits(String text) {
    List<MatchResult> parts = WITH_UNITS.matcher(text).results().toList();
    return parts.isEmpty() || parts.get(parts.size() - 1).end() < text.length()
        ? List.of()
        : parts.stream()
            .map(
                part ->
                    new Amount(
                        new BigDecimal(part.group(1)), DatePart.unit(Constant.of(part.group(2)))))
            .toList();
  }

  /** As in '1 02:30' DAY TO MINUTE: each further number is in the next smaller unit. */
  private static List<Amount> fields(String text, DatePart first) {
    String[] numbers = text.replaceFirst("^[+-]", "").split("[ :-]", -1);
    int position = FIELD_ORDER.indexOf(first);
    if (!FIELDS.matcher(text).matches()
        || (numbers.length > 1
            && (position < 0 || position + numbers.length > FIELD_ORDER.size()))) {
      return List.of();
    }
    String sign = text.startsWith("-") ? "-" : "";
    return IntStream.range(0, numbers.length)
        .mapToObj(
            at ->
                new Amount(
                    new BigDecimal(sign + numbers[at]),
                    at == 0 ? first : FIELD_ORDER.get(position + at)))
        .toList();
  }

  private static Constant sum(List<Amount> amounts) {
    BigDecimal total =
        amounts.stream()
            .map(
                amount ->
                    amount
                        .count()
                        .multiply(BigDecimal.valueOf(amount.unit().micros + amount.unit().months)))
            .reduce(BigDecimal.ZERO, BigDecimal::add);
    try {
      return amounts.get(0).unit().months > 0
          ? new Constant(Type.of(Type.Kind.INTERVAL_MONTH), Period.ofMonths(total.intValueExact()))
          : new Constant(
              Type.of(Type.Kind.INTERVAL_DAY),
              Duration.of(total.longValueExact(), ChronoUnit.MICROS));
    } catch (ArithmeticException e) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "the interval is too long, or not a whole number of months or microseconds.", "", e);
    }
  }
}
