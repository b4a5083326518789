package dev.penstock.csv;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.guess.DeclaredTypes;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TypeGuess;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds, as a file is written, the text that it cannot mark and a reader would give a type. */
final class Lookalikes {
  private final List<String> names;
  private final Map<Integer, TypeGuess> guesses = new TreeMap<>();
  private int rows;

  /** Watches some of the columns, which a reader will know by these names. */
  Lookalikes(List<String> names, BitSet watched) {
    this.names = names;
    watched.stream().forEach(column -> guesses.put(column, new TypeGuess(Notation.UNKNOWN)));
  }

  /** Whether no further row can change the {@link #warning}. */
  boolean isSettled() {
    return rows == Table.SAMPLE_ROWS || guesses.isEmpty();
  }

  void add(@Nullable String[] row) {
    if (!isSettled()) {
      rows++;
      guesses.forEach((column, guess) -> guess.add(requireNonNullElse(row[column], "")));
      guesses.values().removeIf(TypeGuess::isText);
    }
  }

  /** What to tell the user, if any column will not read back as text. */
  Optional<String> warning() {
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
