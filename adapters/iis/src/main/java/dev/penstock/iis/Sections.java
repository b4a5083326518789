package dev.penstock.iis;

import dev.penstock.api.PenstockException;
import dev.penstock.api.bytes.Digits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the directives of a block, and divides its other lines by the header in force. */
final class Sections {
  /** Lines of a {@link LineIndex} with no directive among them. There may be none. */
  record Section(Header header, int from, int to) {}

  private final List<Section> sections = new ArrayList<>();
  private long[] moments = new long[0];
  private long firstLine;
  private Header header = Header.NONE;
  private long clock;
  private Map.@Nullable Entry<String, FieldList> lastFields;

  /** Takes the bearings at the start of a block, and gives those at its end. */
  Bearings divide(LogFile file, LineIndex lines, Bearings before) {
    sections.clear();
    firstLine = before.line();
    header = before.header();
    clock = before.clock();
    if (lines.breaksBeforeOverlong() >= 0) {
      throw IisErrors.PAST_LIMIT
          .error(
              "the line is longer than the limit of " + Block.LONGEST_LINE + " bytes.",
              "IIS writes no such line: check that this file is a log.")
          .at(IisErrors.place(file.name(), firstLine + lines.breaksBeforeOverlong()));
    }
    int from = 0;
    for (int line = lines.nextDirective(0); line >= 0; line = lines.nextDirective(from)) {
      addSection(lines, from, line);
      follow(file, lines, line);
      from = line + 1;
    }
    addSection(lines, from, lines.lineCount());
    return new Bearings(firstLine + lines.breaks(), header, clock);
  }

  List<Section> list() {
    return sections;
  }

  /** The number in the file of the block's first line. */
  long firstLine() {
    return firstLine;
  }

  /** For a line with a time but no date: a moment on its day, or a clock that is not set. */
  long moment(int line) {
    return moments[line];
  }

  static String text(LogFile file, LineIndex lines, int line) {
    int start = lines.start(line, 0);
    return new String(lines.bytes(), start, lines.lineEnd(line) - start, file.charset());
  }

  private void follow(LogFile file, LineIndex lines, int line) {
    String directive = text(file, lines, line);
    int colon = directive.indexOf(':');
    if (colon < 0 || !lines.isFinished(line)) {
      return;
    }
    String name = directive.substring(1, colon).strip().toLowerCase(Locale.ROOT);
    String value = directive.substring(colon + 1).strip();
    if (name.equals("date") || name.equals("start-date")) {
      clock = DayClock.of(value);
    }
    try {
      header = header.with(name, value, this::fieldsOf);
    } catch (PenstockException e) {
      throw e.at(IisErrors.place(file.name(), firstLine + lines.breaksBefore(line)));
    }
  }

  /** A thousand files mostly have one list between them. */
  private FieldList fieldsOf(String text) {
    if (lastFields == null || !lastFields.getKey().equals(text)) {
      lastFields = Map.entry(text, FieldList.parse(text));
    }
    return lastFields.getValue();
  }

  private void addSection(LineIndex lines, int from, int to) {
    if (from == to && to < lines.lineCount()) {
      return;
    }
    sections.add(new Section(header, from, to));
    if (header.fields().layout() != Layout.BLANKS) {
      return;
    }
    if (header.quotes()) {
      for (int line = from; line < to; line++) {
        lines.joinQuoted(line);
      }
    }
    if (header.fields().hasTimeButNoDate()) {
      runClock(lines, from, to);
    }
  }

  /** Done here, not in a decoder, because the next split needs the outcome. */
  private void runClock(LineIndex lines, int from, int to) {
    if (moments.length < lines.lineCount()) {
      moments = new long[2 * lines.lineCount()];
    }
    int field = header.fields().indexOf(LogColumns.TIME);
    for (int line = from; line < to; line++) {
      moments[line] = clock;
      if (DayClock.isSet(clock) && lines.width(line) == header.fields().size()) {
        int start = lines.start(line, field);
        int quote = header.quotes() && lines.bytes()[start] == '"' ? 1 : 0;
        long time = Digits.time(lines.bytes(), start + quote, lines.end(line, field) - quote);
        if (time != Digits.BAD) {
          moments[line] = DayClock.moment(clock, time);
          clock = Math.max(clock, moments[line]);
        }
      }
    }
  }
}
