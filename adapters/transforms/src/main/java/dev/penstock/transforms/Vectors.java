package dev.penstock.transforms;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;
import java.util.stream.Stream;

/** Work on the vectors of several columns at once. */
final class Vectors {
  private Vectors() {}

  static Vector[] of(Batch batch, List<Column> columns) {
    return columns.stream().map(batch::vector).toArray(Vector[]::new);
  }

  static Vector[] empty(List<Type> types) {
    return types.stream().map(type -> Vector.of(type, 1)).toArray(Vector[]::new);
  }

  static List<Type> typesOf(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }

  /** Copies a row into vectors that grow to take it. */
  static void keep(Vector[] to, int toRow, Vector[] from, int fromRow) {
    for (int column = 0; column < to.length; column++) {
      to[column].ensureCapacity(toRow + 1);
      to[column].copy(toRow, from[column], fromRow);
    }
  }

  static boolean anyNull(Vector[] vectors, int row) {
    for (Vector vector : vectors) {
      if (vector.isNull(row)) {
        return true;
      }
    }
    return false;
  }

  static long retainedBytes(Vector[] vectors) {
    return Stream.of(vectors).mapToLong(Vector::retainedBytes).sum();
  }
}
