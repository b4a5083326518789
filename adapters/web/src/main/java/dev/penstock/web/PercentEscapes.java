package dev.penstock.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import java.util.HexFormat;

/** Decodes percent escapes. One that is not a character stays as written, so nothing is lost. */
final class PercentEscapes {
  private static final int BYTE_ESCAPE = "%00".length();
  private static final int UNIT_ESCAPE = "%u0000".length();

  private PercentEscapes() {}

  static String decode(String text, boolean plusIsSpace) {
    String spaced = plusIsSpace ? text.replace('+', ' ') : text;
    if (spaced.indexOf('%') < 0) {
      return spaced;
    }
    StringBuilder decoded = new StringBuilder(spaced.length());
    for (int at = 0; at < spaced.length(); ) {
      int next = Math.max(appendBytes(spaced, at, decoded), appendUnits(spaced, at, decoded));
      if (next == at) {
        decoded.append(spaced.charAt(next++));
      }
      at = next;
    }
    return decoded.toString();
  }

  /** Appends the character whose escaped UTF-8 starts here, if any, and returns where it ends. */
  private static int appendBytes(String text, int at, StringBuilder decoded) {
    int lead = escaped(text, at, "%", 2);
    // NUL stays escaped, since PostgreSQL would refuse the row.
    if (lead <= 0) {
      return at;
    }
    byte[] bytes = new byte[lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4];
    for (int position = 0; position < bytes.length; position++) {
      bytes[position] = (byte) escaped(text, at + position * BYTE_ESCAPE, "%", 2);
    }
    // A missing escape gave 0xFF, which UTF-8 never has.
    if (!Utf8.isWellFormed(bytes)) {
      return at;
    }
    decoded.append(new String(bytes, UTF_8));
    return at + bytes.length * BYTE_ESCAPE;
  }

  /** The same for the UTF-16 escapes of JavaScript's escape(), which IIS accepts. */
  private static int appendUnits(String text, int at, StringBuilder decoded) {
    int unit = escaped(text, at, "%u", 4);
    if (unit <= 0) {
      return at;
    }
    if (!Character.isSurrogate((char) unit)) {
      decoded.append((char) unit);
      return at + UNIT_ESCAPE;
    }
    char low = (char) escaped(text, at + UNIT_ESCAPE, "%u", 4);
    if (!Character.isSurrogatePair((char) unit, low)) {
      return at;
    }
    decoded.append((char) unit).append(low);
    return at + 2 * UNIT_ESCAPE;
  }

  /** The number in an escape at this place, or -1. */
  private static int escaped(String text, int at, String mark, int digits) {
    int start = at + mark.length();
    if (start + digits > text.length() || !text.startsWith(mark, at)) {
      return -1;
    }
    for (int digit = start; digit < start + digits; digit++) {
      if (!HexFormat.isHexDigit(text.charAt(digit))) {
        return -1;
      }
    }
    return HexFormat.fromHexDigits(text, start, start + digits);
  }
}
