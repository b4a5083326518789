package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.bytes.Separators;
import dev.penstock.api.bytes.Words;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Takes apart, straight from their bytes, the records that are on one line and whose quotes stand
 * right at the ends of their fields. The others are left to commons-csv.
 */
final class PlainRecords {
  /** How many bytes are searched at once. No longer record is plain. */
  static final int WINDOW = 64 << 10;

  private final int separator;
  private final int quote;
  private final Separators signs = new Separators();
  private byte[] bytes = {};
  private int windowEnd;
  // The first of the places that is not yet passed.
  private int next;
  private boolean ranOut;
  // The place before each field, and the record's end. Quotes are inside.
  private int[] bounds = new int[16];
  private int fields;
  private boolean hasDoubledQuotes;

  PlainRecords(Dialect dialect) {
    this.separator = dialect.separator();
    this.quote = dialect.quote();
  }

  /** Hears that the bytes are about to move or grow. */
  void forget() {
    windowEnd = 0;
  }

  /** Whether the last record was left only because the bytes ended first. */
  boolean ranOut() {
    return ranOut;
  }

  /** Takes the record that starts here if it is plain, and says which of its fields are quoted. */
  boolean read(byte[] text, int start, int filled, BitSet quoted) {
    if (start < windowEnd && walk(start, quoted)) {
      return true;
    }
    if (start < windowEnd && (!ranOut || windowEnd == filled)) {
      return false;
    }
    bytes = text;
    windowEnd = Math.min(filled, start + WINDOW);
    signs.findSigns(
        text, start, windowEnd, separator < 0 ? '\n' : separator, quote < 0 ? '\n' : quote);
    next = 1;
    boolean plain = walk(start, quoted);
    ranOut &= windowEnd == filled;
    return plain;
  }

  private boolean walk(int start, BitSet quoted) {
    int[] places = signs.places();
    while (places[next] < start) {
      next++;
    }
    quoted.clear();
    ranOut = false;
    hasDoubledQuotes = false;
    int count = 0;
    bounds[0] = start - 1;
    for (int index = next; ; index++) {
      int at = places[index];
      if (at == windowEnd) {
        return runOut();
      }
      int sign = bytes[at];
      if (sign == separator) {
        addBound(++count, at);
      } else if (sign == '\n' || sign == '\r') {
        addBound(++count, at);
        fields = count;
        // A CR may have its LF in the bytes still to come, and reading those moves these.
        if (sign == '\r' && at + 1 == windowEnd) {
          return runOut();
        }
        next = index;
        return true;
      } else if (sign == quote && at == bounds[count] + 1) {
        index = closingQuote(index);
        if (index < 0) {
          return false;
        }
        quoted.set(count);
      }
    }
  }

  private boolean runOut() {
    ranOut = true;
    return false;
  }

  private void addBound(int field, int at) {
    if (field == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * field);
    }
    bounds[field] = at;
  }

  /** Which place has the quote that ends a field on this line, or -1. */
  private int closingQuote(int opening) {
    int[] places = signs.places();
    for (int index = opening + 1; places[index] + 1 < windowEnd; index++) {
      int sign = bytes[places[index]];
      if (sign == '\n' || sign == '\r') {
        return -1;
      }
      if (sign == quote) {
        int after = bytes[places[index] + 1];
        if (after != quote) {
          return after == separator || after == '\n' || after == '\r' ? index : -1;
        }
        hasDoubledQuotes = true;
        index++;
      }
    }
    ranOut = true;
    return -1;
  }

  byte[] bytes() {
    return bytes;
  }

  int fields() {
    return fields;
  }

  int recordEnd() {
    return bounds[fields];
  }

  boolean isAscii() {
    return signs.isAscii() || Words.isAscii(bytes, bounds[0] + 1, recordEnd());
  }

  boolean isQuoted(int field) {
    return bytes[bounds[field] + 1] == quote;
  }

  /** Where a field starts, inside any quotes. */
  int start(int field) {
    return bounds[field] + (isQuoted(field) ? 2 : 1);
  }

  int end(int field) {
    return bounds[field + 1] - (isQuoted(field) ? 1 : 0);
  }

  /** Whether a field's bytes may differ from its value. */
  boolean hasDoubledQuote(int field) {
    return hasDoubledQuotes && isQuoted(field);
  }

  /** A field's value, which is null if it is empty and has no quotes. */
  @Nullable String value(int field) {
    if (bounds[field] + 1 == bounds[field + 1]) {
      return null;
    }
    String text = new String(bytes, start(field), end(field) - start(field), UTF_8);
    return hasDoubledQuote(field)
        ? text.replace(Character.toString(quote).repeat(2), Character.toString(quote))
        : text;
  }

  @Nullable String[] values() {
    @Nullable String[] values = new @Nullable String[fields];
    Arrays.setAll(values, this::value);
    return values;
  }
}
