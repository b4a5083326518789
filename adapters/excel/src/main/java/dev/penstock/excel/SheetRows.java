package dev.penstock.excel;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a sheet that have something within an area. */
final class SheetRows {
  private static final int LONGEST_ROW = 4_000_000;
  private static final int MOST_MERGES = 250_000;

  private final Workbook book;
  private final Area area;
  private final XmlPart xml;
  private boolean inData;
  private int number;

  /** A row's number on the sheet, and its cells from left to right. */
  record Row(int number, List<Cell> cells) {
    boolean isBlank() {
      return cells.stream().allMatch(Cell::isBlank);
    }

    long characters() {
      return cells.stream().mapToLong(cell -> cell.stored().length() + 1L).sum();
    }
  }

  SheetRows(Workbook book, Workbook.Sheet sheet, Area area) {
    this.book = book;
    this.area = area;
    xml = book.part(sheet.part());
    if (!xml.enter(1, "sheetData")) {
      throw xml.damaged("is not a sheet");
    }
    inData = true;
  }

  /** The next row, or null after the last. */
  @Nullable Row next() {
    while (inData && number < area.bottom()) {
      inData = xml.enter(2, "row");
      number = inData ? xml.number(xml.attribute("r"), number + 1) : number;
      if (inData && number >= area.top() && number <= area.bottom()) {
        return new Row(number, cells());
      }
    }
    return null;
  }

  private List<Cell> cells() {
    List<Cell> cells = new ArrayList<>();
    int column = -1;
    long characters = 0;
    for (int count = 1; xml.enter(3, "c"); count++) {
      String reference = xml.attribute("r");
      column = reference.isEmpty() ? column + 1 : Area.column(reference);
      if (column < 0 || column >= Area.MOST_COLUMNS || count > Area.MOST_COLUMNS) {
        throw xml.damaged("has a cell outside the columns A to XFD in row " + number);
      }
      Cell cell = area.hasColumn(column) ? cell(column) : null;
      if (cell != null) {
        cells.add(cell);
        characters += cell.stored().length();
      }
      if (characters > LONGEST_ROW) {
        throw ExcelErrors.pastLimit(book.file(), "a row of more than 4,000,000 characters");
      }
    }
    return cells;
  }

  private @Nullable Cell cell(int column) {
    String type = xml.attribute("t");
    CellFormat format = book.format(xml.number(xml.attribute("s"), 0));
    boolean formula = false;
    String stored = null;
    while (xml.enter(4)) {
      switch (xml.name()) {
        case "f" -> formula = true;
        case "v" -> stored = xml.text();
        case "is" -> stored = xml.richText();
        default -> {}
      }
    }
    boolean isText = type.equals("str") || type.equals("inlineStr");
    if (stored == null
        || (!isText && stored.isBlank())
        || (formula && stored.equals("0") && book.wasNeverCalculated())) {
      return formula ? new Cell(column, Cell.Holds.UNCALCULATED, "", format) : null;
    }
    Cell cell =
        switch (type) {
          case "s" ->
              new Cell(column, Cell.Holds.TEXT, book.strings().get(xml.number(stored, 0)), format);
          case "str", "inlineStr" -> new Cell(column, Cell.Holds.TEXT, stored, format);
          case "", "n" -> new Cell(column, Cell.Holds.NUMBER, stored.strip(), format);
          case "b" -> new Cell(column, Cell.Holds.BOOLEAN, stored.strip(), format);
          case "d" -> new Cell(column, Cell.Holds.ISO_DATE, stored.strip(), format);
          case "e" -> new Cell(column, Cell.Holds.ERROR, stored, format);
          default -> throw xml.damaged("has a cell of an unknown type in row " + number);
        };
    // On a sheet, empty text looks like no value, and is how formulas give none.
    return cell.stored().isEmpty() && !book.isOurs() ? null : cell;
  }

  /** Reads on to the end, where the sheet lists its merged cells, and gives those of many rows. */
  List<Area> tallMerges() {
    inData = false;
    List<Area> merges = new ArrayList<>();
    while (xml.enter(1, "mergeCells")) {
      while (xml.enter(2, "mergeCell")) {
        Area.read(xml.attribute("ref"))
            .filter(merge -> merge.bottom() > merge.top())
            .ifPresent(merges::add);
        if (merges.size() > MOST_MERGES) {
          throw ExcelErrors.pastLimit(book.file(), "more than 250,000 cells merged across rows");
        }
      }
    }
    return merges;
  }
}
