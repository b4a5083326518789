package dev.penstock.engine.function;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Micros;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.expression.Attempt;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.ScalarFunction;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Formats and parses timestamps by patterns in the style of C's strftime, with English names. */
final class DatePatterns {
  private static final int FIRST_TWO_DIGIT_YEAR = 1969;
  private static final Map<Character, ChronoField> TWO_DIGIT_FIELDS =
      Map.of(
          'm', ChronoField.MONTH_OF_YEAR,
          'd', ChronoField.DAY_OF_MONTH,
          'H', ChronoField.HOUR_OF_DAY,
          'I', ChronoField.CLOCK_HOUR_OF_AMPM,
          'M', ChronoField.MINUTE_OF_HOUR,
          'S', ChronoField.SECOND_OF_MINUTE);
  private static final Map<Character, String> JAVA_LETTERS =
      Map.of(
          'b',
          "MMM",
          'B',
          "MMMM",
          'a',
          "EEE",
          'A',
          "EEEE",
          'p',
          "a",
          'j',
          "DDD",
          'g',
          "SSS",
          'F',
          "uuuu-MM-dd",
          'T',
          "HH:mm:ss",
          '%',
          "'%'");

  private DatePatterns() {}

  static void defineIn(FunctionLibrary library) {
    List<Accepts> textAndPattern = List.of(Accepts.TEXT, Accepts.FIXED_TEXT);
    library.define(
        "strftime", List.of(Accepts.TIMESTAMP, Accepts.FIXED_TEXT), DatePatterns::format);
    library.define("strptime", textAndPattern, DatePatterns::parse);
    library.define("try_strptime", textAndPattern, operands -> Attempt.of(parse(operands)));
  }

  private static Expression format(List<Expression> operands) {
    String pattern = Accepts.fixedText(operands.get(1));
    // For its errors, which belong to planning.
    compile(pattern, false);
    return Remembering.call(
        "strftime", () -> formatting(compile(pattern, false)), Type.VARCHAR, operands);
  }

  private static Kernel formatting(DateTimeFormatter format) {
    return (in, out, row) ->
        out.setText(
            row, format.format(Micros.toDateTime(in[0].getLong(row)).atOffset(ZoneOffset.UTC)));
  }

  private static Expression parse(List<Expression> operands) {
    String pattern = Accepts.fixedText(operands.get(1));
    compile(pattern, true);
    return ScalarFunction.withState("strptime", () -> parsing(pattern))
        .call(Type.TIMESTAMP, operands.get(0), operands.get(1));
  }

  private static Kernel parsing(String pattern) {
    DateTimeFormatter format = compile(pattern, true);
    return (in, out, row) -> {
      try {
        TemporalAccessor parts = format.parse(in[0].getText(row).strip());
        int offset =
            parts.isSupported(ChronoField.OFFSET_SECONDS)
                ? parts.get(ChronoField.OFFSET_SECONDS)
                : 0;
        out.set(row, LocalDateTime.from(parts).minusSeconds(offset));
      } catch (DateTimeException e) {
        throw EngineErrors.BAD_CAST.error(
            PenstockException.quote(in[0].getText(row))
                + " is not a time in the form "
                + pattern
                + ".",
            "try_strptime gives NULL for such values.",
            e);
      }
    };
  }

  private static DateTimeFormatter compile(String pattern, boolean parsing) {
    DateTimeFormatterBuilder format = new DateTimeFormatterBuilder().parseCaseInsensitive();
    StringBuilder used = new StringBuilder();
    int at = 0;
    while (at < pattern.length()) {
      char next = pattern.charAt(at++);
      if (next != '%') {
        format.appendLiteral(next);
        continue;
      }
      boolean unpadded = pattern.startsWith("-", at);
      at += unpadded ? 1 : 0;
      char code = at < pattern.length() ? pattern.charAt(at++) : ' ';
      // In a run such as %Y%m%d only the widths tell the fields apart.
      boolean inRun = pattern.startsWith("%", at) || (at > 3 && pattern.charAt(at - 4) == '%');
      append(format, code, unpadded || (parsing && !inRun), parsing);
      used.append(code);
    }
    if (parsing) {
      defaultUnless(format, used, "[YyF]", ChronoField.YEAR, 1900);
      defaultUnless(format, used, "[mbBjF]", ChronoField.MONTH_OF_YEAR, 1);
      defaultUnless(format, used, "[djF]", ChronoField.DAY_OF_MONTH, 1);
      defaultUnless(format, used, "[HIT]", ChronoField.HOUR_OF_DAY, 0);
    }
    return format.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  private static void defaultUnless(
      DateTimeFormatterBuilder format,
      CharSequence used,
      String codes,
      ChronoField field,
      int value) {
    if (!Pattern.compile(codes).matcher(used).find()) {
      format.parseDefaulting(field, value);
    }
  }

  private static void append(
      DateTimeFormatterBuilder format, char code, boolean unpadded, boolean parsing) {
    ChronoField field = TWO_DIGIT_FIELDS.get(code);
    String letters = JAVA_LETTERS.get(code);
    if (field != null) {
      format.appendValue(field, unpadded ? 1 : 2, 2, SignStyle.NOT_NEGATIVE);
    } else if (letters != null) {
      format.appendPattern(letters);
    } else {
      switch (code) {
        case 'Y' -> format.appendValue(ChronoField.YEAR, 4);
        case 'y' -> format.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_TWO_DIGIT_YEAR);
        case 'f' ->
            format.appendFraction(
                ChronoField.NANO_OF_SECOND, parsing ? 1 : 6, parsing ? 9 : 6, false);
        case 'z' -> format.appendPattern(parsing ? "[XXX][XX][X]" : "xx");
        case 'u' -> format.appendValue(ChronoField.DAY_OF_WEEK, 1);
        case 'V' -> format.appendValue(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2);
        case 'G' -> format.appendValue(IsoFields.WEEK_BASED_YEAR, 4);
        default ->
            throw ErrorCode.BAD_ARGUMENT.error(
                "%" + code + " is not a field of a date pattern.",
                "Use %Y %y %m %b %B %d %j %a %A %u %G %V %H %I %p %M %S %g %f %z %F %T, or %% for a percent sign.");
      }
    }
  }
}
