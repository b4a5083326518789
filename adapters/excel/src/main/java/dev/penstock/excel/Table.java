package dev.penstock.excel;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.guess.ColumnNames;
import dev.penstock.api.guess.HeaderRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The table on a sheet, as its first rows show it.
 *
 * @param data its cells, without the header
 */
record Table(Workbook.Sheet sheet, Area data, List<Heading> columns) {
  private static final int HEAD_ROWS = 100;
  private static final long HEAD_CHARACTERS = 200_000;
  private static final int SAMPLED_ROWS = 5000;

  /** A column's place on the sheet, its name, and its type if it has values. */
  record Heading(int place, String name, Optional<Type> type) {}

  /** The table's first row, and the last row of its header, which is before that if it has none. */
  private record Start(int row, int lastOfHeader) {
    static Start at(int row, boolean hasNames) {
      return new Start(row, hasNames ? row : row - 1);
    }
  }

  static Table find(Workbook book, Excel source) {
    Workbook.Sheet sheet = book.sheet(source.sheet());
    Area area = source.area();
    SheetRows rows = new SheetRows(book, sheet, area);
    List<SheetRows.Row> head = head(rows);
    if (head.isEmpty()) {
      return new Table(sheet, area, List.of());
    }
    Start start = start(head, book, source);
    SortedMap<Integer, String> names = new TreeMap<>();
    Map<Integer, Type> types = new HashMap<>();
    Totals totals = new Totals(book, source);
    for (SheetRows.Row row : head) {
      if (row.number() >= start.row() && row.number() <= start.lastOfHeader()) {
        row.cells().stream()
            .filter(cell -> !cell.isBlank())
            .forEach(cell -> names.put(cell.column(), name(cell, book)));
      } else if (row.number() >= start.row() && !totals.addsUp(row)) {
        sample(row, book, names, types);
      }
    }
    SheetRows.Row row = rows.next();
    for (int count = head.size(); row != null && count < SAMPLED_ROWS; row = rows.next()) {
      if (!totals.addsUp(row)) {
        sample(row, book, names, types);
      }
      count += row.isBlank() ? 0 : 1;
    }
    for (int place = area.left();
        area.right() < Area.ALL.right() && place <= area.right();
        place++) {
      names.putIfAbsent(place, "");
    }
    Iterator<String> usable = ColumnNames.usable(List.copyOf(names.values())).iterator();
    List<Heading> columns = new ArrayList<>();
    for (int place : names.keySet()) {
      columns.add(new Heading(place, usable.next(), Optional.ofNullable(types.get(place))));
    }
    int top = start.lastOfHeader() + 1;
    return new Table(sheet, new Area(top, area.left(), area.bottom(), area.right()), columns);
  }

  private static List<SheetRows.Row> head(SheetRows rows) {
    List<SheetRows.Row> head = new ArrayList<>();
    for (long characters = 0;
        head.size() < HEAD_ROWS && (characters < HEAD_CHARACTERS || head.size() < 2); ) {
      SheetRows.Row row = rows.next();
      if (row == null) {
        break;
      }
      if (!row.isBlank()) {
        head.add(row);
        characters += row.characters();
      }
    }
    return head;
  }

  private static Start start(List<SheetRows.Row> head, Workbook book, Excel source) {
    int first = head.get(0).number();
    boolean placed = source.range().filter(range -> range.matches("[^:]*\\d.*")).isPresent();
    if (!source.header().orElse(true)
        || (book.isOurs() && first == 1)
        || (placed && source.header().isPresent())) {
      return Start.at(first, source.header().orElse(true));
    }
    List<Integer> places =
        head.stream()
            .flatMap(row -> row.cells().stream())
            .map(Cell::column)
            .distinct()
            .sorted()
            .toList();
    List<List<String>> texts = new ArrayList<>();
    List<Integer> numbers = new ArrayList<>();
    for (SheetRows.Row row : head) {
      if (!numbers.isEmpty() && row.number() > numbers.get(numbers.size() - 1) + 1) {
        texts.add(List.of());
        numbers.add(row.number() - 1);
      }
      List<String> cells = new ArrayList<>(Collections.nCopies(places.size(), ""));
      row.cells()
          .forEach(
              cell ->
                  cells.set(
                      Collections.binarySearch(places, cell.column()),
                      believed(cell, book).map(Value::text).orElse("")));
      texts.add(cells);
      numbers.add(row.number());
    }
    HeaderRow found = HeaderRow.find(texts);
    if (placed) {
      return Start.at(first, found.index() > 0 || found.hasNames());
    }
    int top = numbers.get(found.index());
    boolean hasNames = source.header().orElse(found.hasNames());
    return hasNames && hasSecondTier(head.stream().filter(row -> row.number() >= top).toList())
        ? new Start(top, top + 1)
        : Start.at(top, hasNames);
  }

  /**
   * Whether the second row is all text, and heads a column of values that the first leaves bare.
   */
  private static boolean hasSecondTier(List<SheetRows.Row> rows) {
    if (rows.size() < 3
        || rows.get(1).number() != rows.get(0).number() + 1
        || rows.get(1).cells().stream().anyMatch(cell -> cell.holds() != Cell.Holds.TEXT)) {
      return false;
    }
    Set<Integer> bare = new HashSet<>();
    rows.get(1).cells().stream()
        .filter(cell -> !cell.isBlank())
        .forEach(cell -> bare.add(cell.column()));
    rows.get(0).cells().stream()
        .filter(cell -> !cell.isBlank())
        .forEach(cell -> bare.remove(cell.column()));
    List<Cell> below = rows.stream().skip(2).flatMap(row -> row.cells().stream()).toList();
    below.stream()
        .filter(cell -> cell.holds() == Cell.Holds.TEXT)
        .forEach(cell -> bare.remove(cell.column()));
    return below.stream().anyMatch(cell -> bare.contains(cell.column()));
  }

  private static String name(Cell cell, Workbook book) {
    return cell.holds() == Cell.Holds.TEXT
        ? cell.stored()
        : believed(cell, book).map(Value::text).orElse("");
  }

  private static void sample(
      SheetRows.Row row, Workbook book, Map<Integer, String> names, Map<Integer, Type> types) {
    for (Cell cell : row.cells()) {
      if (!cell.isBlank()) {
        names.putIfAbsent(cell.column(), "");
        believed(cell, book)
            .ifPresent(value -> types.merge(cell.column(), value.type(), Value::widen));
      }
    }
  }

  /** A faulty cell says nothing of its column. It is reported if the statement reads it. */
  private static Optional<Value> believed(Cell cell, Workbook book) {
    try {
      return Optional.of(Value.of(cell, book));
    } catch (PenstockException fault) {
      return Optional.empty();
    }
  }
}
