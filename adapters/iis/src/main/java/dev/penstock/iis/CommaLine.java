package dev.penstock.iis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a line of an Exchange log. It is CSV: only an empty value is absent. */
final class CommaLine {
  private static final List<String> FIRST_TITLES =
      List.of("DateTime,", "dateTime,", "date-time,", "TimeStamp,");

  private CommaLine() {}

  static boolean isTitles(byte[] bytes, int start, int end) {
    return !Bytes.isDigit(bytes[start])
        && FIRST_TITLES.stream().anyMatch(title -> Bytes.startsLike(bytes, start, end, title));
  }

  static @Nullable Misfit split(byte[] bytes, int start, int end, int width, Cells into) {
    int count = 0;
    for (int at = start; at <= end; count++) {
      int closed = at < end && bytes[at] == '"' ? Quotes.end(bytes, at, end) : at;
      if (closed < 0) {
        return Misfit.OPEN_QUOTE;
      }
      int comma = Bytes.find(bytes, closed, end, ',');
      if (count < width && comma > at) {
        if (comma == closed) {
          into.set(count, bytes, at + 1, comma - 1);
          into.unescape(count, '"', '"');
        } else {
          into.set(count, bytes, at, comma);
        }
      }
      at = comma + 1;
    }
    return count == width ? null : Misfit.count(count, "#Fields names", width);
  }
}
