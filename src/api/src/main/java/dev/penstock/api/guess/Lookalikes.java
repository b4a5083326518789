package dev.penstock.api.guess;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds, as a file is written, the columns of text that a reader would guess to be of another type.
 */
public final class Lookalikes {
  // No reader guesses from more rows unless it is told to.
  private static final int SAMPLE_ROWS = 20_000;

  private final List<String> names;
  private final Predicate<String> mayBeTyped;
  private final Map<Integer, TypeGuess> guesses = new TreeMap<>();
  private int rows;

  /**
   * For one file.
   *
   * @param names the columns, as a reader will name them
   * @param watched the places of those that hold text which the file does not mark as such
   * @param mayBeTyped false for a value that the format's reader always takes for text
   */
  public Lookalikes(List<String> names, IntStream watched, Predicate<String> mayBeTyped) {
    this.names = names;
    this.mayBeTyped = mayBeTyped;
    watched.forEach(column -> guesses.put(column, new TypeGuess(Notation.UNKNOWN)));
  }

  /** Whether values of this type are written as text that might look like anything. */
  public static boolean isFreeText(Type type) {
    return type.kind() == Type.Kind.VARCHAR || type.kind() == Type.Kind.VARBINARY;
  }

  /** Whether no further row can change the {@link #warning}. */
  public boolean isSettled() {
    return rows == SAMPLE_ROWS || guesses.isEmpty();
  }

  /** Takes a row, as the text or null at each place. */
  public void add(IntFunction<@Nullable String> row) {
    if (rows == SAMPLE_ROWS) {
      return;
    }
    rows++;
    guesses
        .entrySet()
        .removeIf(column -> provesText(column.getValue(), row.apply(column.getKey())));
  }

  private boolean provesText(TypeGuess guess, @Nullable String text) {
    if (text == null) {
      return false;
    }
    guess.add(text);
    return guess.isText() || !mayBeTyped.test(text);
  }

  /** What to tell the user, if any column will not read back as text. */
  public Optional<String> warning() {
    List<String> typed =
        guesses.entrySet().stream()
            .filter(column -> column.getValue().isTyped())
            .map(column -> names.get(column.getKey()))
            .toList();
    return typed.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "the text in "
                + PenstockException.quote(typed.get(0))
                + (typed.size() > 1 ? " and " + (typed.size() - 1) + " more column(s)" : "")
                + " looks like another type, and this file cannot show that it is text. Read it back with "
                + DeclaredTypes.example(typed, Type.VARCHAR)
                + ".");
  }
}
