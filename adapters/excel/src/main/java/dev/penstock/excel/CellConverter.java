package dev.penstock.excel;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.Column;
import dev.penstock.api.Micros;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.guess.DeclaredTypes;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TextConverter;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;

/** Puts the cells of one column into a vector of its type. */
final class CellConverter {
  private static final Notation STORED = Notation.of(Optional.of("."), Optional.empty());

  private final Column column;
  private final Type type;
  private final Workbook book;
  private final boolean declared;
  private final boolean errorsAsNull;
  private final TextConverter ofValues;
  private final TextConverter ofTexts;

  CellConverter(
      Column column, Workbook book, boolean declared, boolean errorsAsNull, Notation notation) {
    this.column = column;
    this.type = column.type();
    this.book = book;
    this.declared = declared;
    this.errorsAsNull = errorsAsNull;
    ofValues = new TextConverter(ExcelErrors.BAD_VALUE, column.name(), type, declared, STORED);
    ofTexts = new TextConverter(ExcelErrors.BAD_VALUE, column.name(), type, declared, notation);
  }

  Column column() {
    return column;
  }

  /** Throws, without the place, if the cell does not fit. */
  void set(Vector into, int row, Cell cell) {
    boolean wantsText = type.kind() == Type.Kind.VARCHAR;
    if (cell.isBlank() && !wantsText) {
      return;
    }
    Value value;
    try {
      value = value(cell);
    } catch (PenstockException fault) {
      if (errorsAsNull && cell.holds() != Cell.Holds.UNCALCULATED) {
        return;
      }
      if (!declared || !wantsText || cell.holds() != Cell.Holds.ERROR) {
        throw fault;
      }
      value = new Value(Type.VARCHAR, cell.stored());
    }
    boolean isText = value.type().equals(Type.VARCHAR);
    if (isText && !wantsText && !declared) {
      throw unlikeTheFirstRows("the text " + PenstockException.quote(value.text()));
    }
    if (type.kind() == Type.Kind.INTERVAL_DAY) {
      into.setLong(row, duration(value.text()));
    } else {
      (isText ? ofTexts : ofValues).set(into, row, value.text());
    }
  }

  /** A declared type overrules the format, which is all that tells a date from a number. */
  private Value value(Cell cell) {
    if (declared && cell.holds() == Cell.Holds.NUMBER) {
      if (type.isNumeric()) {
        return Value.number(
            new Cell(cell.column(), cell.holds(), cell.stored(), CellFormat.GENERAL), false);
      }
      CellFormat.Shows wanted =
          switch (type.kind()) {
            case DATE, TIMESTAMP -> CellFormat.Shows.DATE;
            case TIME -> CellFormat.Shows.TIME;
            default -> null;
          };
      if (wanted != null) {
        return Serials.read(Value.parse(cell).doubleValue(), wanted, book.countsFrom1904());
      }
    }
    return Value.of(cell, book);
  }

  private long duration(String text) {
    Matcher parts = Value.DURATION_TEXT.matcher(text);
    if (!parts.matches()) {
      throw unlikeTheFirstRows(PenstockException.quote(text));
    }
    long micros =
        Long.parseLong(requireNonNullElse(parts.group(2), "0")) * Micros.PER_DAY
            + Long.parseLong(parts.group(3)) * Micros.PER_HOUR
            + Long.parseLong(parts.group(4)) * Micros.PER_MINUTE
            + new BigDecimal(parts.group(5)).movePointRight(6).longValue();
    return parts.group(1).isEmpty() ? micros : -micros;
  }

  private PenstockException unlikeTheFirstRows(String value) {
    return ExcelErrors.BAD_VALUE.error(
        value + " is not of " + type + ", the type guessed from the first rows.",
        "Declare the column, as in " + DeclaredTypes.example(column.name(), Type.VARCHAR) + ".");
  }
}
