package dev.penstock.engine.expression;

import dev.penstock.api.Condition;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/** Compares two values that are stored alike. */
public record Comparison(Expression left, Condition.Operator operator, Expression right)
    implements Expression {
  @Override
  public Type type() {
    return Type.BOOLEAN;
  }

  @Override
  public List<Expression> operands() {
    return List.of(left, right);
  }

  @Override
  public Evaluator open() {
    Evaluator first = left.open();
    Evaluator second = right.open();
    Vector[] in = new Vector[2];
    Vector out = Vector.of(Type.BOOLEAN, 0);
    Selection present = new Selection();
    // One bit each for less, equal and greater.
    int holds =
        (operator.holds(-1) ? 1 : 0) | (operator.holds(0) ? 2 : 0) | (operator.holds(1) ? 4 : 0);
    return (batch, selected) -> {
      in[0] = first.evaluate(batch, selected);
      in[1] = second.evaluate(batch, selected);
      out.clear();
      out.ensureCapacity(batch.size());
      Selection rows = Call.withoutNulls(in, selected, present);
      if (left.type().isCounted()) {
        compareLongs(in[0], in[1], rows, holds, out);
      } else {
        compare(in[0], in[1], rows, holds, out);
      }
      return out;
    };
  }

  private static void compare(Vector left, Vector right, Selection rows, int holds, Vector out) {
    for (int index = 0; index < rows.size(); index++) {
      int row = rows.row(index);
      out.setLong(row, holds >> (1 + Integer.signum(left.compare(row, right, row))) & 1);
    }
  }

  private static void compareLongs(
      Vector left, Vector right, Selection rows, int holds, Vector out) {
    for (int index = 0; index < rows.size(); index++) {
      int row = rows.row(index);
      long one = left.getLong(row);
      long other = right.getLong(row);
      out.setLong(row, holds >> ((one >= other ? 1 : 0) + (one > other ? 1 : 0)) & 1);
    }
  }

  @Override
  public String toString() {
    return left + " " + operator.symbol() + " " + right;
  }
}
