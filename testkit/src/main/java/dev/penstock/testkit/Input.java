package dev.penstock.testkit;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that a transform, a destination or a function is given. */
public final class Input {
  final List<Column> columns = new ArrayList<>();
  final List<List<@Nullable Object>> rows = new ArrayList<>();

  /** Adds a column. */
  public Input column(String name, Type type) {
    columns.add(new Column(Column.UNUSED, name, type));
    return this;
  }

  /** Adds a row, of values that {@link Vector#set} takes. */
  public Input row(@Nullable Object... values) {
    if (values.length != columns.size()) {
      throw new IllegalArgumentException(
          values.length + " values for " + columns.size() + " columns");
    }
    rows.add(Arrays.asList(values.clone()));
    return this;
  }

  Input withRows(List<List<@Nullable Object>> others) {
    Input copy = new Input();
    copy.columns.addAll(columns);
    copy.rows.addAll(others);
    return copy;
  }
}
