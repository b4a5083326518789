package dev.penstock.csv;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.guess.TypeGuess;

/**
 * The signs that divide a file into values.
 *
 * @param padded whether spaces around a value are there only for the eye
 */
record Dialect(int separator, int quote, boolean padded) {
  /**
   * In place of a sign that the file does not use. No byte has this value, nor has a file's end.
   */
  static final int NONE = -2;

  /** The separators that are found without being named. */
  static final String USUAL_SEPARATORS = ",;|\t";

  /** The sign that an argument names. */
  static int sign(String argument, String text) {
    if (text.isEmpty()) {
      return NONE;
    }
    if (text.equals("\\t") || text.equalsIgnoreCase("tab")) {
      return '\t';
    }
    if (!text.matches("[\\p{ASCII}&&[^\\p{Alnum}\\r\\n]]")) {
      throw ErrorCode.BAD_ARGUMENT.error(
          argument + " is " + PenstockException.quote(text) + ".",
          "Give one ASCII character that is no letter, digit or line end, or 'tab'.");
    }
    return text.charAt(0);
  }

  /** The separator is the one thing that a file says of its writer's country. */
  TypeGuess.Habit habit() {
    return switch (separator) {
      case ',' -> TypeGuess.Habit.COMMA_SEPARATED;
      case '\t', '|', NONE -> TypeGuess.Habit.POINT;
      default -> TypeGuess.Habit.NONE;
    };
  }
}
