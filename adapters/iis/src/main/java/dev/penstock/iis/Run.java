package dev.penstock.iis;

import dev.penstock.api.BadRow;
import dev.penstock.api.PenstockException;
import org.jspecify.annotations.Nullable;

/**
 * A window that moves through a section: the well-shaped lines that are becoming the rows of one
 * batch. A decoder that meets a bad value ends the run there.
 */
final class Run {
  /** The start of a value that was not logged. */
  static final int ABSENT = -1;

  private final LogFile file;
  private final LineIndex lines;
  private final Sections sections;
  private final Sections.Section section;
  private final Cells cells;
  private final boolean inCells;
  private int[] rows = new int[0];
  private int size;
  private int firstLine;
  private int nextLine;
  private @Nullable BadRow badRow;

  Run(LogFile file, LineIndex lines, Sections sections, Sections.Section section, Cells cells) {
    this.file = file;
    this.lines = lines;
    this.sections = sections;
    this.section = section;
    this.cells = cells;
    this.inCells = section.header().fields().layout() != Layout.BLANKS;
    this.nextLine = section.from();
  }

  boolean hasMoreLines() {
    return nextLine < section.to();
  }

  /** What is wrong with the shape of the next line, if anything. */
  @Nullable Misfit checkNextLine() {
    int width = header().fields().size();
    if (inCells) {
      cells.clear(width);
      return addCells(nextLine);
    }
    if (Headerless.isStray(lines, nextLine)) {
      return Misfit.UNDER_FIELDS;
    }
    int found = lines.width(nextLine);
    return found == width ? null : Misfit.count(found, "#Fields names", width);
  }

  /** Moves on to the next lines, up to one of the wrong shape. The array is for the run's use. */
  void advance(int[] room, int most) {
    rows = room;
    badRow = null;
    firstLine = nextLine;
    int width = header().fields().size();
    cells.clear(width);
    int line = nextLine;
    int end = Math.min(section.to(), line + most);
    for (; line < end && (inCells ? addCells(line) == null : isW3c(line, width)); line++) {
      room[line - nextLine] = line;
    }
    size = line - nextLine;
    nextLine = line;
  }

  /** Whether the next line is short because it was still being written. */
  boolean isNextLineUnfinished(Misfit misfit) {
    // A file of one line in no known format is more likely to be no log at all.
    boolean couldBeLog = !misfit.equals(Misfit.NO_FORMAT) || numberOf(nextLine) > 1;
    return misfit.isShort() && couldBeLog && !lines.isFinished(nextLine);
  }

  /** Steps over the next line, which has the wrong shape. */
  BadRow skipLine(Misfit misfit) {
    return badRow(nextLine++, IisErrors.BAD_LINE.error(misfit.problem(), misfit.wayOut()), null);
  }

  private boolean isW3c(int line, int width) {
    return lines.width(line) == width && !Headerless.isStray(lines, line);
  }

  private @Nullable Misfit addCells(int line) {
    int start = lines.start(line, 0);
    int end = lines.lineEnd(line);
    if (CommaLine.isTitles(lines.bytes(), start, end)) {
      return Misfit.TITLES;
    }
    cells.addRow(end - start);
    FieldList fields = header().fields();
    return fields.layout() == Layout.COMMAS
        ? CommaLine.split(lines.bytes(), start, end, fields.size(), cells)
        : Headerless.split(lines.bytes(), start, end, cells);
  }

  /** Ends the run before a row, which is bad. The lines after it go into the next run. */
  void fail(int row, @Nullable String field, PenstockException problem) {
    badRow = badRow(rows[row], problem, field);
    nextLine = rows[row] + 1;
    size = row;
  }

  /** Fails a row because a value is not what its column holds, such as "an INTEGER". */
  void failValue(int row, int field, String expected) {
    int start = start(row, field);
    String value = new String(bytes(), start, end(row, field) - start, file.charset());
    fail(
        row,
        fieldName(field),
        IisErrors.BAD_VALUE.error(
            PenstockException.quote(value) + " is not " + expected + ".", ""));
  }

  /** The row at which a decoder ended this run. */
  @Nullable BadRow badRow() {
    return badRow;
  }

  /** Keeps only the rows with these numbers, which are in rising order. */
  void keep(int[] kept, int count) {
    for (int row = 0; row < count; row++) {
      rows[row] = rows[kept[row]];
    }
    size = count;
  }

  int size() {
    return size;
  }

  LogFile file() {
    return file;
  }

  Header header() {
    return section.header();
  }

  String fieldName(int field) {
    return header().fields().written().get(field);
  }

  byte[] bytes() {
    return inCells ? cells.bytes() : lines.bytes();
  }

  boolean isAscii() {
    return lines.isAscii();
  }

  /** Finds a field in every row, as {@link #start} and {@link #end} would. */
  void locate(int field, Spans into) {
    into.makeRoom(size);
    int[] starts = into.starts;
    int[] ends = into.ends;
    if (mayHaveQuotes() || inCells) {
      for (int row = 0; row < size; row++) {
        starts[row] = start(row, field);
        ends[row] = end(row, field);
      }
      return;
    }
    byte[] bytes = lines.bytes();
    for (int row = 0; row < size; row++) {
      int start = lines.start(rows[row], field);
      int end = lines.end(rows[row], field);
      int unlikeDash = ((bytes[start] & 0xFF) ^ '-') | (end - start - 1);
      // All ones for a lone dash, without a branch that could not be predicted.
      starts[row] = start | (unlikeDash - 1) >> 31;
      ends[row] = end;
    }
  }

  boolean mayHaveQuotes() {
    return !inCells && header().quotes();
  }

  /** Where a value starts, inside any quotes, or {@link #ABSENT}. */
  int start(int row, int field) {
    if (inCells) {
      return cells.start(rows[row] - firstLine, field);
    }
    int start = lines.start(rows[row], field);
    byte first = lines.bytes()[start];
    if (first == '-' && lines.end(rows[row], field) == start + 1) {
      return ABSENT;
    }
    return first == '"' && isQuoted(row, field) ? start + 1 : start;
  }

  int end(int row, int field) {
    if (inCells) {
      return cells.end(rows[row] - firstLine, field);
    }
    int end = lines.end(rows[row], field);
    return lines.bytes()[end - 1] == '"' && isQuoted(row, field) ? end - 1 : end;
  }

  boolean isQuoted(int row, int field) {
    if (!mayHaveQuotes()) {
      return false;
    }
    int start = lines.start(rows[row], field);
    int end = lines.end(rows[row], field);
    return bytes()[start] == '"' && Quotes.end(bytes(), start, end) == end;
  }

  long lineNumber(int row) {
    return numberOf(rows[row]);
  }

  /** See {@link Sections#moment}. */
  long moment(int row) {
    return sections.moment(rows[row]);
  }

  private long numberOf(int line) {
    return sections.firstLine() + lines.breaksBefore(line);
  }

  private BadRow badRow(int line, PenstockException problem, @Nullable String field) {
    return new BadRow(
        problem, file.name(), numberOf(line), field, Sections.text(file, lines, line));
  }
}
