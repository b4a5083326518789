package dev.penstock.iis;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.Digits;

/** Fills an INTEGER or BIGINT column. */
final class NumberDecoder implements Decoder {
  private final Spans spans = new Spans();
  private final int field;
  private final boolean narrow;
  private final boolean seconds;

  /** With {@code seconds}, the field counts those and the column counts milliseconds. */
  NumberDecoder(int field, Type type, boolean seconds) {
    this.field = field;
    this.narrow = type.kind() == Type.Kind.INTEGER;
    this.seconds = seconds;
  }

  @Override
  public void decode(Run run, Vector into) {
    byte[] bytes = run.bytes();
    int size = run.size();
    run.locate(field, spans);
    for (int row = 0; row < size; row++) {
      int start = spans.starts[row];
      if (start != Run.ABSENT) {
        int end = spans.ends[row];
        long value =
            seconds ? Digits.secondsAsMillis(bytes, start, end) : Digits.integer(bytes, start, end);
        if (value == Digits.BAD || (narrow && value != (int) value)) {
          run.failValue(
              row, field, seconds ? "a number of seconds" : narrow ? "an INTEGER" : "a BIGINT");
          return;
        }
        into.setLong(row, value);
      }
    }
  }

  @Override
  public boolean canFail(Run run) {
    return true;
  }
}
