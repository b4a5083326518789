package dev.penstock.engine.join;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Stage;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.flow.BuiltIn;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds a table of its first input, and probes it with the second on several threads. The output
 * follows the order of the second input for as long as the table fits in memory.
 *
 * <p>A pair of rows has the fields of the first input and then those of the second. The residual
 * conditions read them as columns whose lineage ids are those positions.
 *
 * @param outputs the fields of the pair to emit
 */
public record HashJoin(
    Kind kind, List<Key> keys, List<Expression> residual, List<Integer> outputs, String detail)
    implements AsyncTransform, BuiltIn {

  /** What is emitted besides, or in place of, the matching pairs. */
  public enum Kind {
    INNER,
    /** Also each probing row that has no match. */
    PROBE_OUTER,
    /** Also each built row that has no match. */
    BUILD_OUTER,
    FULL,
    /** Only the probing rows that have a match, once each. */
    SEMI,
    /** Only the probing rows that have none. */
    ANTI;

    boolean emitsPairs() {
      return this != SEMI && this != ANTI;
    }

    boolean keepsUnmatchedProbe() {
      return this == PROBE_OUTER || this == FULL || this == ANTI;
    }

    boolean keepsUnmatchedBuild() {
      return this == BUILD_OUTER || this == FULL;
    }
  }

  /** The positions, in each input, of two columns of one type that must be equal. */
  public record Key(int build, int probe, boolean nullsMatch) {}

  @Override
  public Stage bind(Binder binder) {
    List<Column> pair =
        Stream.concat(binder.inputs(0).stream(), binder.inputs(1).stream()).toList();
    List<Column> emitted =
        outputs.stream()
            .map(pair::get)
            .map(column -> binder.output(column.name(), column.type().withNullable(true)))
            .toList();
    return new JoinStage(new JoinShape(this, binder.inputs(0), binder.inputs(1), emitted));
  }

  @Override
  public String name() {
    return keys.isEmpty() ? "loop join" : "hash join";
  }
}
