package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.penstock.api.Task;
import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the order of a native log's dates. The line that settles it may be the last, so this reads
 * the whole file, once in a run, and only when a date could be read in two ways.
 */
final class DateOrderSurvey {
  private static final int BLOCK_BYTES = 256 << 10;
  private static final int DATE = Headerless.FIELDS.indexOf(LogColumns.DATE);
  private static final Pattern DAY_IN_NAME = Pattern.compile("(?i)in(\\d{6})[^/\\\\]*$");
  private static final DateTimeFormatter AS_IN_NAME =
      DateTimeFormatter.ofPattern("uuMMdd", Locale.ROOT);

  private record Surveys(Map<String, DateOrderSurvey> byFile) {}

  private final Set<DateOrder> possible = EnumSet.allOf(DateOrder.class);
  private final Set<DateOrder> named = EnumSet.noneOf(DateOrder.class);
  private boolean done;

  private DateOrderSurvey() {}

  /** Empty if the file's dates contradict one another. */
  static Optional<DateOrder> orderOf(InputFile file, Optional<Charset> encoding, Task task) {
    return task.shared(Surveys.class, () -> new Surveys(new ConcurrentHashMap<>()))
        .byFile()
        .computeIfAbsent(file.name(), name -> new DateOrderSurvey())
        .outcome(file, encoding, task);
  }

  private synchronized Optional<DateOrder> outcome(
      InputFile input, Optional<Charset> encoding, Task task) {
    if (!done) {
      try (LogFile file = LogFile.open(input, encoding)) {
        read(file, task);
      } catch (IOException e) {
        throw input.failure(e);
      }
      done = true;
    }
    return possible.stream()
        .filter(named::contains)
        .findFirst()
        .or(() -> possible.stream().findFirst());
  }

  private void read(LogFile file, Task task) throws IOException {
    Matcher name = DAY_IN_NAME.matcher(file.name());
    String dayInName = name.find() ? name.group(1) : "";
    Block block = new Block();
    LineIndex lines = new LineIndex();
    Cells cells = new Cells();
    String previous = "";
    block.open(file.text());
    while (block.next(BLOCK_BYTES)) {
      task.checkCancelled();
      lines.index(block);
      for (int line = 0; line < lines.lineCount(); line++) {
        String date = dateOf(lines.bytes(), lines.start(line, 0), lines.lineEnd(line), cells);
        if (!date.equals(previous)) {
          weigh(DateOrder.readings(date), dayInName);
          previous = date;
        }
      }
    }
  }

  private static String dateOf(byte[] bytes, int start, int end, Cells cells) {
    cells.clear(Headerless.FIELDS.size());
    cells.addRow(end - start);
    if (!NativeLine.isOne(bytes, start, end)
        || NativeLine.split(bytes, start, end, cells) != null) {
      return "";
    }
    int date = cells.start(0, DATE);
    return new String(cells.bytes(), date, cells.end(0, DATE) - date, ISO_8859_1);
  }

  private void weigh(Map<DateOrder, LocalDate> readings, String dayInName) {
    if (!readings.isEmpty()) {
      possible.retainAll(readings.keySet());
    }
    readings.forEach(
        (order, day) -> {
          if (AS_IN_NAME.format(day).equals(dayInName)) {
            named.add(order);
          }
        });
  }
}
