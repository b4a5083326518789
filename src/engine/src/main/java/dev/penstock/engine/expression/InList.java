package dev.penstock.engine.expression;

import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.KeyTable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Whether a value is among constants of its own type, by one look in a hash table. */
public record InList(Expression value, List<@Nullable Object> choices) implements Expression {
  @Override
  public Type type() {
    return Type.BOOLEAN;
  }

  @Override
  public List<Expression> operands() {
    return List.of(value);
  }

  @Override
  public Evaluator open() {
    KeyTable table = new KeyTable(List.of(value.type()));
    Vector[] choice = {Vector.of(value.type(), 1)};
    for (Object each : choices) {
      choice[0].clear();
      choice[0].set(0, each);
      table.add(choice, 0);
    }
    boolean hasNull = choices.stream().anyMatch(Objects::isNull);
    KeyTable.Finder finder = new KeyTable.Finder(List.of(value.type()));
    Evaluator values = value.open();
    Vector out = Vector.of(Type.BOOLEAN, 0);
    Selection present = new Selection();
    Vector[] gathered = {Vector.of(value.type(), 0)};
    return (batch, selected) -> {
      Vector[] in = {values.evaluate(batch, selected)};
      out.clear();
      out.ensureCapacity(batch.size());
      Selection rows = Call.withoutNulls(in, selected, present);
      rows.gather(in[0], gathered[0]);
      int[] numbers = new int[rows.size()];
      finder.findAll(table, gathered, rows.size(), numbers);
      for (int index = 0; index < rows.size(); index++) {
        if (!hasNull || numbers[index] >= 0) {
          out.setLong(rows.row(index), ~numbers[index] >>> 31);
        }
      }
      return out;
    };
  }

  @Override
  public String toString() {
    return value + " IN " + ValueText.literals(choices);
  }
}
