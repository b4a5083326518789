package dev.penstock.iis;

import dev.penstock.api.BadRow;
import dev.penstock.api.PenstockException;
import org.jspecify.annotations.Nullable;

/**
 * A window that moves through a section: the well-shaped lines that are becoming the rows of one
 * batch. A decoder that meets a bad value ends the run there.
 */
final class Run {
  /** The start of a value that was logged as a dash. */
  static final int ABSENT = -1;

  private final LogFile file;
  private final LineIndex lines;
  private final Sections sections;
  private final Sections.Section section;
  private int[] rows = new int[0];
  private int size;
  private int nextLine;
  private @Nullable BadRow badRow;

  Run(LogFile file, LineIndex lines, Sections sections, Sections.Section section) {
    this.file = file;
    this.lines = lines;
    this.sections = sections;
    this.section = section;
    this.nextLine = section.from();
  }

  boolean hasMoreLines() {
    return nextLine < section.to();
  }

  boolean isNextLineWellShaped() {
    return lines.width(nextLine) == header().fields().size();
  }

  /** Moves on to the next lines, up to one of the wrong shape. The array is for the run's use. */
  void advance(int[] room, int most) {
    rows = room;
    badRow = null;
    int width = header().fields().size();
    int line = nextLine;
    int end = Math.min(section.to(), line + most);
    for (; line < end && lines.width(line) == width; line++) {
      room[line - nextLine] = line;
    }
    size = line - nextLine;
    nextLine = line;
  }

  /** Whether the next line is short because it was still being written. */
  boolean isNextLineUnfinished() {
    return lines.width(nextLine) < header().fields().size() && !lines.isFinished(nextLine);
  }

  /** Steps over the next line, which has the wrong shape, and says what is wrong with it. */
  BadRow skipLine() {
    int line = nextLine++;
    int width = lines.width(line);
    int fields = header().fields().size();
    PenstockException problem =
        fields == 0
            ? IisErrors.BAD_LINE.error(
                "no #Fields line comes before this one to name its values.",
                "Check that this is a W3C log, and put its header back if that was cut off.")
            : IisErrors.BAD_LINE.error(
                "the line has %s %s, but #Fields names %s."
                    .formatted(width, width == 1 ? "value" : "values", fields),
                "");
    return badRow(line, problem, null);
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
    return lines.bytes();
  }

  boolean isAscii() {
    return lines.isAscii();
  }

  /** Where a value starts, inside any quotes, or {@link #ABSENT}. */
  int start(int row, int field) {
    int start = lines.start(rows[row], field);
    byte first = bytes()[start];
    if (first == '-' && lines.end(rows[row], field) == start + 1) {
      return ABSENT;
    }
    return first == '"' && isQuoted(row, field) ? start + 1 : start;
  }

  int end(int row, int field) {
    int end = lines.end(rows[row], field);
    return bytes()[end - 1] == '"' && isQuoted(row, field) ? end - 1 : end;
  }

  boolean isQuoted(int row, int field) {
    if (!header().quotes()) {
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
