package dev.penstock.api.records;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the fields of one record. One object serves record after record. */
public final class Fields {
  /** The most fields of a record, and columns of a table. */
  public static final int MOST = 2000;

  /** The deepest that a reader lets values nest. */
  public static final int DEEPEST = 200;

  private static final int LONGEST_NAME = 2000;

  private final List<Field> fields = new ArrayList<>();
  private final Map<String, Integer> counts = new HashMap<>();

  /** Starts the next record. */
  public void clear() {
    fields.clear();
    counts.clear();
  }

  /** Adds a field. A key that the record already has makes a field of its own. */
  public void add(String key, String name, @Nullable String text, Field.Form form) {
    if (fields.size() == MOST) {
      throw tooMany();
    }
    int count = counts.merge(key, 1, Integer::sum);
    fields.add(new Field(count == 1 ? key : key + '\0' + count, checked(name), text, form));
  }

  /** The name of a field inside another, whose name is empty at the top of a record. */
  public static String nested(String outer, String inner) {
    return checked(outer.isEmpty() ? inner : outer + "_" + inner);
  }

  private static String checked(String name) {
    if (name.length() > LONGEST_NAME) {
      throw ErrorCode.TOO_LARGE.error(
          "the name "
              + PenstockException.quote(name)
              + " has more than "
              + LONGEST_NAME
              + " characters.",
          "Shorten it, or read a part of the file with rows => '/a/b'.");
    }
    return name;
  }

  static PenstockException tooMany() {
    return ErrorCode.TOO_LARGE.error(
        "there are more than " + MOST + " columns.",
        "If the rows lie deeper in the file, say where, as in rows => '/a/b'.");
  }

  List<Field> list() {
    return fields;
  }
}
