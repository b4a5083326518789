package dev.penstock.api.guess;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Knows a row of totals by its label and its arithmetic. Reading one would double each sum, but a
 * firm may be called Total and may match the sum by chance, so only the user can leave it out.
 */
public final class TotalRows {
  private static final int LONGEST_LABEL = 20;
  private static final String INITIALS = "TtSsGgOo ";
  private static final Pattern LABEL =
      Pattern.compile(
          "(?i)\\s*(?:(?:grand |overall |sub-?)?total[set]?|totaal|sum|summe|suma|gesamt(?:summe|ergebnis)?)\\s*:?\\s*");

  private static final Pattern CURRENCY = Pattern.compile("\\p{Sc}");

  // Figures are often rounded after they were added up.
  private static final double TOLERANCE = 1e-3;

  private final Part whole = new Part();
  private final Part unlabelled = new Part();
  private Part sinceLastTotal = new Part();
  private int fewestRows = 2;

  private static final class Part {
    final Map<Integer, Double> sums = new HashMap<>();
    long rows;

    void add(Map<Integer, Double> figures) {
      rows++;
      figures.forEach((column, figure) -> sums.merge(column, figure, Double::sum));
    }

    boolean isSummedBy(Map<Integer, Double> figures, int fewestRows) {
      return rows >= fewestRows
          && figures.entrySet().stream()
              .anyMatch(
                  figure -> {
                    double sum = sums.getOrDefault(figure.getKey(), 0.0);
                    return Math.abs(figure.getValue() - sum) < TOLERANCE * Math.abs(sum);
                  });
    }
  }

  /** Whether a text is "Total" or the like. */
  public static boolean isLabel(String text) {
    return !text.isEmpty()
        && text.length() <= LONGEST_LABEL
        && INITIALS.indexOf(text.charAt(0)) >= 0
        && LABEL.matcher(text).matches();
  }

  /** The same, for UTF-8 bytes. */
  public static boolean isLabel(byte[] text, int start, int length) {
    return length > 0
        && length <= LONGEST_LABEL
        && INITIALS.indexOf(text[start]) >= 0
        && isLabel(new String(text, start, length, UTF_8));
  }

  /** The number that a text shows, with any sign of a currency around it. */
  public static OptionalDouble figure(String text, Notation notation) {
    NumberText number = new NumberText();
    String bare = TextConverter.trim(CURRENCY.matcher(text).replaceAll(""));
    boolean comma = notation.mark() == Notation.Mark.COMMA;
    return !bare.isEmpty()
            && (number.read(bare, comma ? ',' : '.') || number.read(bare, comma ? '.' : ','))
        ? OptionalDouble.of(number.toDouble())
        : OptionalDouble.empty();
  }

  /**
   * Takes each row of a table in turn, and tells whether it adds up all those above it, or those
   * since the last total.
   *
   * @param figures its numbers, by column
   */
  public boolean addsUp(boolean hasLabel, Map<Integer, Double> figures) {
    if (hasLabel
        && Stream.of(whole, unlabelled, sinceLastTotal)
            .anyMatch(part -> part.isSummedBy(figures, fewestRows))) {
      sinceLastTotal = new Part();
      // In a table that has totals, a group of one row has its own too.
      fewestRows = 1;
      return true;
    }
    whole.add(figures);
    if (!hasLabel) {
      unlabelled.add(figures);
    }
    sinceLastTotal.add(figures);
    return false;
  }

  /** The warning for a row that has such a label, and is data for all that. */
  public static String readAsData(String file, long line) {
    return file
        + " line "
        + line
        + " is labelled as a total but does not add up, so it is read as data. A WHERE can leave it out.";
  }

  /** The bad row that a total is until the user has given {@code total_rows}. */
  public static PenstockException undecided(ErrorCode code) {
    return code.error(
        "the row looks like a total of those above it, which sums would count twice.",
        "Leave such rows out with total_rows => false, or read them with total_rows => true.");
  }
}
