package dev.penstock.csv;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.guess.TypeGuess;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Quotes that say "this is text". Many writers quote every field, every name, or whatever has a
 * space or a comma, so quotes say it only where a writer has plainly chosen to use them.
 */
final class TextMarks {
  private static final Pattern PLAIN = Pattern.compile("[\\w.+/-]+");

  private TextMarks() {}

  /** Whether no writer would be forced to put this text in quotes. */
  static boolean needsNoQuotes(@Nullable String text) {
    return text != null && PLAIN.matcher(text).matches();
  }

  /** Whether a row quotes a number or a date for no other reason, above a bare value. */
  static boolean showNames(Head.Row first, Head.Row second) {
    return first.quoted().stream()
        .filter(field -> field < Math.min(first.values().size(), second.values().size()))
        .anyMatch(
            field ->
                !second.quoted().get(field)
                    && second.values().get(field) != null
                    && needsNoQuotes(first.values().get(field))
                    && TypeGuess.looksTyped(requireNonNull(first.values().get(field))));
  }

  /**
   * Whether quotes around this name, beside a bare one, can only have been chosen. Such a writer is
   * no spreadsheet: its separators alone are a row of NULLs, and its two quotes are empty text.
   */
  static boolean isByChoice(@Nullable String name, int separator) {
    return name != null
        && needsNoQuotes(name)
        && name.indexOf(separator) < 0
        && !TypeGuess.looksTyped(name);
  }
}
