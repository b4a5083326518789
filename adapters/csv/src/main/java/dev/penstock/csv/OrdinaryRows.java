package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.guess.TotalRows;
import java.util.HashSet;
import java.util.Set;

/** Tells from its bytes that a record is surely data: no header, total, units or empty row. */
final class OrdinaryRows {
  private final long unitsLine;
  private final Set<String> names = new HashSet<>();
  // For each first byte of a name, a bit for each length of one, modulo 64.
  private final long[] nameLengths = new long[256];

  OrdinaryRows(Layout layout) {
    unitsLine = layout.unitsLine();
    for (String name : layout.header()) {
      if (name != null && !name.isEmpty()) {
        byte[] bytes = name.getBytes(UTF_8);
        nameLengths[bytes[0] & 0xFF] |= 1L << bytes.length;
        names.add(name);
      }
    }
  }

  /** Judges by the first value that is not empty. */
  boolean isData(PlainRecords record, long line) {
    byte[] bytes = record.bytes();
    for (int field = 0; field < record.fields() && line != unitsLine; field++) {
      int start = record.start(field);
      int length = record.end(field) - start;
      if (length > 0) {
        int first = bytes[start] & 0xFF;
        boolean isName =
            (nameLengths[first] >>> length & 1) != 0 && names.contains(record.value(field));
        // A byte-order mark, which starts with 0xEF, may stand before the header of a joined file.
        return first > ' '
            && first != 0xEF
            && !isName
            && !record.hasDoubledQuote(field)
            && !TotalRows.isLabel(bytes, start, length);
      }
    }
    return false;
  }
}
