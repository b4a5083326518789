package dev.penstock.engine.expression;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fixed value, as an object that {@link Vector#get} would give. */
public record Constant(Type type, @Nullable Object value) implements Expression {
  public static Constant of(long value) {
    return new Constant(Type.BIGINT, value);
  }

  public static Constant of(boolean value) {
    return new Constant(Type.BOOLEAN, value);
  }

  public static Constant of(String value) {
    return new Constant(Type.VARCHAR, value);
  }

  /** Computes an expression that reads no column, and throws if that fails. */
  public static Constant evaluate(Expression expression) {
    if (expression instanceof Constant constant) {
      return constant;
    }
    Buffer oneRow = new Buffer(List.of(), 1);
    oneRow.setSize(1);
    Selection selection = new Selection();
    selection.selectAll(1);
    Vector result = expression.open().evaluate(oneRow, selection);
    oneRow.throwIfRejected();
    return new Constant(expression.type(), result.get(0));
  }

  /**
   * Computes now what has only constant operands. An error waits for a row that really meets it.
   */
  public static Expression fold(Expression expression) {
    boolean varies =
        expression instanceof Reference
            || (expression instanceof Call call && call.function().varies());
    if (varies || !expression.operands().stream().allMatch(Constant.class::isInstance)) {
      return expression;
    }
    try {
      return evaluate(expression);
    } catch (PenstockException e) {
      return expression;
    }
  }

  @Override
  public List<Expression> operands() {
    return List.of();
  }

  @Override
  public Evaluator open() {
    Vector repeated = Vector.of(type, 1);
    repeated.set(0, value);
    return (batch, rows) -> {
      int filled = repeated.capacity();
      repeated.ensureCapacity(batch.size());
      for (int row = filled; row < repeated.capacity(); row++) {
        repeated.borrow(row, repeated, 0);
      }
      return repeated;
    };
  }

  @Override
  public String toString() {
    return ValueText.literal(value);
  }
}
