package dev.penstock.engine.join;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/** A join together with the columns that it was bound to. */
record JoinShape(HashJoin join, List<Column> build, List<Column> probe, List<Column> outputs) {
  List<Type> keyTypes() {
    return join.keys().stream().map(key -> build.get(key.build()).type()).toList();
  }

  Vector[] buildKeys(Vector[] columns) {
    return join.keys().stream().map(key -> columns[key.build()]).toArray(Vector[]::new);
  }

  Vector[] probeKeys(Vector[] columns) {
    return join.keys().stream().map(key -> columns[key.probe()]).toArray(Vector[]::new);
  }

  /** Whether a NULL in this row's keys keeps it from matching any row. */
  boolean cannotMatch(Vector[] keys, int row) {
    for (int key = 0; key < keys.length; key++) {
      if (keys[key].isNull(row) && !join.keys().get(key).nullsMatch()) {
        return true;
      }
    }
    return false;
  }
}
