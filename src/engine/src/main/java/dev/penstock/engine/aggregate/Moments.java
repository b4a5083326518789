package dev.penstock.engine.aggregate;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.Collections;

/**
 * Variance, covariance and regression over (y, x). It keeps means and sums of squared deviations
 * rather than raw sums of squares, which lose every digit when the values are large and close.
 */
final class Moments extends VectorState {
  private static final int COUNT = 0;
  private static final int MEAN_Y = 1;
  private static final int MEAN_X = 2;
  private static final int YY = 3;
  private static final int XX = 4;
  private static final int XY = 5;

  private final AggregateFunction function;

  Moments(AggregateFunction function) {
    super(Collections.nCopies(XY + 1, Type.DOUBLE));
    this.function = function;
  }

  @Override
  public void add(int group, Vector[] inputs, int row) {
    Vector y = inputs[0];
    Vector x = inputs[inputs.length - 1];
    if (!y.isNull(row) && !x.isNull(row)) {
      addMeans(group, 1, y.getDouble(row), x.getDouble(row));
    }
  }

  @Override
  public void absorb(int group, Vector[] other, int row) {
    if (!other[COUNT].isNull(row)) {
      addMeans(
          group,
          other[COUNT].getDouble(row),
          other[MEAN_Y].getDouble(row),
          other[MEAN_X].getDouble(row));
      for (int part = YY; part <= XY; part++) {
        increase(part, group, other[part].getDouble(row));
      }
    }
  }

  private void addMeans(int group, double count, double meanY, double meanX) {
    double before = doubleAt(COUNT, group);
    double share = count / (before + count);
    double stepY = meanY - doubleAt(MEAN_Y, group);
    double stepX = meanX - doubleAt(MEAN_X, group);
    increase(COUNT, group, count);
    increase(MEAN_Y, group, stepY * share);
    increase(MEAN_X, group, stepX * share);
    increase(YY, group, before * share * stepY * stepY);
    increase(XX, group, before * share * stepX * stepX);
    increase(XY, group, before * share * stepX * stepY);
  }

  private void increase(int part, int group, double amount) {
    state[part].setDouble(group, doubleAt(part, group) + amount);
  }

  @Override
  public void result(int group, Vector out, int row) {
    double count = doubleAt(COUNT, group);
    double xx = doubleAt(XX, group);
    double yy = doubleAt(YY, group);
    double divisor =
        switch (function) {
          case VAR_SAMP, STDDEV_SAMP, COVAR_SAMP -> count - 1;
          case CORR ->
              Double.isFinite(xx * yy) ? Math.sqrt(xx * yy) : Math.sqrt(xx) * Math.sqrt(yy);
          case REGR_SLOPE, REGR_INTERCEPT -> xx;
          default -> count;
        };
    if (count == 0 || divisor == 0) {
      return;
    }
    double ratio = doubleAt(XY, group) / divisor;
    out.setDouble(
        row,
        switch (function) {
          case STDDEV_POP, STDDEV_SAMP -> Math.sqrt(ratio);
          case CORR -> Math.max(-1, Math.min(1, ratio));
          case REGR_INTERCEPT -> doubleAt(MEAN_Y, group) - ratio * doubleAt(MEAN_X, group);
          case REGR_SXX -> xx;
          case REGR_SYY -> yy;
          default -> ratio;
        });
  }
}
