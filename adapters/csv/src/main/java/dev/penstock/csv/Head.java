package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The top of a file, which can be read again in one dialect after another. */
final class Head implements Closeable {
  static final int MOST_RECORDS = 200;
  private static final int FEWEST_RECORDS = 3;
  static final int USUAL_BYTES = 256 << 10;

  private final String name;
  private final InputStream bytes;
  private Position top;

  /** A record that is not empty. It has no values if its quotes are faulty or none were wanted. */
  record Row(
      Position start,
      Position end,
      int fields,
      BitSet quoted,
      boolean faulty,
      List<@Nullable String> values) {
    int quotedFields() {
      return quoted.cardinality();
    }
  }

  Head(CsvFile file) throws IOException {
    this.name = file.name();
    this.top = file.start();
    this.bytes = new BufferedInputStream(file.open(top));
    bytes.mark(Integer.MAX_VALUE);
  }

  Position top() {
    return top;
  }

  /** The first line, or its start if it is long. */
  String firstLine() throws IOException {
    bytes.reset();
    return new String(bytes.readNBytes(256), UTF_8).lines().findFirst().orElse("");
  }

  /** Drops lines from the top, whatever quotes they hold, and then the blank ones below them. */
  void skip(int lines) throws IOException {
    bytes.reset();
    long offset = top.offset();
    long line = top.line();
    bytes.mark(1);
    for (int next = bytes.read(), previous = 0; next >= 0; previous = next, next = bytes.read()) {
      boolean endsLine = next == '\r' || next == '\n';
      if (!endsLine && line - top.line() >= lines) {
        break;
      }
      line += endsLine && !(previous == '\r' && next == '\n') ? 1 : 0;
      offset++;
      bytes.mark(1);
    }
    bytes.reset();
    bytes.mark(Integer.MAX_VALUE);
    top = new Position(offset, line);
  }

  /** The first records, only measured. One that is too long ends them: the dialect may be wrong. */
  List<Row> measure(Dialect dialect) throws IOException {
    List<Row> rows = new ArrayList<>();
    try {
      read(dialect, false, rows);
    } catch (PenstockException e) {
      if (!e.code().equals(ErrorCode.TOO_LARGE)) {
        throw e;
      }
    }
    return rows;
  }

  /** The first records, with their values. */
  List<Row> parse(Dialect dialect) throws IOException {
    List<Row> rows = new ArrayList<>();
    read(dialect, true, rows);
    return rows;
  }

  private void read(Dialect dialect, boolean withValues, List<Row> rows) throws IOException {
    bytes.reset();
    RecordSplitter records = new RecordSplitter(bytes, name, dialect, top);
    RecordParser parser = new RecordParser(records, dialect);
    for (Position start = top; wantsMore(rows, start) && records.next(); start = records.end()) {
      if (!records.isEmpty()) {
        @Nullable String[] values = withValues ? parser.values() : null;
        boolean faulty = withValues ? values == null : records.fault() != RecordSplitter.Fault.NONE;
        rows.add(
            new Row(
                start,
                records.end(),
                records.fields(),
                (BitSet) records.quoted().clone(),
                faulty,
                values == null ? List.of() : Arrays.asList(values)));
      }
    }
  }

  private boolean wantsMore(List<Row> rows, Position next) {
    long read = next.offset() - top.offset();
    if (rows.isEmpty() && read > RecordSplitter.LONGEST_RECORD) {
      throw ErrorCode.TOO_LARGE.error(
          name + " starts with more than 8 MiB of empty rows.", "Pass over them with skip.");
    }
    return rows.size() < MOST_RECORDS
        && read <= (rows.size() < FEWEST_RECORDS ? RecordSplitter.LONGEST_RECORD : USUAL_BYTES);
  }

  /** The commonest number of fields, the earliest of equals; 0 if there are no rows. */
  static int usualFields(List<Row> rows) {
    Map<Integer, Integer> counts = new LinkedHashMap<>();
    rows.stream()
        .filter(row -> !row.faulty())
        .forEach(row -> counts.merge(row.fields(), 1, Integer::sum));
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
