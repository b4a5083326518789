package dev.penstock.control.check;

import dev.penstock.api.Column;
import dev.penstock.api.Component;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.function.Casts;
import dev.penstock.parser.Parameter;
import dev.penstock.sql.Rehearser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One try at a statement, with stand-ins for the values that are not known. Those of a second try
 * differ, which shows whether the outcome depends on them.
 */
final class Trial implements Rehearser {
  private final boolean second;

  final List<String> undone = new ArrayList<>();
  List<Column> columns = List.of();
  Optional<Component> called = Optional.empty();
  Optional<PenstockException> error = Optional.empty();
  boolean guessed;

  Trial(boolean second) {
    this.second = second;
  }

  Parameter parameterFor(Type type) {
    guessed = true;
    String digit = second ? "2" : "1";
    return new Parameter(
        type,
        switch (type.kind()) {
          case BOOLEAN -> Boolean.toString(!second);
          // It reads as a number, and names no file.
          case VARCHAR -> "730194" + digit;
          case VARBINARY -> "0" + digit;
          case DATE, TIMESTAMP -> "200" + digit + "-0" + digit + "-0" + digit;
          case TIME -> "0" + digit + ":00:00";
          case INTERVAL_DAY -> digit + " 00:00:00";
          case INTERVAL_MONTH -> digit + "-0";
          case DECIMAL -> "0." + digit;
          default -> digit;
        });
  }

  @Override
  public Constant standIn(Type type) {
    try {
      return Constant.evaluate(
          Casts.to(type, new Constant(Type.VARCHAR, parameterFor(type).text())));
    } catch (PenstockException noCastFromText) {
      return new Constant(type.withNullable(true), null);
    }
  }

  @Override
  public boolean takesOver(Configured call) {
    called = Optional.of(call.component());
    return true;
  }

  @Override
  public void gives(List<Column> found) {
    columns = found;
  }

  @Override
  public void leavesUndone(String table) {
    undone.add(table);
  }

  @Override
  public boolean hasGuessed() {
    return guessed;
  }
}
