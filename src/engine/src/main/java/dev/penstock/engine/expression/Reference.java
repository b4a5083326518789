package dev.penstock.engine.expression;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import java.util.List;
import java.util.stream.Stream;

/** The value of a column. */
public record Reference(Column column) implements Expression {
  @Override
  public Type type() {
    return column.type();
  }

  @Override
  public List<Expression> operands() {
    return List.of();
  }

  @Override
  public Stream<Column> columns() {
    return Stream.of(column);
  }

  @Override
  public Evaluator open() {
    return (batch, rows) -> batch.vector(column);
  }

  @Override
  public String toString() {
    return column.name();
  }
}
