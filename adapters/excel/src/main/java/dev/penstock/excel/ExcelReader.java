package dev.penstock.excel;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Rows;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.guess.DeclaredTypes;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TextConverter;
import dev.penstock.api.guess.TotalRows;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One thread's reader. A split is a workbook, since a sheet can be unpacked only from its start.
 */
record ExcelReader(Excel source, List<Column> columns, DeclaredTypes declared, Notation notation)
    implements SplitReader {
  private static final long BATCH_CHARACTERS = 1 << 20;
  private static final int ROWS_BETWEEN_CHECKS = 1024;

  @Override
  public List<Split> splits(Task task) {
    return source.files().stream()
        .map(file -> new Split(file.toString(), 0, InputFile.lengthOf(file)))
        .toList();
  }

  @Override
  public void read(Split split, Rows out, Task task) {
    try (Workbook book = Workbook.open(Location.path(split.location()), task::tryHold)) {
      out.from(split.location());
      new Reading(this, book, Table.find(book, source)).run(out, task);
    }
    task.hold(0);
  }

  /** The pass over one sheet. */
  private static final class Reading {
    private final Excel source;
    private final Workbook book;
    private final Table table;
    private final BitSet known = new BitSet();
    private final @Nullable CellConverter[] converters = new CellConverter[Area.MOST_COLUMNS];

    private int firstRow = Integer.MAX_VALUE;

    Reading(ExcelReader reader, Workbook book, Table table) {
      this.source = reader.source;
      this.book = book;
      this.table = table;
      Map<String, Column> used = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      reader.columns.forEach(column -> used.put(column.name(), column));
      for (Table.Heading heading : table.columns()) {
        known.set(heading.place());
        Column column = used.get(heading.name());
        if (column != null) {
          converters[heading.place()] =
              new CellConverter(
                  column,
                  book,
                  reader.declared.of(column.name()).isPresent(),
                  source.errorsAsNull(),
                  reader.notation);
        }
      }
    }

    void run(Rows out, Task task) {
      MergedCells merged =
          source.fillMerged().orElse(false) ? new MergedCells(rows().tallMerges()) : null;
      SheetRows rows = rows();
      Totals totals = new Totals(book, source);
      Batch batch = out.batch();
      int size = 0;
      long characters = 0;
      for (SheetRows.Row row = rows.next(); row != null; row = rows.next()) {
        if (row.number() % ROWS_BETWEEN_CHECKS == 0) {
          task.checkCancelled();
        }
        List<Cell> cells = merged == null ? row.cells() : merged.fill(row);
        if (row.isBlank() && !book.isOurs()) {
          continue;
        }
        boolean isTotal = totals.addsUp(row);
        if (isTotal && source.totalRows().isPresent()) {
          continue;
        }
        firstRow = Math.min(firstRow, row.number());
        batch.setLine(size, row.number());
        if (isTotal) {
          batch.reject(size, null, TotalRows.undecided(ExcelErrors.NOT_DATA));
        } else {
          for (Cell cell : cells) {
            put(cell, batch, size);
            characters += cell.stored().length();
          }
        }
        if (++size == batch.capacity() || characters > BATCH_CHARACTERS) {
          out.emit(size);
          batch = out.batch();
          size = 0;
          characters = 0;
        }
      }
      out.emit(size);
      // Checksums are tested at the ends of the parts.
      book.strings().readPast(Integer.MAX_VALUE);
      warnOfMerges(rows.tallMerges(), task);
      totals
          .firstInDoubt()
          .ifPresent(
              line ->
                  task.warn(
                      ExcelErrors.TOTAL_READ, TotalRows.readAsData(book.file().toString(), line)));
    }

    private SheetRows rows() {
      return new SheetRows(book, table.sheet(), table.data());
    }

    private void put(Cell cell, Batch batch, int row) {
      CellConverter converter = converters[cell.column()];
      if (converter != null) {
        Column column = converter.column();
        try {
          converter.set(batch.vector(column), row, cell);
        } catch (PenstockException e) {
          if (e.code().equals(TextConverter.AMBIGUOUS)) {
            throw e.at(book.file() + " line " + batch.line(row) + ", field " + column.name());
          }
          batch.reject(row, column.name(), e);
        }
      } else if (!known.get(cell.column()) && !cell.isBlank()) {
        batch.reject(row, null, stray(cell, batch.line(row)));
      }
    }

    private PenstockException stray(Cell cell, long row) {
      String range =
          Area.letters(Math.min(cell.column(), Math.max(0, known.nextSetBit(0))))
              + ":"
              + Area.letters(Math.max(cell.column(), known.length() - 1));
      return ExcelErrors.BAD_ROW.error(
          "cell "
              + Area.letters(cell.column())
              + row
              + " has a value, in a column with no name and no values in the first rows.",
          "Give the table's columns, as in range => '" + range + "'.");
    }

    private void warnOfMerges(List<Area> merges, Task task) {
      if (source.range().isEmpty()
          && merges.stream()
              .anyMatch(
                  merge -> merge.top() == table.data().top() - 1 && merge.bottom() >= firstRow)) {
        task.warn(
            ExcelErrors.MERGED_CELLS,
            book.file()
                + ": the header is merged down into row "
                + firstRow
                + ", which is read as values. To take the names from that row, add range => 'A"
                + firstRow
                + "'.");
      }
      merges.stream()
          .filter(merge -> source.fillMerged().isEmpty() && converters[merge.left()] != null)
          .filter(
              merge -> merge.top() >= table.data().top() && merge.top() <= table.data().bottom())
          .findFirst()
          .ifPresent(
              merge ->
                  task.warn(
                      ExcelErrors.MERGED_CELLS,
                      book.file()
                          + ": cell "
                          + Area.letters(merge.left())
                          + merge.top()
                          + " is merged with those below it, which are read as NULL. To repeat its value, add fill_merged => true."));
    }
  }
}
