package dev.penstock.store.attached;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.TextBuffer;
import dev.penstock.api.bytes.Words;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Sends rows with PostgreSQL's COPY, in its text format. */
final class CopySink implements Sink {
  private static final int CHUNK_BYTES = 64 << 10;
  private static final Pattern FAILED_LINE = Pattern.compile("(?m)^COPY .*?, line (\\d{1,9})");

  private final CopyManager copies;
  private final String sql;
  private final TextBuffer chunk = new TextBuffer();

  private final List<Integer> uncounted = new ArrayList<>();
  private final PostgresScreen screen;

  CopySink(Line line, CopyManager copies, String table, List<AttachedColumn> columns) {
    this.screen = new PostgresScreen(line, table, columns);
    this.copies = copies;
    String names = columns.stream().map(AttachedColumn::sql).collect(joining(", "));
    this.sql = "COPY " + table + " (" + names + ") FROM STDIN";
  }

  @Override
  public void send(Vector[] values, int[] rows, int from, int to) throws SQLException {
    CopyIn copy = copies.copyIn(sql);
    try {
      chunk.setSize(0);
      for (int index = from; index < to; index++) {
        for (int column = 0; column < values.length; column++) {
          value(values[column], rows[index]);
          chunk.append(column + 1 < values.length ? '\t' : '\n');
        }
        // The server works on one chunk while the next is being written.
        if (chunk.size() >= CHUNK_BYTES || index + 1 == to) {
          copy.writeToCopy(chunk.bytes(), 0, chunk.size());
          chunk.setSize(0);
        }
      }
      // PostgreSQL says how many rows its triggers held back, but not which, and only the count is
      // used.
      IntStream.range(from + Math.toIntExact(copy.endCopy()), to)
          .forEach(index -> uncounted.add(rows[index]));
    } catch (SQLException e) {
      screen.learnFrom(e);
      throw e;
    } finally {
      if (copy.isActive()) {
        cancel(copy);
      }
    }
  }

  @Override
  public Map<Integer, SQLException> foresee(Vector[] values, int[] rows) throws SQLException {
    return screen.refusals(values, rows);
  }

  @Override
  public List<Integer> takeUncounted() {
    List<Integer> taken = List.copyOf(uncounted);
    uncounted.clear();
    return taken;
  }

  private static void cancel(CopyIn copy) {
    try {
      copy.cancelCopy();
    } catch (SQLException e) {
      // The failure that broke the COPY is the one to report.
    }
  }

  private void value(Vector values, int row) {
    if (values.isNull(row)) {
      chunk.append('\\');
      chunk.append('N');
      return;
    }
    switch (values.type().kind()) {
      case VARCHAR ->
          text(values.bytes(row), values.start(row), values.start(row) + values.length(row));
      case VARBINARY -> chunk.append("\\\\x" + ValueText.of(values, row));
      case BOOLEAN -> chunk.append(values.getBoolean(row) ? '1' : '0');
      // The session's zone is UTC, so the same text serves an instant.
      default -> chunk.append(values, row);
    }
  }

  private void text(byte[] text, int start, int end) {
    int copied = start;
    for (int at = start; at < end; at += Long.BYTES) {
      long word = Words.reaching(text, at);
      for (long marks = Words.equalTo(word, '\\') | Words.below(word, ' ');
          marks != 0;
          marks &= marks - 1) {
        int place = at + Words.firstMarked(marks);
        int escape = place < end ? "\\\t\n\r".indexOf(text[place]) : -1;
        if (escape >= 0) {
          chunk.append(text, copied, place - copied);
          chunk.append('\\');
          chunk.append("\\tnr".charAt(escape));
          copied = place + 1;
        }
      }
    }
    chunk.append(text, copied, end - copied);
  }

  @Override
  public OptionalInt rowsBefore(SQLException failure) {
    ServerErrorMessage error =
        failure instanceof PSQLException own ? own.getServerErrorMessage() : null;
    Matcher line = FAILED_LINE.matcher(error == null ? "" : String.valueOf(error.getWhere()));
    return line.find() ? OptionalInt.of(Integer.parseInt(line.group(1)) - 1) : OptionalInt.empty();
  }
}
