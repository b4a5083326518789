package dev.penstock.iis;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What reading some lines has shown: the span of their times, and which columns were all good. */
final class Findings {
  private static final Set<String> TIMES = Set.of(LogColumns.LOGGED_AT, LogColumns.DATE);

  /** The values of a column, NULL aside. With none, the first is above the last. */
  private record Span(Type type, long first, long last) {
    Span with(Span other) {
      return new Span(type, Math.min(first, other.first), Math.max(last, other.last));
    }

    boolean canMeet(Condition.Operator operator, Object constant) {
      Vector vector = Vector.of(type, 1);
      vector.set(0, constant);
      long value = vector.getLong(0);
      return first <= last
          && (operator.holds(Long.compare(first, value))
              || operator.holds(Long.compare(last, value))
              || (operator == Condition.Operator.EQUAL && first < value && value < last));
    }
  }

  private final Map<String, Span> spans = new HashMap<>(2);
  private Set<String> decoded;
  private boolean ascii = true;
  private boolean faultless = true;

  /** For a read that decodes these columns. */
  Findings(Set<String> decoded) {
    this.decoded = decoded;
  }

  static boolean isTime(String column) {
    return TIMES.contains(column);
  }

  /** Takes in the values of a time column, before any filter. */
  void see(Column column, Vector values, int size) {
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    for (int row = 0; row < size; row++) {
      if (!values.isNull(row)) {
        first = Math.min(first, values.getLong(row));
        last = Math.max(last, values.getLong(row));
      }
    }
    spans.merge(column.name(), new Span(column.type(), first, last), Span::with);
  }

  void seeText(boolean isAscii) {
    ascii &= isAscii;
  }

  /** Notes a bad row or an unfinished line, which every later read must report too. */
  void seeFault() {
    faultless = false;
  }

  boolean isFaultless() {
    return faultless;
  }

  /** Takes in another split of the same file and the same read. */
  void addSplit(Findings other) {
    other.spans.forEach((column, span) -> spans.merge(column, span, Span::with));
    ascii &= other.ascii;
    faultless &= other.faultless;
  }

  /** Takes in an earlier read of the same whole file. */
  void addRead(Findings earlier) {
    spans.putAll(earlier.spans);
    if (!decoded.containsAll(earlier.decoded)) {
      decoded = new HashSet<>(decoded);
      decoded.addAll(earlier.decoded);
    }
  }

  /** Whether reading these columns again is sure to give no row and no bad row. */
  boolean rulesOut(List<Column> columns, List<Condition> conditions) {
    return columns.stream().allMatch(this::isKnownGood)
        && !conditions.stream().allMatch(this::canMeet);
  }

  private boolean isKnownGood(Column column) {
    return decoded.contains(column.name())
        || column.name().equals(LogColumns.LOG_FILE)
        || column.name().equals(LogColumns.LOG_LINE)
        || (ascii && column.type().kind() == Type.Kind.VARCHAR);
  }

  private boolean canMeet(Condition condition) {
    if (condition instanceof Condition.And and) {
      return and.parts().stream().allMatch(this::canMeet);
    }
    if (condition instanceof Condition.Or or) {
      return or.parts().stream().anyMatch(this::canMeet);
    }
    Span span = spans.get(condition.columns().findFirst().orElseThrow());
    if (span != null && condition instanceof Condition.Compare compare) {
      return span.canMeet(compare.operator(), compare.value());
    }
    if (span != null && condition instanceof Condition.In in) {
      return in.values().stream().anyMatch(value -> span.canMeet(Condition.Operator.EQUAL, value));
    }
    return true;
  }

  /** Whether the other shows nothing that this does not. Both are of the same whole file. */
  boolean covers(Findings other) {
    return decoded.containsAll(other.decoded) && spans.keySet().containsAll(other.spans.keySet());
  }

  /** Only faultless findings are ever written. */
  void write(DataOutput out) throws IOException {
    out.writeBoolean(ascii);
    out.writeInt(decoded.size());
    for (String column : decoded) {
      out.writeUTF(column);
      Span span = spans.get(column);
      out.writeBoolean(span != null);
      if (span != null) {
        out.writeLong(span.first());
        out.writeLong(span.last());
      }
    }
  }

  static Findings read(DataInput in) throws IOException {
    Findings findings = new Findings(new HashSet<>());
    findings.ascii = in.readBoolean();
    for (int left = in.readInt(); left > 0; left--) {
      String column = in.readUTF().intern();
      findings.decoded.add(column);
      if (in.readBoolean()) {
        Type type = column.equals(LogColumns.DATE) ? Type.DATE : Type.TIMESTAMP;
        findings.spans.put(column, new Span(type, in.readLong(), in.readLong()));
      }
    }
    return findings;
  }
}
