package dev.penstock.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Tells JSON lines from a document, by the start of a file. */
final class Layout {
  static final int LOOK_BYTES = 64 << 10;

  private static final Pattern ARRAY_OF_ROWS = Pattern.compile("\\s*+\\[\\s*+(?:[\\[{\\]]|\\z)");
  private static final int MOST_LINES = 50;

  /** The first whole lines of a file, or all of it. */
  record Start(String text, boolean isAll) {}

  private Layout() {}

  static boolean isLines(Start start, boolean namedForLines) throws IOException {
    String text = start.text();
    if (ARRAY_OF_ROWS.matcher(text).lookingAt()) {
      return false;
    }
    if (text.isBlank()) {
      return namedForLines;
    }
    int values = 0;
    int lastLine = 0;
    boolean oneToLine = true;
    try (JsonParser parser = Syntax.FACTORY.createParser(text)) {
      try {
        while (values < MOST_LINES && parser.nextToken() != null) {
          int line = parser.currentTokenLocation().getLineNr();
          parser.skipChildren();
          oneToLine &= line > lastLine && line == parser.currentTokenLocation().getLineNr();
          lastLine = line;
          values++;
        }
      } catch (JsonProcessingException e) {
        boolean ranOut = Syntax.ranOut(e);
        return (start.isAll() || !ranOut) && isBrokenLines(text, ranOut, namedForLines);
      }
    }
    if (!start.isAll() && values < 2) {
      // The lines are long, if there are any.
      return oneToLine && (namedForLines || values == 1);
    }
    return oneToLine && text.indexOf('\n') >= 0 && (namedForLines || values > 1);
  }

  /** Looks for what no document has: a whole value as its first or last line, or two in a row. */
  private static boolean isBrokenLines(String text, boolean ranOut, boolean namedForLines)
      throws IOException {
    List<String> lines = text.lines().filter(line -> !line.isBlank()).limit(MOST_LINES).toList();
    boolean afterWhole = true;
    for (String line : lines) {
      boolean whole = isWhole(line);
      if (whole && afterWhole && lines.size() > 1) {
        return true;
      }
      afterWhole = whole;
    }
    // A document that was cut off may end in a whole line too, but then it has not gone wrong yet.
    return (afterWhole && !ranOut && lines.size() == 2)
        || (namedForLines && lines.stream().noneMatch(line -> line.equals("{")));
  }

  private static boolean isWhole(String line) throws IOException {
    try (JsonParser parser = Syntax.FACTORY.createParser(line)) {
      JsonToken first = parser.nextToken();
      return first != null && first.isStructStart() && parser.skipChildren().nextToken() == null;
    } catch (JsonProcessingException e) {
      return false;
    }
  }
}
