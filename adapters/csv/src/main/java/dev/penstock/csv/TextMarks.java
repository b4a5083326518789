package dev.penstock.csv;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TotalRows;
import dev.penstock.api.guess.TypeGuess;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Quotes that say "this is text". Many writers quote every field, every name, or whatever has a
 * space or a comma, so quotes say it only where a writer has plainly chosen to use them.
 */
final class TextMarks {
  private static final Pattern PLAIN = Pattern.compile("[\\w.+/-]+");

  private static final Pattern WORDS = Pattern.compile("[\\w(+.-][^\\p{Cntrl}\",;|]*+(?<! )");
  private static final Pattern MISSING = Pattern.compile("(?i)na|null|none|nil|\\\\N");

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

  /** Whether quotes around this name, beside a bare one, can only have been chosen. */
  static boolean isByChoice(@Nullable String name, int separator) {
    // Some writers quote ID, since Excel takes a file that starts so for another format.
    return name != null
        && needsNoQuotes(name)
        && name.indexOf(separator) < 0
        && !name.equals("ID")
        && !TypeGuess.looksTyped(name);
  }

  /** Whether a header has such a name beside a bare one. */
  static boolean showsChoice(Head.Row header, int separator) {
    return bareValues(header).findAny().isPresent()
        && header.quoted().stream()
            .anyMatch(
                field ->
                    field < header.values().size()
                        && isByChoice(header.values().get(field), separator));
  }

  /** Whether a first row is such a header, and not values with their numbers or NULLs left bare. */
  static boolean areChosenNames(Head.Row first) {
    return showsChoice(first, Dialect.NONE)
        && !first.values().contains(null)
        && bareValues(first)
            .noneMatch(
                name ->
                    TypeGuess.looksTyped(name)
                        || name.chars().noneMatch(Character::isLetter)
                        || MISSING.matcher(name).matches());
  }

  private static Stream<String> bareValues(Head.Row row) {
    return IntStream.range(0, row.values().size())
        .filter(field -> !row.quoted().get(field))
        .mapToObj(row.values()::get)
        .filter(Objects::nonNull);
  }

  /** Whether a text looks like a number, a date or the like, and can stand bare. */
  private static boolean isValue(@Nullable String text, int separator) {
    return text != null
        && text.indexOf(separator) < 0
        && WORDS.matcher(text).matches()
        && TypeGuess.looksTyped(text);
  }

  /** Whether it is such a text, with no space for which some writers would quote it. */
  static boolean isOneWordValue(@Nullable String text, int separator) {
    return text != null && !text.contains(" ") && isValue(text, separator);
  }

  /** Whether it is a number too, which writers that know its type leave bare. */
  static boolean isOneWordNumber(@Nullable String text, int separator) {
    return text != null
        && isOneWordValue(text, separator)
        && TotalRows.figure(text, Notation.UNKNOWN).isPresent();
  }

  /**
   * The places of the first such text without a space and the first with one, where another of its
   * kind follows.
   */
  static IntStream firstsOfPairs(List<@Nullable String> values, int separator) {
    return Stream.of(false, true)
        .map(
            spaced ->
                IntStream.range(0, values.size())
                    .filter(
                        at ->
                            values.get(at) != null
                                && requireNonNull(values.get(at)).contains(" ") == spaced
                                && isValue(values.get(at), separator))
                    .limit(2)
                    .toArray())
        .filter(pair -> pair.length == 2)
        .mapToInt(pair -> pair[0]);
  }
}
