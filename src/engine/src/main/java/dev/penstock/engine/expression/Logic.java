package dev.penstock.engine.expression;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/** AND or OR, in three-valued logic. Once a row is decided, its later operands are not computed. */
public record Logic(Word word, List<Expression> operands) implements Expression {
  /** The two connectives. */
  public enum Word {
    AND,
    OR
  }

  @Override
  public Type type() {
    return Type.BOOLEAN;
  }

  @Override
  public Evaluator open() {
    List<Evaluator> evaluators = operands.stream().map(Expression::open).toList();
    Vector out = Vector.of(Type.BOOLEAN, 0);
    Selection undecided = new Selection();
    Selection changed = new Selection();
    boolean deciding = word == Word.OR;
    return (batch, rows) -> {
      out.ensureCapacity(batch.size());
      for (int index = 0; index < rows.size(); index++) {
        out.setBoolean(rows.row(index), !deciding);
      }
      undecided.selectSame(rows);
      for (Evaluator evaluator : evaluators) {
        Vector truth = evaluator.evaluate(batch, undecided);
        undecided.moveWhere(truth, deciding, changed);
        for (int index = 0; index < changed.size(); index++) {
          out.setBoolean(changed.row(index), deciding);
        }
        for (int index = 0; index < undecided.size(); index++) {
          if (truth.isNull(undecided.row(index))) {
            out.setNull(undecided.row(index));
          }
        }
      }
      return out;
    };
  }

  @Override
  public String toString() {
    return operands.stream().map(Expression::toString).collect(joining(" " + word + " ", "(", ")"));
  }
}
