package dev.penstock.parser;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * SQL as the user wrote it.
 *
 * <p>Places in it are a line and a column, both from 1, as the grammar counts them.
 */
public final class SourceText {
  public static final ErrorCode SYNTAX_ERROR = new ErrorCode("SYNTAX_ERROR", "42601");
  public static final ErrorCode TOO_COMPLEX = new ErrorCode("TOO_COMPLEX", "54001");

  private final String name;
  private final String text;
  private final int[] lineStarts;

  /** The name is that of the script's file, or empty. */
  SourceText(String name, String text) {
    this.name = name;
    this.text = text;
    this.lineStarts =
        IntStream.concat(
                IntStream.of(0),
                Pattern.compile("\r\n?|\n").matcher(text).results().mapToInt(MatchResult::end))
            .toArray();
  }

  String text() {
    return text;
  }

  int offset(int line, int column) {
    return Math.min(text.length(), lineStarts[Math.min(line, lineStarts.length) - 1] + column - 1);
  }

  /** What was written at this position. */
  public String at(SqlParserPos position) {
    if (position.getLineNum() == 0) {
      return "";
    }
    int start = offset(position.getLineNum(), position.getColumnNum());
    return text.substring(
        start, Math.max(start, offset(position.getEndLineNum(), position.getEndColumnNum() + 1)));
  }

  /** A place as an error shows it; empty for a node that was not written but implied. */
  public String place(int line, int column) {
    return line == 0
        ? ""
        : (name.isEmpty() ? "" : name + " ") + "line " + line + ", column " + column;
  }

  /** Whether an error already starts with a place in this text. */
  public boolean hasPlace(PenstockException error) {
    return error.problem().startsWith((name.isEmpty() ? "" : name + " ") + "line ");
  }

  public String place(SqlParserPos position) {
    return place(position.getLineNum(), position.getColumnNum());
  }
}
