package dev.penstock.api.guess;

import dev.penstock.api.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The columns of several files or records, matched by name in any case. */
public final class ColumnSet {
  private final List<String> names = new ArrayList<>();
  private final Map<String, Optional<Type>> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** Adds a column, or widens the one of that name. A column with no values has no type. */
  public void add(String name, Optional<Type> type) {
    Optional<Type> known = types.get(name);
    if (known == null) {
      names.add(name);
    }
    if (known == null || known.isEmpty()) {
      types.put(name, type);
    } else if (type.isPresent()) {
      types.put(name, Optional.of(widen(known.get(), type.get())));
    }
  }

  /** The columns in the order and spelling first met. Those with no values are VARCHAR. */
  public Map<String, Type> columns() {
    Map<String, Type> columns = new LinkedHashMap<>();
    for (String name : names) {
      columns.put(name, types.getOrDefault(name, Optional.empty()).orElse(Type.VARCHAR));
    }
    return columns;
  }

  /** A type for the values of both: VARCHAR where there is no other. */
  public static Type widen(Type one, Type other) {
    if (one.equals(other)) {
      return one;
    }
    if (!one.isNumeric() || !other.isNumeric()) {
      return EnumSet.of(one.kind(), other.kind())
              .equals(EnumSet.of(Type.Kind.DATE, Type.Kind.TIMESTAMP))
          ? Type.TIMESTAMP
          : Type.VARCHAR;
    }
    if (one.isFloating() || other.isFloating()) {
      return Type.DOUBLE;
    }
    if (one.isInteger() && other.isInteger()) {
      return Type.BIGINT;
    }
    int scale = Math.max(one.scale(), other.scale());
    int digits = Math.max(wholeDigits(one), wholeDigits(other)) + scale;
    // Guessed types have digits to spare, and a value that does not fit after all is an error.
    return Type.decimal(Math.min(digits, Type.MAX_DECIMAL_DIGITS), scale);
  }

  private static int wholeDigits(Type type) {
    return type.isInteger() ? NumberText.LONG_DIGITS + 1 : type.precision() - type.scale();
  }
}
