package dev.penstock.engine.buffer;

import dev.penstock.api.Vector;

/** Hashes and compares rows one at a time. NULL equals NULL here. */
public final class RowKeys {
  private static final long NULL_HASH = 0x2545F4914F6CDD1DL;

  private RowKeys() {}

  /** A well-spread hash of one row of these vectors. */
  public static long hash(Vector[] columns, int row) {
    long hash = 0;
    for (Vector column : columns) {
      hash = (hash + (column.isNull(row) ? NULL_HASH : column.hash(row))) * 0x9E3779B97F4A7C15L;
      hash = (hash ^ (hash >>> 32)) * 0xD6E8FEB86659FD93L;
      hash ^= hash >>> 29;
    }
    return hash;
  }

  /** Whether two rows have the same values, and their NULLs in the same places. */
  public static boolean same(Vector[] left, int leftRow, Vector[] right, int rightRow) {
    for (int column = 0; column < left.length; column++) {
      boolean isNull = left[column].isNull(leftRow);
      if (isNull != right[column].isNull(rightRow)
          || (!isNull && left[column].compare(leftRow, right[column], rightRow) != 0)) {
        return false;
      }
    }
    return true;
  }
}
