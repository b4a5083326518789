package dev.penstock.excel;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Destination;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Loader;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.files.FileLoader;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a workbook of one sheet. */
@Plugin(name = "xlsx", doc = "Writes an Excel workbook.", extensions = ".xlsx")
public record ExcelOutput(
    @Property(doc = "the file to write") Location path,
    @Property(doc = "the name of the sheet", orElse = "Sheet1") String sheet)
    implements Destination {
  private static final Pattern SHEET_NAME =
      Pattern.compile("(?!'|(?i:history)$)[^\\[\\]:*?/\\\\\\p{Cc}]+(?<!')");
  private static final int LONGEST_SHEET_NAME = 31;

  @Override
  public Loader bind(Binder binder) {
    if (sheet.isBlank()
        || sheet.length() > LONGEST_SHEET_NAME
        || !SHEET_NAME.matcher(sheet).matches()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "Excel does not allow the sheet name " + PenstockException.quote(sheet) + ".",
          "Use 1 to 31 characters, without [ ] : * ? / \\ or an apostrophe at either end.");
    }
    List<Column> columns = binder.inputs(0);
    if (columns.size() > Area.MOST_COLUMNS) {
      throw SheetWriter.tooMuch("a sheet takes 16,384 columns, and there are " + columns.size());
    }
    return new FileLoader(path, (out, task) -> new SheetWriter(out, sheet, columns));
  }
}
