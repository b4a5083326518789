package dev.penstock.excel;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Scan;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.guess.ColumnSet;
import dev.penstock.api.guess.DeclaredTypes;
import dev.penstock.api.guess.Notation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a sheet of Excel workbooks. */
@Plugin(
    name = "excel",
    doc = "Reads a sheet of Excel workbooks.",
    extensions = {".xlsx", ".xlsm", ".xls"})
public record Excel(
    @Property(doc = "a workbook, a folder of them, or a glob") Location path,
    @Property(doc = "the name of the sheet, if it is not the first visible one")
        Optional<String> sheet,
    @Property(doc = "whether the table's first row holds names") Optional<Boolean> header,
    @Property(doc = "the cells of the table with its header, as in 'B3:F200', 'B3:F' or 'B3'")
        Optional<String> range,
    @Property(doc = "types to use in place of guesses, as in 'zip VARCHAR, qty INTEGER'")
        Optional<String> types,
    @Property(doc = "whether error cells such as #N/A are NULL, not bad rows", orElse = "false")
        boolean errorsAsNull,
    @Property(doc = "whether a cell merged across rows gives its value to each")
        Optional<Boolean> fillMerged,
    @Property(doc = "whether a row of totals is read as data or left out")
        Optional<Boolean> totalRows,
    @Property(doc = "'.' or ',', for text cells in a column that is declared a number")
        Optional<String> decimalMark,
    @Property(doc = "'dmy', 'mdy' or a pattern, for text cells in a column that is declared a date")
        Optional<String> dateFormat)
    implements Source {
  @Override
  public SplitReader bind(Binder binder) {
    DeclaredTypes declared = DeclaredTypes.parse(types);
    Notation notation = Notation.of(decimalMark, dateFormat);
    List<Column> columns = new ArrayList<>();
    Optional<Scan> scan = binder.scan();
    if (scan.isPresent()) {
      for (Column wanted : scan.get().columns()) {
        columns.add(binder.output(wanted.name(), wanted.type()));
      }
    } else {
      declared.applyTo(guessColumns()).forEach(binder::output);
    }
    return new ExcelReader(
        this, columns.stream().filter(Column::isUsed).toList(), declared, notation);
  }

  private Map<String, Type> guessColumns() {
    ColumnSet found = new ColumnSet();
    String sheets = "";
    for (Path file : files()) {
      try (Workbook book = Workbook.open(file, bytes -> true)) {
        Table.find(book, this).columns().forEach(column -> found.add(column.name(), column.type()));
        sheets =
            file
                + " has no values in "
                + range.map(cells -> cells + " of ").orElse("")
                + "the sheet "
                + ValueText.literal(book.sheet(sheet).name())
                + ". "
                + book.listSheets();
      }
    }
    if (found.columns().isEmpty()) {
      throw ExcelErrors.NO_TABLE.error(
          sheets, "Choose another with sheet => 'name', or check the range.");
    }
    return found.columns();
  }

  /** The workbooks, less the owner file that Excel keeps beside one that is open. */
  List<Path> files() {
    List<Path> files =
        path.files(".xlsx", ".xlsm").stream()
            .filter(file -> !file.getFileName().toString().startsWith("~$"))
            .toList();
    if (files.isEmpty()) {
      throw ErrorCode.FILE_NOT_FOUND.error(
          path + " matches only the ~$ file that Excel keeps beside an open workbook.",
          "Name the workbook itself.");
    }
    return files;
  }

  Area area() {
    return range.map(Area::parse).orElse(Area.ALL);
  }
}
