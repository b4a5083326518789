package dev.penstock.spark.wire;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Some encoded rows, or the error that came in their place. An error travels among the rows, so
 * that it counts only if they are wanted that far.
 *
 * @param target the task of the next stage that it is for
 * @param input its turn among the inputs there
 */
@SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
public record Piece(int target, int input, byte[] rows, @Nullable Fault failure)
    implements Serializable {
  /** The target of a piece that every task needs. */
  public static final int EVERY_TASK = -1;

  /** The target of one that is to keep its place among all the rows. */
  public static final int IN_ORDER = -2;
}
