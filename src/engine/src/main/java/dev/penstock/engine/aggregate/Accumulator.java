package dev.penstock.engine.aggregate;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/**
 * The running state of one aggregate call, for many numbered groups. A state can be written out as
 * a row and folded into another, which is how threads are merged and how groups are spilled.
 */
public interface Accumulator {
  /** Makes room for groups up to this count. New ones are empty. */
  void ensureGroups(int count);

  /** Empties every group. */
  void clear();

  void add(int group, Vector[] inputs, int row);

  /** Adds each of the first rows to its group. An override gets a loop compiled for it alone. */
  default void addAll(int[] groups, Vector[] inputs, int rows) {
    for (int row = 0; row < rows; row++) {
      add(groups[row], inputs, row);
    }
  }

  /** The columns of a state that is written out. */
  List<Type> stateTypes();

  void export(int group, Vector[] state, int row);

  /** Folds in an exported state, whose rows came after the group's own. */
  void absorb(int group, Vector[] state, int row);

  /** Folds in each group of another accumulator of the same call, to the group that is listed. */
  default void merge(Accumulator other, int[] groups) {
    Vector[] state = stateTypes().stream().map(type -> Vector.of(type, 1)).toArray(Vector[]::new);
    for (int group = 0; group < groups.length; group++) {
      other.export(group, state, 0);
      absorb(groups[group], state, 0);
    }
  }

  /** Writes the group's value. The place in the vector starts as NULL. */
  void result(int group, Vector out, int row);

  long retainedBytes();
}
