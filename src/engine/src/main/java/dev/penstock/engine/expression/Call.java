package dev.penstock.engine.expression;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import java.time.DateTimeException;
import java.util.List;
import java.util.stream.Stream;

/** A function of operands that are all computed first. */
public record Call(ScalarFunction function, List<Expression> operands, Type type)
    implements Expression {
  @Override
  public Evaluator open() {
    List<Evaluator> evaluators = operands.stream().map(Expression::open).toList();
    Vector[] in = new Vector[evaluators.size()];
    Vector out = Vector.of(type, 0);
    Kernel kernel = function.kernels().get();
    boolean takesNull = function.takesNull();
    Selection present = new Selection();
    return (batch, selected) -> {
      for (int operand = 0; operand < in.length; operand++) {
        in[operand] = evaluators.get(operand).evaluate(batch, selected);
      }
      out.clear();
      out.ensureCapacity(batch.size());
      Selection rows = takesNull ? selected : withoutNulls(in, selected, present);
      for (int index = 0; index < rows.size(); index++) {
        int row = rows.row(index);
        try {
          kernel.apply(in, out, row);
        } catch (PenstockException e) {
          reject(batch, row, e);
        } catch (ArithmeticException | DateTimeException e) {
          reject(batch, row, outOfRange(in, row, e));
        }
      }
      return out;
    };
  }

  /**
   * The rows in which no operand is NULL. A selection of fewer than all is made in the spare one.
   */
  static Selection withoutNulls(Vector[] in, Selection rows, Selection spare) {
    Selection present = rows;
    int end = rows.size() == 0 ? 0 : rows.row(rows.size() - 1) + 1;
    for (Vector operand : in) {
      if (operand.hasNull(end)) {
        if (present != spare) {
          spare.selectSame(rows);
          present = spare;
        }
        spare.retainNull(operand, false);
      }
    }
    return present;
  }

  private void reject(Batch batch, int row, PenstockException problem) {
    List<String> read = columns().map(Column::name).distinct().toList();
    batch.reject(row, read.size() == 1 ? read.get(0) : null, problem);
  }

  private PenstockException outOfRange(Vector[] in, int row, RuntimeException cause) {
    String shown =
        function.show(Stream.of(in).map(operand -> ValueText.literal(operand.get(row))).toList());
    return ErrorCode.OUT_OF_RANGE.error(
        shown + " is out of range for " + type + ".",
        type.isInteger() ? "CAST an operand to a wider type, such as BIGINT or DECIMAL(38,0)." : "",
        cause);
  }

  @Override
  public String toString() {
    return function.show(operands);
  }
}
