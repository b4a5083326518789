package dev.penstock.api.guess;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the text of a number apart. One object serves value after value. */
final class NumberText {
  /** So many digits always fit a long. */
  static final int LONG_DIGITS = 18;

  private static final int LONGEST_TEXT = 400;
  private static final int SHORTEST_PHONE_NUMBER = 7;
  private static final int DOUBLE_DIGITS = 17;
  private static final int SAFE_DOUBLE_DIGITS = 15;
  private static final Pattern ADDRESS = Pattern.compile("(?:[12]?\\d?\\d\\.){3}[12]\\d\\d");

  private final StringBuilder plain = new StringBuilder();
  private CharSequence text = "";
  private int at;
  private long unscaled;
  boolean negative;
  boolean plus;
  boolean leadingZero;
  int wholeDigits;
  int places;
  boolean hasExponent;

  /** Whether it is written like 12E3, as codes are too. */
  boolean bareExponent;

  /** Whether it is negative as accountants write it: (7.50) or 7.50-. */
  boolean signedAfter;

  /** The sign between thousands, or 0. */
  char grouping;

  /** Whether this trimmed text is a number with that decimal mark. */
  boolean read(CharSequence number, char mark) {
    if (number.length() > LONGEST_TEXT) {
      return false;
    }
    signedAfter =
        number.length() > 1 && (number.charAt(number.length() - 1) == '-' || isBracketed(number));
    text =
        signedAfter ? number.subSequence(isBracketed(number) ? 1 : 0, number.length() - 1) : number;
    at = 0;
    unscaled = 0;
    plain.setLength(0);
    negative = peek() == '-' || peek() == '\u2212';
    plus = peek() == '+';
    if (negative || plus) {
      plain.append(negative ? '-' : '+');
      at++;
    }
    if (signedAfter) {
      if (at > 0) {
        return false;
      }
      negative = true;
      plain.append('-');
    }
    boolean zeroFirst = peek() == '0';
    wholeDigits = digits();
    grouping = 0;
    if (wholeDigits > 0 && wholeDigits <= 3 && !zeroFirst && peek() != mark && groups(peek())) {
      grouping = peek();
      while (peek() == grouping) {
        at++;
        if (digits() != 3) {
          return false;
        }
        wholeDigits += 3;
      }
      if (grouping == '.' && wholeDigits > 9 && ADDRESS.matcher(text).matches()) {
        return false;
      }
    }
    leadingZero = zeroFirst && wholeDigits > 1;
    places = 0;
    if (peek() == mark) {
      at++;
      plain.append('.');
      places = digits();
      if (places == 0) {
        return false;
      }
    }
    return wholeDigits + places > 0 && exponent() && at == text.length();
  }

  private static boolean isBracketed(CharSequence number) {
    return number.charAt(0) == '(' && number.charAt(number.length() - 1) == ')';
  }

  private boolean exponent() {
    hasExponent = peek() == 'e' || peek() == 'E';
    bareExponent = false;
    if (!hasExponent) {
      return true;
    }
    plain.append('E');
    at++;
    if (peek() == '-' || peek() == '+') {
      plain.append(text.charAt(at++));
    } else {
      bareExponent = places == 0;
    }
    int digits = digits();
    return digits > 0 && digits <= 3 && grouping == 0;
  }

  private static boolean groups(char sign) {
    return switch (sign) {
      case ',', '.', ' ', '\'', '\u2019', '\u00A0', '\u202F', '\u2009' -> true;
      default -> false;
    };
  }

  private int digits() {
    int start = at;
    for (char digit = peek(); digit >= '0' && digit <= '9'; digit = peek()) {
      unscaled = unscaled * 10 + (digit - '0');
      plain.append(digit);
      at++;
    }
    return at - start;
  }

  private char peek() {
    return at < text.length() ? text.charAt(at) : 0;
  }

  /**
   * Whether making it a number would lose a part of it: leading zeros, or a phone number's plus.
   */
  boolean isCode() {
    return leadingZero || (plus && isWhole() && wholeDigits >= SHORTEST_PHONE_NUMBER);
  }

  boolean isWhole() {
    return places == 0 && !hasExponent;
  }

  /** Whether {@link #unscaled} holds all of it. */
  boolean isShort() {
    return !hasExponent && wholeDigits + places <= LONG_DIGITS;
  }

  long unscaled() {
    return negative ? -unscaled : unscaled;
  }

  BigDecimal toDecimal() {
    return isShort() ? BigDecimal.valueOf(unscaled(), places) : new BigDecimal(plain.toString());
  }

  double toDouble() {
    return Double.parseDouble(plain.toString());
  }

  /** Whether the nearest double gives all of these digits back. */
  boolean fitsDouble() {
    if (!hasExponent && wholeDigits + places <= SAFE_DOUBLE_DIGITS) {
      return true;
    }
    double nearest = toDouble();
    if (Double.isInfinite(nearest)) {
      return false;
    }
    BigDecimal exact = toDecimal().stripTrailingZeros();
    return BigDecimal.valueOf(nearest).compareTo(exact) == 0
        || ((hasExponent || exact.precision() <= DOUBLE_DIGITS)
            && new BigDecimal(nearest).round(new MathContext(exact.precision())).compareTo(exact)
                == 0);
  }

  /** The value of NaN or an infinity as programs write them, or else null. */
  static @Nullable Double special(String text) {
    return switch (text) {
      case "NaN", "nan" -> Double.NaN;
      case "Infinity", "inf", "Inf" -> Double.POSITIVE_INFINITY;
      case "-Infinity", "-inf", "-Inf" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }
}
