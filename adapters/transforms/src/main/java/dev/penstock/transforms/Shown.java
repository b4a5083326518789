package dev.penstock.transforms;

import dev.penstock.api.PenstockException;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts users' data into messages, where it must not move the cursor or pose as another line. */
final class Shown {
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Shown() {}

  /** A value, cut short if it is long. Text is in quotes, which tell it from NULL. */
  static String value(Vector vector, int row) {
    if (vector.isNull(row)) {
      return "NULL";
    }
    String text = ValueText.of(vector, row);
    return switch (vector.type().kind()) {
      case VARCHAR, VARBINARY -> escaped(PenstockException.quote(text));
      default -> text;
    };
  }

  static String escaped(String text) {
    return UNPRINTABLE.matcher(text).replaceAll(found -> Matcher.quoteReplacement(escape(found)));
  }

  /** What a report starts with. */
  static String heading(Optional<String> label) {
    return label.map(text -> escaped(text) + ": ").orElse("");
  }

  private static String escape(MatchResult character) {
    int code = character.group().codePointAt(0);
    return switch (code) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> String.format("\\u%04x", code);
    };
  }
}
