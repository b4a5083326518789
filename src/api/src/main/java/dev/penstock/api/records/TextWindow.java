package dev.penstock.api.records;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.io.IOException;
import java.io.Reader;

/**
 * Stands between a file and its parser. It keeps the text of the current record, for a bad row to
 * show, and refuses one that is too long before the parser has filled the heap with it.
 */
public final class TextWindow extends Reader {
  /** The default of a reader's {@code max_row_length}. */
  public static final String USUAL_LIMIT = "4194304";

  private static final int LARGEST_LIMIT = 1 << 28;
  private static final int READ_AHEAD = 4096;

  private final Reader text;
  private final int limit;
  private final StringBuilder kept = new StringBuilder();
  private long keptFrom;
  private long start;

  public TextWindow(Reader text, int limit) {
    this.text = text;
    this.limit = limit;
  }

  /** Checks the argument {@code max_row_length}. */
  public static void checkLimit(int limit) {
    if (limit < 1 || limit > LARGEST_LIMIT) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "max_row_length is " + limit + ".",
          "Give a number from 1 to " + LARGEST_LIMIT + ", or leave it out.");
    }
  }

  /** The error for a record past the limit, without its place. */
  public static PenstockException tooLong(int limit) {
    return ErrorCode.TOO_LARGE.error(
        "a row or a value is too long for max_row_length, which is " + limit + ".",
        "Raise max_row_length or, if the rows lie deeper in the file, say where, as in rows => '/a/b'.");
  }

  /** Gives the error for a passed limit its place. Any other error has one already. */
  public static PenstockException placed(PenstockException error, String file, long line) {
    return error.code().equals(ErrorCode.TOO_LARGE) && !error.problem().contains(file)
        ? error.at(file + " line " + line)
        : error;
  }

  /** Lets go of the text before this offset. */
  public void startAt(long offset) {
    start = Math.min(Math.max(start, offset), charactersRead());
  }

  /** The text from the start up to this offset. */
  public String textTo(long offset) {
    long end = Math.min(Math.max(start, offset), charactersRead());
    return kept.substring((int) (start - keptFrom), (int) (end - keptFrom));
  }

  /** A character that the parser has taken, at or after the start. */
  public char charAt(long offset) {
    return kept.charAt((int) (offset - keptFrom));
  }

  /** How much the parser has taken. */
  public long charactersRead() {
    return keptFrom + kept.length();
  }

  @Override
  public int read(char[] into, int at, int length) throws IOException {
    kept.delete(0, (int) (start - keptFrom));
    keptFrom = start;
    if (kept.length() > limit) {
      throw tooLong(limit);
    }
    int count = text.read(into, at, Math.min(length, READ_AHEAD));
    kept.append(into, at, Math.max(count, 0));
    return count;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
