package dev.penstock.engine.aggregate;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Where a percentile lies among ranked values: at one of them, or some way on to the next. */
record Percentile(int rank, double weight) {
  /** The fraction that a row asks for. */
  static double fraction(Vector fractions, int row) {
    if (fractions.isNull(row)
        || !(fractions.getDouble(row) >= 0 && fractions.getDouble(row) <= 1)) {
      throw ErrorCode.BAD_ARGUMENT.error(
          ValueText.literal(fractions.get(row)) + " is not a fraction for a percentile.",
          "Give a number from 0 to 1, such as 0.95.");
    }
    return fractions.getDouble(row);
  }

  static Percentile of(AggregateFunction function, double fraction, int count) {
    BigDecimal exact = BigDecimal.valueOf(fraction);
    if (function == AggregateFunction.PERCENTILE_DISC) {
      BigDecimal rank = exact.multiply(BigDecimal.valueOf(count));
      return new Percentile(Math.max(0, rank.setScale(0, RoundingMode.CEILING).intValue() - 1), 0);
    }
    BigDecimal position = exact.multiply(BigDecimal.valueOf(count - 1L));
    BigDecimal whole = position.setScale(0, RoundingMode.FLOOR);
    return new Percentile(whole.intValue(), position.subtract(whole).doubleValue());
  }

  /** The rank of the value that it lies before, or at. */
  int nextRank() {
    return weight > 0 ? rank + 1 : rank;
  }

  /** Writes the result, given the rows that hold the values of the two ranks. */
  void write(AggregateFunction function, Vector values, int lower, int upper, Vector out, int row) {
    if (function == AggregateFunction.PERCENTILE_DISC) {
      out.copy(row, values, lower);
    } else if (out.type().isFloating()) {
      double from = values.getDouble(lower);
      out.setDouble(row, weight == 0 ? from : from + (values.getDouble(upper) - from) * weight);
    } else {
      long from = values.getLong(lower);
      out.setLong(row, from + Math.round((double) (values.getLong(upper) - from) * weight));
    }
  }
}
