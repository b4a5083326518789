package dev.penstock.jdbc;

import dev.penstock.api.ErrorCode;
import dev.penstock.parser.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads a parameter that is given as a stream. */
final class StreamValues {
  /** As a length, all that the stream holds. */
  static final long ALL = Long.MAX_VALUE;

  private StreamValues() {}

  static byte @Nullable [] bytes(@Nullable InputStream in, long length) throws SQLException {
    if (in == null) {
      return null;
    }
    try {
      byte[] bytes = in.readNBytes(toRead(length));
      check(bytes.length, length);
      return bytes;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  static @Nullable String ascii(@Nullable InputStream in, long length) throws SQLException {
    return in == null
        ? null
        : text(new InputStreamReader(in, StandardCharsets.US_ASCII.newDecoder()), length);
  }

  static @Nullable String text(@Nullable Reader in, long length) throws SQLException {
    if (in == null) {
      return null;
    }
    int wanted = toRead(length);
    StringBuilder text = new StringBuilder();
    char[] block = new char[8192];
    try {
      for (int count = 0; count >= 0 && text.length() < wanted; ) {
        count = in.read(block, 0, Math.min(block.length, wanted - text.length()));
        text.append(block, 0, Math.max(count, 0));
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    check(text.length(), length);
    return text.toString();
  }

  private static int toRead(long length) throws SQLException {
    Requests.notNegative("length", length);
    return (int) Math.min(length, Script.LONGEST + 1L);
  }

  private static void check(int read, long length) throws SQLException {
    if (read > Script.LONGEST) {
      throw Errors.of(
          ErrorCode.TOO_LARGE.error(
              "a parameter's stream is longer than " + Script.LONGEST + ".",
              "Load the data from a file."));
    }
    if (length != ALL && read < length) {
      throw Errors.of(
          ErrorCode.BAD_ARGUMENT.error(
              "a parameter's stream ends after " + read + ", not " + length + ".",
              "Give its true length, or none."));
    }
  }

  private static SQLException unreadable(IOException cause) {
    return Errors.of(
        ErrorCode.BAD_ARGUMENT.error(
            "a parameter's stream cannot be read: " + cause + ".", "", cause));
  }
}
