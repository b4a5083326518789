package dev.penstock.engine.aggregate;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** SUM and AVG for each kind of number. A state is a count, and then the parts of the sum. */
final class Sums {
  private Sums() {}

  static Accumulator of(Type input, boolean average) {
    if (input.isFloating()) {
      return new OfDoubles(average);
    }
    return input.kind() == Type.Kind.DECIMAL
        ? new OfDecimals(input.scale(), average)
        : new OfLongs(average);
  }

  /** Adds in 128 bits, so that whether a sum overflows does not depend on the order of its rows. */
  private static final class OfLongs extends LongState {
    private static final int WIDTH = 3;

    private final boolean average;

    OfLongs(boolean average) {
      super(WIDTH);
      this.average = average;
    }

    @Override
    public void add(int group, Vector[] inputs, int row) {
      if (!inputs[0].isNull(row)) {
        long value = inputs[0].getLong(row);
        add(group, 1, value, value >> 63);
      }
    }

    private void add(int group, long count, long low, long high) {
      int at = WIDTH * group;
      long before = state[at + 1];
      long sum = before + low;
      long carry = ((before & low) | ((before | low) & ~sum)) >>> 63;
      state[at] += count;
      state[at + 1] = sum;
      state[at + 2] += high + carry;
    }

    @Override
    public void addAll(int[] groups, Vector[] inputs, int rows) {
      for (int row = 0; row < rows; row++) {
        add(groups[row], inputs, row);
      }
    }

    @Override
    public void absorb(int group, Vector[] other, int row) {
      add(group, other[0].getLong(row), other[1].getLong(row), other[2].getLong(row));
    }

    @Override
    public void result(int group, Vector out, int row) {
      long count = state[WIDTH * group];
      if (count == 0) {
        return;
      }
      long low = state[WIDTH * group + 1];
      long excess = state[WIDTH * group + 2] - (low >> 63);
      if (out.type().isFloating()) {
        out.setDouble(
            row, (0x1p64 * (double) excess + (double) low) / (average ? (double) count : 1));
      } else if (excess != 0) {
        throw ErrorCode.OUT_OF_RANGE.error(
            "a sum does not fit " + out.type() + ".", "Sum CAST(... AS DECIMAL(38,0)) instead.");
      } else {
        out.setLong(row, average ? low / count : low);
      }
    }
  }

  private static final class OfDecimals extends VectorState {
    private final boolean average;

    OfDecimals(int scale, boolean average) {
      super(List.of(Type.BIGINT, Type.decimal(Type.MAX_DECIMAL_DIGITS, scale)));
      this.average = average;
    }

    @Override
    public void add(int group, Vector[] inputs, int row) {
      if (!inputs[0].isNull(row)) {
        add(group, 1, inputs[0].getDecimal(row));
      }
    }

    private void add(int group, long count, BigDecimal value) {
      state[1].setDecimal(
          group, state[0].isNull(group) ? value : state[1].getDecimal(group).add(value));
      state[0].setLong(group, longAt(0, group) + count);
    }

    @Override
    public void absorb(int group, Vector[] other, int row) {
      if (!other[0].isNull(row)) {
        add(group, other[0].getLong(row), other[1].getDecimal(row));
      }
    }

    @Override
    public void result(int group, Vector out, int row) {
      if (!state[0].isNull(group)) {
        BigDecimal divisor = average ? state[0].getDecimal(group) : BigDecimal.ONE;
        out.setDecimal(
            row,
            state[1].getDecimal(group).divide(divisor, out.type().scale(), RoundingMode.HALF_UP));
      }
    }
  }

  /** Keeps what each addition rounds away, so that the order of the rows hardly shows. */
  private static final class OfDoubles extends VectorState {
    private final boolean average;

    OfDoubles(boolean average) {
      super(List.of(Type.BIGINT, Type.DOUBLE, Type.DOUBLE));
      this.average = average;
    }

    @Override
    public void add(int group, Vector[] inputs, int row) {
      if (!inputs[0].isNull(row)) {
        add(group, 1, inputs[0].getDouble(row), 0);
      }
    }

    private void add(int group, long count, double value, double lost) {
      double before = doubleAt(1, group);
      double sum = before + value;
      double taken = sum - before;
      double rounding = Double.isFinite(sum) ? (before - (sum - taken)) + (value - taken) : 0;
      state[0].setLong(group, longAt(0, group) + count);
      state[1].setDouble(group, sum);
      state[2].setDouble(group, doubleAt(2, group) + lost + rounding);
    }

    @Override
    public void absorb(int group, Vector[] other, int row) {
      if (!other[0].isNull(row)) {
        add(group, other[0].getLong(row), other[1].getDouble(row), other[2].getDouble(row));
      }
    }

    @Override
    public void result(int group, Vector out, int row) {
      if (!state[0].isNull(group)) {
        out.setDouble(
            row, (doubleAt(1, group) + doubleAt(2, group)) / (average ? doubleAt(0, group) : 1));
      }
    }
  }
}
