package dev.penstock.parquet;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a list, map or struct together from the levels of its leaves, as JSON text. */
final class NestedJson {
  private static final int LONGEST_TEXT = 16 << 20;

  private final Field root;
  private final List<Cursor> cursors;
  private final List<Vector> values;
  private final StringBuilder json = new StringBuilder();
  private @Nullable PenstockException fault;

  /** There is a cursor for each leaf of the field, in order. */
  NestedJson(Field root, List<Cursor> cursors) {
    this.root = root;
    this.cursors = cursors;
    this.values =
        root.leaves().stream().map(leaf -> Vector.of(leaf.decoder().meaning().type(), 1)).toList();
  }

  /** Sets the next row's value, and gives the fault of any bad value in it. */
  @Nullable PenstockException take(Vector into, int row) {
    json.setLength(0);
    fault = null;
    boolean isNull = !root.repeated() && lead(root).definition() < root.definition();
    field(root);
    into.set(row, isNull ? null : json.toString());
    return fault;
  }

  private int place(Leaf leaf) {
    return leaf.index() - root.leaves().get(0).index();
  }

  private Cursor lead(Field field) {
    return cursors.get(place(field.leaves().get(0)));
  }

  /** Whether the field is absent here, in which case each of its leaves has one entry to pass. */
  private boolean passIfAbsent(Field field) {
    boolean absent = lead(field).definition() < field.definition();
    if (absent) {
      field.leaves().forEach(leaf -> cursors.get(place(leaf)).pass());
    }
    return absent;
  }

  private void field(Field field) {
    if (field.repeated()) {
      repeat(field, "[]", () -> content(field));
    } else if (passIfAbsent(field)) {
      json.append("null");
    } else {
      content(field);
    }
  }

  private void repeat(Field field, String brackets, Runnable item) {
    json.append(brackets.charAt(0));
    boolean more = !passIfAbsent(field);
    while (more) {
      item.run();
      if (json.length() > LONGEST_TEXT) {
        throw ParquetErrors.PAST_LIMIT.error(
            "a value of " + root.name() + " is more than 16 MiB of JSON.", "Leave the column out.");
      }
      more = lead(field).repetition() == field.repetition();
      json.append(more ? "," : "");
    }
    json.append(brackets.charAt(1));
  }

  private void content(Field field) {
    switch (field.shape()) {
      case VALUE -> value(field.leaves().get(0));
      case LIST -> list(field, field.children().get(0));
      case MAP -> repeat(field.children().get(0), "{}", () -> entry(field.children().get(0)));
      case STRUCT -> {
        char before = '{';
        for (Field child : field.children()) {
          json.append(before);
          quote(child.name());
          json.append(':');
          field(child);
          before = ',';
        }
        json.append('}');
      }
    }
  }

  /** In older files the repeated field is the element itself; the format's rules tell which. */
  private void list(Field list, Field items) {
    boolean wraps =
        items.children().size() == 1
            && !items.children().get(0).repeated()
            && !items.name().equals("array")
            && !items.name().equals(list.name() + "_tuple");
    repeat(items, "[]", wraps ? () -> field(items.children().get(0)) : () -> content(items));
  }

  private void entry(Field pair) {
    int start = json.length();
    field(pair.children().get(0));
    if (json.charAt(start) != '"') {
      String key = json.substring(start);
      json.setLength(start);
      quote(key);
    }
    json.append(':');
    field(pair.children().get(1));
  }

  private void value(Leaf leaf) {
    Vector value = values.get(place(leaf));
    value.clear();
    PenstockException bad = cursors.get(place(leaf)).take(value, 0);
    fault = fault == null ? bad : fault;
    Type type = value.type();
    if (value.isNull(0)) {
      json.append("null");
    } else if (type.isFloating()
        ? Double.isFinite(value.getDouble(0))
        : type.isNumeric() || type.kind() == Type.Kind.BOOLEAN) {
      json.append(ValueText.of(value, 0));
    } else {
      quote(ValueText.of(value, 0));
    }
  }

  private void quote(String text) {
    json.append('"');
    JsonStringEncoder.getInstance().quoteAsString(text, json);
    json.append('"');
  }
}
