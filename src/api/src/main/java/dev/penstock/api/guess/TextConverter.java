package dev.penstock.api.guess;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Micros;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.guess.Notation.Mark;
import dev.penstock.api.guess.Notation.Order;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the texts of one column into values, and never rounds or drops a part of one. */
public final class TextConverter {
  /**
   * A value reads in two ways. Throw this with its place, and do not make it a bad row: skipping
   * would keep only the rows that happen to be clear.
   */
  public static final ErrorCode AMBIGUOUS = new ErrorCode("AMBIGUOUS_VALUE", "22018");

  private final ErrorCode badValue;
  private final String column;
  private final Type type;
  private final boolean declared;
  private final NumberText number = new NumberText();
  private final DateText date;
  private Notation notation;
  private @Nullable Supplier<Notation> furtherLook;

  /**
   * A converter for one thread.
   *
   * @param badValue the adapter's code for a value that is not of the type
   * @param declared whether the user chose the type, so that 007 may be 7 and 1 may be true
   */
  public TextConverter(
      ErrorCode badValue, String column, Type type, boolean declared, Notation notation) {
    this.badValue = badValue;
    this.column = column;
    this.type = type;
    this.declared = declared;
    this.notation = notation;
    this.date = new DateText(notation);
  }

  /** Names what to ask, once, when a value reads in two ways: a look at the whole file, say. */
  public void whenInDoubt(Supplier<Notation> look) {
    furtherLook = look;
  }

  /**
   * Sets a value in a vector of the column's type. Blank text is NULL, except in a VARCHAR.
   *
   * @throws PenstockException with the adapter's code or {@link #AMBIGUOUS}, and without the place
   */
  public void set(Vector into, int row, String value) {
    if (type.kind() == Type.Kind.VARCHAR) {
      if (type.precision() > 0 && value.codePointCount(0, value.length()) > type.precision()) {
        throw bad(value, "is too long for", Type.VARCHAR);
      }
      into.setText(row, value);
      return;
    }
    String text = trim(value);
    if (text.isEmpty()) {
      into.setNull(row);
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> into.setBoolean(row, truth(text));
      case TINYINT, SMALLINT, INTEGER, BIGINT -> into.setLong(row, integer(text));
      case DECIMAL -> into.setDecimal(row, decimal(text));
      case REAL, DOUBLE -> into.setDouble(row, floating(text));
      case DATE, TIME, TIMESTAMP -> into.setLong(row, moment(text));
      case VARBINARY -> into.set(row, binary(text));
      default -> throw notOfType(text);
    }
  }

  /** Also takes off the no-break spaces that come with text pasted from a page. */
  static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isSpace(char sign) {
    return Character.isWhitespace(sign) || sign == '\u00A0' || sign == '\u202F';
  }

  private boolean truth(String text) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return text.length() == "true".length();
    }
    return switch (declared ? text.toLowerCase(Locale.ROOT) : "") {
      case "1", "t", "y", "yes", "on" -> true;
      case "0", "f", "n", "no", "off" -> false;
      default -> throw notOfType(text);
    };
  }

  private void readNumber(String text) {
    boolean read = number.read(text, notation.mark() == Mark.COMMA ? ',' : '.');
    if (notation.mark() == Mark.UNKNOWN && (!read || number.places > 0 || number.grouping == ',')) {
      boolean withComma = number.read(text, ',');
      if (read && withComma) {
        lookFurther(
            text,
            "may have a fraction or be in the thousands",
            "Say which sign comes before a fraction, with decimal_mark => '.' or decimal_mark => ','");
        readNumber(text);
        return;
      }
      read = withComma || number.read(text, '.');
    }
    if (!read) {
      boolean otherMark = number.read(text, notation.mark() == Mark.COMMA ? '.' : ',');
      throw otherMark ? unlikeTheRest(text, "decimal mark", "decimal_mark") : notOfType(text);
    }
    if (!declared && number.isCode()) {
      throw bad(
          text,
          "would lose its " + (number.plus ? "plus sign" : "leading zero") + " as",
          Type.VARCHAR);
    }
  }

  private long integer(String text) {
    readNumber(text);
    long value;
    if (number.isWhole() && number.isShort()) {
      value = number.unscaled();
    } else {
      BigDecimal exact = number.toDecimal().stripTrailingZeros();
      if (exact.scale() > 0 || exact.toBigInteger().bitLength() >= Long.SIZE) {
        throw bad(text, "does not fit", holding(exact));
      }
      value = exact.longValue();
    }
    long kept =
        switch (type.kind()) {
          case TINYINT -> (byte) value;
          case SMALLINT -> (short) value;
          case INTEGER -> (int) value;
          default -> value;
        };
    if (kept != value) {
      throw bad(text, "does not fit", Type.BIGINT);
    }
    return value;
  }

  private BigDecimal decimal(String text) {
    readNumber(text);
    BigDecimal value = number.toDecimal();
    if (value.scale() > type.scale() && value.stripTrailingZeros().scale() > type.scale()) {
      throw bad(text, "has more places than", holding(value));
    }
    if (value.signum() != 0
        && value.precision() - value.scale() > type.precision() - type.scale()) {
      throw bad(text, "does not fit", holding(value));
    }
    return value;
  }

  private Type holding(BigDecimal value) {
    int scale = Math.max(type.scale(), value.scale());
    return Math.max(0, value.precision() - value.scale()) + scale > Type.MAX_DECIMAL_DIGITS
        ? Type.VARCHAR
        : Type.decimal(Type.MAX_DECIMAL_DIGITS, scale);
  }

  private double floating(String text) {
    Double special = NumberText.special(text);
    if (special != null) {
      return special;
    }
    readNumber(text);
    double value = number.toDouble();
    if (Double.isInfinite(type.kind() == Type.Kind.REAL ? (float) value : value)
        || (!declared && !number.fitsDouble())) {
      throw bad(text, "does not fit", holding(number.toDecimal()));
    }
    return value;
  }

  private long moment(String text) {
    if (!date.read(text) || date.hasDate == (type.kind() == Type.Kind.TIME)) {
      throw notOfType(text);
    }
    long micros = date.micros(notation.order() == Order.MONTH_FIRST);
    if (date.needsOrder && notation.order() == Order.UNKNOWN) {
      long swapped = date.micros(true);
      if (micros == DateText.INVALID) {
        micros = swapped;
      } else if (swapped != DateText.INVALID && swapped != micros && !date.dotted) {
        lookFurther(
            text,
            "may have the day or the month first",
            "Say which, with date_format => 'dmy' or date_format => 'mdy'");
        return moment(text);
      }
    }
    if (micros == DateText.INVALID) {
      boolean otherOrder = date.micros(notation.order() != Order.MONTH_FIRST) != DateText.INVALID;
      throw otherOrder
          ? unlikeTheRest(text, "order of day and month", "date_format")
          : notOfType(text);
    }
    if (type.kind() != Type.Kind.DATE) {
      return micros;
    }
    if (micros % Micros.PER_DAY != 0) {
      throw bad(text, "would lose its time as", Type.TIMESTAMP);
    }
    return micros / Micros.PER_DAY;
  }

  private byte[] binary(String text) {
    byte[] bytes;
    try {
      bytes = HexFormat.of().parseHex(text, text.startsWith("0x") ? 2 : 0, text.length());
    } catch (IllegalArgumentException e) {
      throw notOfType(text);
    }
    if (type.precision() > 0 && bytes.length > type.precision()) {
      throw bad(text, "is too long for", Type.of(Type.Kind.VARBINARY));
    }
    return bytes;
  }

  private void lookFurther(String text, String doubt, String wayOut) {
    Supplier<Notation> look = furtherLook;
    if (look == null) {
      throw AMBIGUOUS.error(
          PenstockException.quote(text) + " " + doubt + ", and the file does not settle it.",
          wayOut + ", or keep the text with " + DeclaredTypes.example(column, Type.VARCHAR) + ".");
    }
    furtherLook = null;
    notation = look.get();
  }

  private PenstockException unlikeTheRest(String text, String feature, String argument) {
    return badValue.error(
        PenstockException.quote(text)
            + " does not have the "
            + feature
            + " that its column is read with.",
        "Give "
            + argument
            + ", or keep the text with "
            + DeclaredTypes.example(column, Type.VARCHAR)
            + ".");
  }

  private PenstockException notOfType(String text) {
    return bad(text, "cannot be read as", Type.VARCHAR);
  }

  private PenstockException bad(String text, String fault, Type better) {
    return badValue.error(
        PenstockException.quote(text)
            + " "
            + fault
            + " "
            + type
            + (declared ? "." : ", the type guessed from the first rows."),
        "Declare the column, as in " + DeclaredTypes.example(column, better) + ".");
  }
}
