package dev.penstock.csv;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.bytes.Separators;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the records of UTF-8 text start and end, and nothing about their values. What it
 * finds depends only on the bytes from a record's start on, so it can begin at any record.
 */
final class RecordSplitter {
  static final int LONGEST_RECORD = 8 << 20;
  private static final int END = -1;
  private static final int FIRST_CAPACITY = 16 << 10;

  /** What is wrong with the quotes of a record. */
  enum Fault {
    NONE,
    NEVER_CLOSED,
    TEXT_AFTER_QUOTE
  }

  private final InputStream in;
  private final String name;
  private final int separator;
  private final int quote;
  private final boolean padded;
  private final PlainRecords plain;
  private boolean isPlain;
  private byte[] buffer = new byte[FIRST_CAPACITY + Separators.OVERREACH];
  private int filled;
  private int start;
  private int length;
  private int lengthWithLineEnd;
  private long offset;
  private long line;
  private int lines;
  private int fields;
  private final BitSet quoted = new BitSet();
  private Fault fault = Fault.NONE;
  private boolean endedInQuotes;

  /** Reads a stream that stands at this position. The caller closes it. */
  RecordSplitter(InputStream in, String name, Dialect dialect, Position from) {
    this.in = in;
    this.name = name;
    this.separator = dialect.separator();
    this.quote = dialect.quote();
    this.padded = dialect.padded();
    this.plain = new PlainRecords(dialect);
    this.offset = from.offset();
    this.line = from.line();
  }

  /** Moves to the next record, if there is one. */
  boolean next() throws IOException {
    start += lengthWithLineEnd;
    offset += lengthWithLineEnd;
    line += lines;
    lengthWithLineEnd = 0;
    lines = 0;
    if (byteAt(0) == END) {
      return false;
    }
    lines = 1;
    fields = 1;
    quoted.clear();
    fault = Fault.NONE;
    isPlain =
        !padded
            && (readPlain() || (plain.ranOut() && readOn(filled - start) != END && readPlain()));
    int at;
    if (isPlain) {
      fields = plain.fields();
      at = plain.recordEnd() - start;
    } else {
      quoted.clear();
      at = endOfField(0);
      while (byteAt(at) == separator) {
        fields++;
        at = endOfField(at + 1);
      }
    }
    length = at;
    at += byteAt(at) == '\r' ? 1 : 0;
    lengthWithLineEnd = at + (byteAt(at) == '\n' ? 1 : 0);
    return true;
  }

  private boolean readPlain() {
    return plain.read(buffer, start, filled, quoted);
  }

  /**
   * The record's fields, if it is one that needs no parser, until the next call of {@link #next}.
   */
  @Nullable PlainRecords plain() {
    return isPlain ? plain : null;
  }

  private int endOfField(int from) throws IOException {
    int at = padded ? afterSpaces(from) : from;
    if (byteAt(at) == quote) {
      return endOfQuoted(at);
    }
    while (!endsField(byteAt(at))) {
      at++;
    }
    return at;
  }

  private int endOfQuoted(int opening) throws IOException {
    int lineEnds = 0;
    int at = opening + 1;
    for (int next = byteAt(at); next != END; next = byteAt(++at)) {
      if (next == quote && byteAt(++at) != quote) {
        at = afterSpaces(at);
        if (!endsField(byteAt(at))) {
          return giveUp(opening, lineEnds == 0 ? Fault.TEXT_AFTER_QUOTE : Fault.NEVER_CLOSED);
        }
        lines += lineEnds;
        quoted.set(fields - 1);
        return at;
      }
      if (next == '\n' || (next == '\r' && byteAt(at + 1) != '\n')) {
        lineEnds++;
      }
    }
    endedInQuotes = true;
    return giveUp(opening, Fault.NEVER_CLOSED);
  }

  /** Ends the record with the line of the faulty quote, so that the rows below it are not lost. */
  private int giveUp(int opening, Fault found) throws IOException {
    fault = found;
    int at = opening;
    while (!endsLine(byteAt(at))) {
      at++;
    }
    return at;
  }

  private int afterSpaces(int from) throws IOException {
    int at = from;
    while (byteAt(at) == ' ' && separator != ' ') {
      at++;
    }
    return at;
  }

  private boolean endsField(int next) {
    return next == separator || endsLine(next);
  }

  private static boolean endsLine(int next) {
    return next == '\n' || next == '\r' || next == END;
  }

  private int byteAt(int at) throws IOException {
    return start + at < filled ? buffer[start + at] & 0xFF : readOn(at);
  }

  private int readOn(int at) throws IOException {
    while (start + at >= filled) {
      plain.forget();
      if (filled == capacity()) {
        makeRoom();
      }
      int count = in.read(buffer, filled, capacity() - filled);
      if (count < 0) {
        return END;
      }
      filled += count;
    }
    return buffer[start + at] & 0xFF;
  }

  private int capacity() {
    return buffer.length - Separators.OVERREACH;
  }

  /** The buffer also grows to a size that reads quickly, once the text has shown itself long. */
  private void makeRoom() {
    int largestBuffer = LONGEST_RECORD + "\r\n".length();
    if (start > 0) {
      byte[] moved =
          capacity() < PlainRecords.WINDOW
              ? new byte[2 * capacity() + Separators.OVERREACH]
              : buffer;
      System.arraycopy(buffer, start, moved, 0, filled - start);
      buffer = moved;
      filled -= start;
      start = 0;
    } else if (filled < largestBuffer) {
      buffer =
          Arrays.copyOf(
              buffer,
              (2 * filled < LONGEST_RECORD ? 2 * filled : largestBuffer) + Separators.OVERREACH);
    } else {
      throw ErrorCode.TOO_LARGE.error(
          name + " line " + line + " starts a record of more than 8 MiB.",
          "Look there for a quote that is never closed. If quotes are plain text in this file, add quote => ''.");
    }
  }

  /** The record without its line end, until the next call of {@link #next}. */
  ByteBuffer bytes() {
    return ByteBuffer.wrap(buffer, start, length);
  }

  /** Whether it holds only separators, spaces and the signs that pad or end a file. */
  boolean isEmpty() {
    for (int at = start; at < start + length; at++) {
      int sign = buffer[at] & 0xFF;
      if (sign != separator && sign != ' ' && sign != '\t' && sign != 0 && sign != 0x1A) {
        return false;
      }
    }
    return true;
  }

  String name() {
    return name;
  }

  long line() {
    return line;
  }

  /** How many lines the record runs over. */
  int lines() {
    return lines;
  }

  int fields() {
    return fields;
  }

  int quotedFields() {
    return quoted.cardinality();
  }

  /** Which fields are in quotes, until the next call of {@link #next}. */
  BitSet quoted() {
    return quoted;
  }

  Fault fault() {
    return fault;
  }

  /** Whether a quote of this record, or of one before it, was still open at the end of the text. */
  boolean endedInQuotes() {
    return endedInQuotes;
  }

  /** The offset at which the next record starts. */
  long endOffset() {
    return offset + lengthWithLineEnd;
  }

  /** Where the next record starts. */
  Position end() {
    return new Position(endOffset(), line + lines);
  }
}
