package dev.penstock.excel;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.api.files.FileLoader;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Streams rows into a sheet. Text is stored in its cell, since shared strings stay in memory. */
final class SheetWriter implements FileLoader.Content {
  private static final int LONGEST_TEXT = 32_767;
  private static final int CELLS_AT_ONCE = 16_384;
  private static final int NARROWEST = 10;
  private static final int WIDEST = 60;
  private static final int MOST_PLACES_SHOWN = 30;
  private static final long FIXED_BYTES = 3 << 20;
  private static final long BYTES_PER_ROW = 8;

  /** What the library would drop, and what a reader would take for an escape. */
  private static final Pattern TO_ESCAPE =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

  private final org.dhatim.fastexcel.Workbook book;
  private final Worksheet sheet;
  private final List<Column> columns;
  private final List<String> formats = new ArrayList<>();
  private final Set<String> columnsWithText = new LinkedHashSet<>();
  private long keptAsText;
  private int rows = 1;

  SheetWriter(OutputStream out, String name, List<Column> columns) {
    this.columns = columns;
    book = new org.dhatim.fastexcel.Workbook(out, Workbook.OUR_NAME, null);
    sheet = book.newWorksheet(name);
    sheet.freezePane(0, 1);
    for (int place = 0; place < columns.size(); place++) {
      text(0, place, columns.get(place).name());
      sheet.width(place, width(place, 0));
    }
    sheet.range(0, 0, 0, columns.size() - 1).style().bold().format("@").set();
  }

  static PenstockException tooMuch(String problem) {
    return ExcelErrors.PAST_LIMIT.error(
        problem + ".", "Write less, or write a .csv or .parquet file.");
  }

  @Override
  public void write(Batch batch, Task task) throws IOException {
    int[] kept = IntStream.range(0, batch.size()).filter(row -> fits(batch, row)).toArray();
    if (rows + kept.length > Area.MOST_ROWS) {
      throw tooMuch("a sheet takes 1,048,575 rows under its header, and there are more");
    }
    if (formats.isEmpty()) {
      layOut(batch);
    }
    // The library keeps a slot for each row that it has written.
    task.hold(FIXED_BYTES + BYTES_PER_ROW * rows);
    int step = CELLS_AT_ONCE / columns.size();
    for (int start = 0; start < kept.length; start += step) {
      int count = Math.min(step, kept.length - start);
      for (int place = columns.size() - 1; place >= 0; place--) {
        Vector values = batch.vector(columns.get(place));
        sheet.range(rows, place, rows + count - 1, place).style().format(formats.get(place)).set();
        for (int at = 0; at < count; at++) {
          if (!values.isNull(kept[start + at])) {
            cell(rows + at, place, values, kept[start + at]);
          }
        }
      }
      rows += count;
      sheet.flush();
    }
  }

  /** Rejects a row with more text than a cell takes. */
  private boolean fits(Batch batch, int row) {
    for (Column column : columns) {
      Vector values = batch.vector(column);
      boolean isText = ValueText.isFreeText(column.type());
      int length =
          (isText && !values.isNull(row) && values.length(row) > LONGEST_TEXT / 2)
              ? ValueText.of(values, row).length()
              : 0;
      if (length > LONGEST_TEXT) {
        batch.reject(row, column.name(), tooLong(column.name(), length));
        return false;
      }
    }
    return true;
  }

  private static PenstockException tooLong(String column, int length) {
    return tooMuch("a cell takes 32,767 characters, and " + column + " has " + length);
  }

  /** Widths come before the rows in the file, so the first buffer decides them. */
  private void layOut(Batch batch) {
    for (int place = 0; place < columns.size(); place++) {
      Vector values = batch.vector(columns.get(place));
      int longest = 0;
      boolean fractions = false;
      for (int row = 0; row < batch.size(); row++) {
        String text = values.isNull(row) ? "" : ValueText.of(values, row);
        longest = Math.max(longest, text.length());
        fractions |= text.contains(".");
      }
      String format = format(values.type(), fractions ? ".000" : "");
      formats.add(format);
      // A number that is wider than its column shows as ####, and later ones may be longer.
      sheet.width(
          place,
          width(place, Math.max(longest + (values.type().isNumeric() ? 3 : 0), format.length())));
    }
  }

  private int width(int place, int longest) {
    return Math.min(
        WIDEST, Math.max(NARROWEST, Math.max(longest, columns.get(place).name().length()) + 2));
  }

  private static String format(Type type, String fraction) {
    return switch (type.kind()) {
      case BOOLEAN, REAL, DOUBLE -> "General";
      case TINYINT, SMALLINT, INTEGER, BIGINT -> "0";
      case DECIMAL ->
          type.scale() == 0 ? "0" : "0." + "0".repeat(Math.min(type.scale(), MOST_PLACES_SHOWN));
      case DATE -> "yyyy-mm-dd";
      case TIME -> "hh:mm:ss" + fraction;
      case TIMESTAMP -> "yyyy-mm-dd hh:mm:ss" + fraction;
      case INTERVAL_DAY -> "[h]:mm:ss" + fraction;
      case VARCHAR, VARBINARY, INTERVAL_MONTH -> "@";
    };
  }

  private void cell(int row, int place, Vector values, int at) {
    switch (values.type().kind()) {
      case BOOLEAN -> sheet.value(row, place, values.getBoolean(at));
      case VARCHAR, VARBINARY, INTERVAL_MONTH -> text(row, place, ValueText.of(values, at));
      default -> {
        Number number = number(values, at);
        if (number != null) {
          sheet.value(row, place, number);
        } else {
          text(row, place, ValueText.of(values, at));
          columnsWithText.add(columns.get(place).name());
          keptAsText++;
        }
      }
    }
  }

  /** The value as one of Excel's numbers, or null if that would change it. */
  private static @Nullable Number number(Vector values, int at) {
    Type type = values.type();
    if (type.isFloating()) {
      double number =
          type.kind() == Type.Kind.REAL
              ? Double.parseDouble(ValueText.of(values, at))
              : values.getDouble(at);
      return Double.isFinite(number) && (number == 0 || Math.abs(number) >= Double.MIN_NORMAL)
          ? number
          : null;
    }
    if (type.isNumeric()) {
      BigDecimal number = values.getDecimal(at);
      return number.stripTrailingZeros().precision() <= Value.EXCEL_DIGITS ? number : null;
    }
    OptionalDouble serial = Serials.write(type.kind(), values.getLong(at));
    return serial.isPresent() ? serial.getAsDouble() : null;
  }

  private void text(int row, int place, String text) {
    if (text.length() > LONGEST_TEXT) {
      throw tooLong("a name in the header", text.length());
    }
    String escaped =
        TO_ESCAPE
            .matcher(text)
            .replaceAll(
                sign ->
                    "_x"
                        + HexFormat.of().withUpperCase().toHexDigits(sign.group().charAt(0))
                        + "_");
    if (text.trim().length() == text.length() && text.indexOf('\n') < 0) {
      sheet.inlineString(row, place, escaped);
    } else {
      // Only in a run does the library mark white space as to be kept.
      sheet.inlineString(row, place, RichText.builder().run(escaped).end().build());
    }
  }

  @Override
  public void end(Task task) throws IOException {
    book.finish();
    if (keptAsText > 0) {
      task.warn(
          ExcelErrors.WRITTEN_AS_TEXT,
          keptAsText
              + (keptAsText == 1 ? " value" : " values")
              + " in "
              + ValueText.literals(List.copyOf(columnsWithText))
              + " went into text cells, since Excel's numbers and dates cannot hold them exactly.");
    }
  }
}
