package dev.penstock.excel;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.guess.ColumnSet;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TypeGuess;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a cell stands for, as people see it on the sheet.
 *
 * @param type the narrowest column that would hold it
 * @param text in the form that {@link ValueText} writes
 */
record Value(Type type, String text) {
  static final Type DURATION = Type.of(Type.Kind.INTERVAL_DAY);
  static final Pattern DURATION_TEXT =
      Pattern.compile("(-?)(?:(\\d{1,8}) )?(\\d\\d):(\\d\\d):(\\d\\d(?:\\.\\d{1,6})?)");
  static final int EXCEL_DIGITS = 15;

  private static final MathContext AS_EXCEL_SHOWS = new MathContext(EXCEL_DIGITS);
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,400}\\.?\\d{0,400}|\\.\\d{1,400})([eE][-+]?\\d{1,3})?");
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");
  private static final int MOST_TYPED_PLACES = 6;
  private static final int LONG_DIGITS = 18;

  /** Throws for a cell that has no value that can be believed. */
  static Value of(Cell cell, Workbook book) {
    return switch (cell.holds()) {
      case TEXT -> book.isOurs() ? keptAsText(cell) : new Value(Type.VARCHAR, cell.stored());
      case BOOLEAN ->
          new Value(
              Type.BOOLEAN,
              String.valueOf(cell.stored().equals("1") || cell.stored().equalsIgnoreCase("true")));
      case ISO_DATE -> isoDate(cell);
      case NUMBER ->
          cell.format().isMoment()
              ? Serials.read(
                  parse(cell).doubleValue(), cell.format().shows(), book.countsFrom1904())
              : number(cell, book.isOurs());
      case ERROR ->
          throw ExcelErrors.BAD_VALUE.error(
              "the cell holds the error " + cell.stored() + ".",
              "Correct it, or read such cells as NULL with errors_as_null => true.");
      case UNCALCULATED ->
          throw ExcelErrors.BAD_VALUE.error(
              "the cell holds a formula whose result was never stored.",
              "Open the workbook in Excel, and save it.");
    };
  }

  /** A type for both. A time of day among durations is a duration. */
  static Type widen(Type one, Type other) {
    boolean durations =
        (one.equals(DURATION) && other.equals(Type.TIME))
            || (one.equals(Type.TIME) && other.equals(DURATION));
    return durations ? DURATION : ColumnSet.widen(one, other);
  }

  static BigDecimal parse(Cell cell) {
    if (!NUMBER.matcher(cell.stored()).matches()) {
      throw ExcelErrors.BAD_VALUE.error(
          "the cell should hold a number, but has " + PenstockException.quote(cell.stored()) + ".",
          "Correct it in the workbook.");
    }
    return new BigDecimal(cell.stored());
  }

  /** The cell as a number, even if its format makes it a date. */
  static Value number(Cell cell, boolean exact) {
    CellFormat format = cell.format();
    if (NOT_FINITE.contains(cell.stored())) {
      return new Value(Type.DOUBLE, cell.stored());
    }
    BigDecimal stored = parse(cell);
    if (exact && format.shows() == CellFormat.Shows.GENERAL) {
      return new Value(Type.DOUBLE, ValueText.of(stored.doubleValue()));
    }
    // Past Excel's digits lies the noise of binary fractions, but a program may store a long id.
    BigDecimal number =
        (exact || stored.scale() == 0 ? stored : stored.round(AS_EXCEL_SHOWS)).stripTrailingZeros();
    if (format.shows() == CellFormat.Shows.CODE && number.scale() <= 0 && number.signum() >= 0) {
      return new Value(Type.VARCHAR, format.masked(number.toPlainString()));
    }
    int places = Math.max(number.scale(), format.places());
    int digits =
        (number.signum() == 0 ? 0 : Math.max(0, number.precision() - number.scale())) + places;
    if (places == 0 && number.toBigInteger().bitLength() < Long.SIZE) {
      return new Value(Type.BIGINT, number.toPlainString());
    }
    boolean computed =
        !exact && (stored.scale() < 0 || places > Math.max(MOST_TYPED_PLACES, format.places()));
    if (computed || digits > Type.MAX_DECIMAL_DIGITS) {
      return new Value(Type.DOUBLE, ValueText.of(number.doubleValue()));
    }
    // Room for larger values further down.
    int precision =
        digits <= LONG_DIGITS - 4 && places <= MOST_TYPED_PLACES
            ? LONG_DIGITS
            : Type.MAX_DECIMAL_DIGITS;
    return new Value(
        Type.decimal(precision, places),
        number.setScale(places, RoundingMode.UNNECESSARY).toPlainString());
  }

  private static Value isoDate(Cell cell) {
    String text = cell.stored().replace('T', ' ').strip();
    if (cell.format().shows() == CellFormat.Shows.DATE) {
      text = text.replaceFirst(" 00:00:00(\\.0+)?Z?$", "");
    }
    TypeGuess guess = new TypeGuess(Notation.UNKNOWN);
    guess.add(text);
    return new Value(guess.type().orElse(Type.VARCHAR), text);
  }

  /** COPY writes what Excel cannot hold as text, in a cell with the format of its column. */
  private static Value keptAsText(Cell cell) {
    String text = cell.stored();
    CellFormat.Shows shows = cell.format().shows();
    if (shows == CellFormat.Shows.DURATION && DURATION_TEXT.matcher(text).matches()) {
      return new Value(DURATION, text);
    }
    if (cell.format().isMoment()) {
      return isoDate(cell);
    }
    return shows != CellFormat.Shows.TEXT
            && (NOT_FINITE.contains(text) || NUMBER.matcher(text).matches())
        ? number(cell, true)
        : new Value(Type.VARCHAR, text);
  }
}
