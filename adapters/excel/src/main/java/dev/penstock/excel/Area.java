package dev.penstock.excel;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A rectangle of cells, ends included. Rows count from 1 and columns from 0. */
record Area(int top, int left, int bottom, int right) {
  static final int MOST_ROWS = 1 << 20;
  static final int MOST_COLUMNS = 1 << 14;
  static final Area ALL = new Area(1, 0, Integer.MAX_VALUE, MOST_COLUMNS - 1);

  private static final int LETTERS = 26;
  private static final String CORNER = "([A-Z]{0,3})([1-9][0-9]{0,8})?";
  private static final Pattern CORNERS = Pattern.compile(CORNER + "(?::" + CORNER + ")?");

  /** Reads the range argument. What it leaves out is open. */
  static Area parse(String text) {
    return read(text.strip().replace("$", "").toUpperCase(Locale.ROOT))
        .orElseThrow(
            () ->
                ErrorCode.BAD_ARGUMENT.error(
                    "range is " + PenstockException.quote(text) + ".",
                    "Give the table's corners, as in 'B3:F200', 'B3:F' or 'B3', and its sheet with sheet =>."));
  }

  static Optional<Area> read(String text) {
    Matcher corners = CORNERS.matcher(text);
    if (text.isEmpty() || !corners.matches()) {
      return Optional.empty();
    }
    int right = column(requireNonNullElse(corners.group(3), ""));
    Area area =
        new Area(
            corners.group(2) == null ? ALL.top : Integer.parseInt(corners.group(2)),
            Math.max(0, column(corners.group(1))),
            corners.group(4) == null ? ALL.bottom : Integer.parseInt(corners.group(4)),
            right < 0 ? ALL.right : right);
    return Optional.of(area)
        .filter(it -> it.top <= it.bottom && it.left <= it.right && it.right < MOST_COLUMNS);
  }

  /** The column of a reference such as AB12, or -1 if it has no letters. */
  static int column(String reference) {
    int column = 0;
    for (int at = 0; at < reference.length() && column <= MOST_COLUMNS; at++) {
      int letter = (reference.charAt(at) | ' ') - 'a';
      if (letter < 0 || letter >= LETTERS) {
        break;
      }
      column = column * LETTERS + letter + 1;
    }
    return column - 1;
  }

  static String letters(int column) {
    return (column < LETTERS ? "" : letters(column / LETTERS - 1))
        + (char) ('A' + column % LETTERS);
  }

  boolean hasColumn(int column) {
    return column >= left && column <= right;
  }
}
