package dev.penstock.cli;

import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values as a screen shows them. */
final class Cells {
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\u2028\\u2029\\u202A-\\u202E\\u2066-\\u2069]");

  private Cells() {}

  static String text(Vector values, int row) {
    return values.isNull(row) ? "NULL" : escapeControls(ValueText.of(values, row));
  }

  /** Logs are written by strangers, whose escape sequences must not reach the terminal. */
  static String escapeControls(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(escape(found.group().charAt(0))));
  }

  private static String escape(char control) {
    return switch (control) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> String.format(Locale.ROOT, control < 0x100 ? "\\x%02x" : "\\u%04x", (int) control);
    };
  }

  /** The columns that text takes on a screen. */
  static int width(String text) {
    return text.codePoints().map(Cells::width).sum();
  }

  /** The start of a text, in at most this many columns and marked if there was more. */
  static String cut(String text, int columns) {
    int used = 0;
    int fitting = 0;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      fitting = used < columns ? at : fitting;
      used += width(text.codePointAt(at));
      if (used > columns) {
        return text.substring(0, fitting) + "…";
      }
    }
    return text;
  }

  private static int width(int character) {
    if (character < 0x300) {
      return 1;
    }
    if (Character.getType(character) == Character.NON_SPACING_MARK
        || Character.getType(character) == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        (character >= 0x2E80 && character <= 0xD7A3)
            || (character >= 0xFF01 && character <= 0xFF60)
            || character >= 0x1F300;
    return wide ? 2 : 1;
  }
}
