package dev.penstock.excel;

import dev.penstock.api.Type;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a number format says that a number is.
 *
 * @param places the decimal places that it always shows
 * @param mask for a code, a 0 for each digit, and what stands between them
 */
record CellFormat(Shows shows, int places, String mask) {
  enum Shows {
    GENERAL,
    TEXT,
    NUMBER,
    CODE,
    DATE,
    TIME,
    TIMESTAMP,
    DURATION
  }

  static final CellFormat GENERAL = plain(Shows.GENERAL);

  private static final int LONGEST_CODE = 1000;
  private static final Pattern LITERALS =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?!h+]|m+]|s+])[^]]*]|general|e[+-]|am/pm");
  private static final Pattern MASK = Pattern.compile("[-( +]*0[-0() /]*0");
  private static final Pattern PLACES = Pattern.compile("\\.(0+)");

  /** The formats that the standard gives by number alone, East Asian and Thai among them. */
  static CellFormat builtIn(int id) {
    return switch (id) {
      case 1, 3, 37, 38 -> of("0");
      case 2, 4, 7, 8, 9, 39, 40, 43, 44 -> of("0.00");
      case 10 -> of("0.00%");
      case 14,
          15,
          16,
          17,
          27,
          28,
          29,
          30,
          31,
          34,
          35,
          36,
          50,
          51,
          52,
          53,
          54,
          55,
          56,
          57,
          58,
          71,
          72,
          73,
          74,
          81 ->
          plain(Shows.DATE);
      case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> plain(Shows.TIME);
      case 22, 77 -> plain(Shows.TIMESTAMP);
      case 46, 79 -> plain(Shows.DURATION);
      case 49 -> plain(Shows.TEXT);
      default -> GENERAL;
    };
  }

  static CellFormat of(String code) {
    String lower =
        code.substring(0, Math.min(code.length(), LONGEST_CODE)).toLowerCase(Locale.ROOT);
    String signs = LITERALS.matcher(lower).replaceAll("").split(";", -1)[0];
    if (signs.contains("[")) {
      return plain(Shows.DURATION);
    }
    // Excel quotes the letters of a unit, but not every writer does.
    boolean hasDigits = signs.replaceAll("s[.,]0+", "s").matches("(?s).*[0#?].*");
    boolean time = signs.contains("h") || signs.contains("s");
    boolean date =
        signs.contains("d")
            || signs.contains("y")
            || signs.contains("mmm")
            || (signs.contains("m") && !time);
    if (!hasDigits && (date || time)) {
      return plain(!date ? Shows.TIME : time ? Shows.TIMESTAMP : Shows.DATE);
    }
    if (!hasDigits || lower.contains("e+")) {
      return signs.equals("@") ? plain(Shows.TEXT) : GENERAL;
    }
    String mask = lower.replaceAll("\\[[^]]*]|_.|[\\\\\"]", "").split(";", -1)[0].strip();
    if (MASK.matcher(mask).matches()) {
      return new CellFormat(Shows.CODE, 0, mask);
    }
    Matcher places = PLACES.matcher(signs);
    int shown = (places.find() ? places.group(1).length() : 0) + (signs.contains("%") ? 2 : 0);
    return new CellFormat(Shows.NUMBER, Math.min(shown, Type.MAX_DECIMAL_DIGITS), "");
  }

  private static CellFormat plain(Shows shows) {
    return new CellFormat(shows, 0, "");
  }

  boolean isMoment() {
    return shows == Shows.DATE
        || shows == Shows.TIME
        || shows == Shows.TIMESTAMP
        || shows == Shows.DURATION;
  }

  /** Lays digits into the mask from the right. Those left over stand at its first 0. */
  String masked(String digits) {
    StringBuilder code = new StringBuilder(mask);
    int left = digits.length();
    for (int at = mask.length() - 1; at >= 0 && left > 0; at--) {
      if (mask.charAt(at) == '0') {
        code.setCharAt(at, digits.charAt(--left));
      }
    }
    return code.insert(mask.indexOf('0'), digits.substring(0, left)).toString();
  }
}
