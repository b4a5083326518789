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
    Kernel lookUp =
        (in, out, row) -> {
          boolean found = table.find(in, row) >= 0;
          if (found || !hasNull) {
            out.setBoolean(row, found);
          }
        };
    return new Call(ScalarFunction.of("in", lookUp), operands(), Type.BOOLEAN).open();
  }

  @Override
  public String toString() {
    return value + " IN " + ValueText.literals(choices);
  }
}
