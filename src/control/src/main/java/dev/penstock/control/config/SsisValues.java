package dev.penstock.control.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.function.Casts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Holds a value against the type that SSIS gives it, and spells it as CAST reads it. */
final class SsisValues {
  private static final Pattern INTEGER_TYPE = Pattern.compile("(u?)int(16|32|64)|(s?)byte");
  private static final Pattern LOCAL_TIME =
      Pattern.compile(
          "(?i)(\\d\\d?)([./-])(\\d\\d?)\\2(\\d{4})(?:\\h+(\\d\\d?):(\\d\\d)(?::(\\d\\d))?\\h*([AP]M)?)?");

  /** Windows counts days from here. */
  private static final LocalDateTime AUTOMATION_EPOCH = LocalDateTime.of(1899, 12, 30, 0, 0);

  private SsisValues() {}

  static @Nullable String textOf(
      @Nullable String value, @Nullable String valueType, String name, String origin) {
    String type =
        Names.key(requireNonNullElse(valueType, "")).strip().replaceFirst("^system\\.", "");
    if (value == null || type.isEmpty() || type.equals("string") || type.equals("char")) {
      return value;
    }
    String text = value.strip();
    try {
      return switch (type) {
        case "dbnull", "empty" -> null;
        case "boolean" -> text.equals("-1") ? "true" : cast(Type.BOOLEAN, text);
        case "single", "double", "decimal" -> new BigDecimal(text).toString();
        case "datetime" -> timestamp(text);
        default -> integer(text, type);
      };
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw ControlErrors.BAD_CONFIGURATION
          .error(
              "the value of " + name + " does not fit its type, " + valueType + ".",
              (type.equals("datetime") ? "Write it as 2026-03-01 14:05:00. " : "")
                  + "The value is not shown, as it may be a secret.")
          .at(origin);
    } catch (PenstockException e) {
      throw e.at(origin + ": " + name);
    }
  }

  private static String cast(Type type, String text) {
    try {
      return ValueText.of(
          requireNonNull(
              Constant.evaluate(Casts.to(type, new Constant(Type.VARCHAR, text))).value()));
    } catch (PenstockException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static String integer(String text, String type) {
    Matcher kind = INTEGER_TYPE.matcher(type);
    if (!kind.matches()) {
      throw ControlErrors.BAD_CONFIGURATION.error(
          "a variable cannot have the type " + PenstockException.quote(type) + ".",
          "Give String, Boolean, Int32, Int64, Double, Decimal or DateTime.");
    }
    int bits = kind.group(2) == null ? Byte.SIZE : Integer.parseInt(kind.group(2));
    boolean signed = kind.group(2) == null ? !kind.group(3).isEmpty() : kind.group(1).isEmpty();
    BigInteger number = new BigInteger(text.length() > 30 ? "" : text);
    if (signed ? number.bitLength() >= bits : (number.signum() < 0 || number.bitLength() > bits)) {
      throw new ArithmeticException();
    }
    return number.toString();
  }

  /** SSIS writes one as its machine's locale does, or as a number of days. */
  private static String timestamp(String text) {
    if (text.matches("\\d{1,7}(\\.\\d+)?")) {
      return ValueText.of(
          AUTOMATION_EPOCH.plusSeconds(Math.round(Double.parseDouble(text) * 86_400)));
    }
    Matcher parts = LOCAL_TIME.matcher(text);
    if (!parts.matches()) {
      return cast(Type.TIMESTAMP, text);
    }
    int first = number(parts, 1);
    int second = number(parts, 3);
    boolean dayFirst = first > 12 || parts.group(2).equals(".");
    if (!dayFirst && second <= 12 && first != second) {
      throw ControlErrors.BAD_CONFIGURATION.error(
          "its date may have the day first, or the month.", "Write it as 2026-03-01 14:05:00.");
    }
    int hour = number(parts, 5);
    if (parts.group(8) != null) {
      hour =
          ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
              + (parts.group(8).equalsIgnoreCase("PM") ? 12 : 0);
    }
    return ValueText.of(
        LocalDateTime.of(
            number(parts, 4),
            dayFirst ? second : first,
            dayFirst ? first : second,
            hour,
            number(parts, 6),
            number(parts, 7)));
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(requireNonNullElse(parts.group(group), "0"));
  }
}
