package dev.penstock.parquet;

import dev.penstock.api.Type;
import java.util.List;
import java.util.Optional;

/**
 * A node of a file's schema.
 *
 * @param definition the definition level from which it is present
 * @param repetition the repetition level at which it, or the nearest list around it, repeats
 * @param leaves the stored columns at or under it
 */
record Field(
    String name,
    Shape shape,
    boolean repeated,
    int definition,
    int repetition,
    List<Field> children,
    List<Leaf> leaves) {
  enum Shape {
    VALUE,
    LIST,
    MAP,
    STRUCT
  }

  boolean isFlat() {
    return shape == Shape.VALUE && !repeated;
  }

  /** Its type as a column, or none if the file says only that it is always NULL. */
  Optional<Type> type() {
    return isFlat() ? leaves.get(0).decoder().knownType() : Optional.of(Type.VARCHAR);
  }
}
