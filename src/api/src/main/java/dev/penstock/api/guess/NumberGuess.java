package dev.penstock.api.guess;

import dev.penstock.api.Type;

/** The numeric type of a column, supposing one decimal mark. */
final class NumberGuess {
  private static final int SPARE_DIGITS = 4;
  private static final int COMPUTED_DIGITS = 15;
  private static final int COMPUTED_PLACES = 7;

  private boolean failed;
  private int wholeDigits;
  private int mostPlaces;
  private int fewestPlaces = Integer.MAX_VALUE;
  private boolean floating;
  private boolean computed;
  private boolean beyondDouble;
  private boolean negative;
  private boolean plus;
  private boolean perhapsCodes;

  void add(NumberText number) {
    failed |= number.isCode() || (number.isWhole() && number.wholeDigits > NumberText.LONG_DIGITS);
    wholeDigits = Math.max(wholeDigits, number.wholeDigits);
    mostPlaces = Math.max(mostPlaces, number.places);
    fewestPlaces = Math.min(fewestPlaces, number.places);
    floating |= number.hasExponent;
    computed |=
        number.places >= COMPUTED_PLACES && number.wholeDigits + number.places >= COMPUTED_DIGITS;
    beyondDouble = beyondDouble || !number.fitsDouble();
    negative |= number.negative && !number.signedAfter;
    plus |= number.plus;
    perhapsCodes |=
        number.bareExponent
            || (number.signedAfter && number.grouping == 0)
            || (number.grouping == ' ' && number.wholeDigits > 6);
  }

  void addSpecial() {
    floating = true;
  }

  void fail() {
    failed = true;
  }

  boolean isPossible() {
    return !failed;
  }

  Type type() {
    // 12E3, (1), 555 123 456 and +44 are numbers only among others that leave no doubt.
    if (failed || (mostPlaces == 0 && !negative && (perhapsCodes || plus))) {
      return Type.VARCHAR;
    }
    // Long fractions of uneven length are a program's doubles, and a later one may be longer still.
    if (!beyondDouble && (floating || (computed && fewestPlaces < mostPlaces))) {
      return Type.DOUBLE;
    }
    int digits = wholeDigits + mostPlaces;
    if (floating || digits > Type.MAX_DECIMAL_DIGITS) {
      return Type.VARCHAR;
    }
    if (mostPlaces == 0) {
      return Type.BIGINT;
    }
    boolean small = digits + SPARE_DIGITS <= NumberText.LONG_DIGITS;
    return Type.decimal(small ? NumberText.LONG_DIGITS : Type.MAX_DECIMAL_DIGITS, mostPlaces);
  }
}
