package dev.penstock.engine.buffer;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;

/** Numbers distinct keys as they are first met. NULL equals NULL here. */
public final class KeyTable {
  private static final int FIRST_SLOTS = 16;
  private static final long NULL_HASH = 0x2545F4914F6CDD1DL;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final RowStore keys;

  // Each slot holds the top half of a key's hash above its number plus one; 0 is an empty slot.
  private long[] slots = new long[FIRST_SLOTS];
  private int[] hashes = new int[0];

  public KeyTable(List<Type> types) {
    keys = new RowStore(types);
  }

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
          || (!isNull && !sameValue(left[column], leftRow, right[column], rightRow))) {
        return false;
      }
    }
    return true;
  }

  /** Text is tested a word at a time, which is quicker than finding where it differs. */
  private static boolean sameValue(Vector left, int leftRow, Vector right, int rightRow) {
    if (left.type().kind() != Type.Kind.VARCHAR || left.length(leftRow) < Long.BYTES) {
      return left.compare(leftRow, right, rightRow) == 0;
    }
    int last = left.length(leftRow) - Long.BYTES;
    if (last != right.length(rightRow) - Long.BYTES) {
      return false;
    }
    byte[] one = left.bytes(leftRow);
    byte[] other = right.bytes(rightRow);
    int start = left.start(leftRow);
    int otherStart = right.start(rightRow);
    long differences =
        (long) WORDS.get(one, start + last) ^ (long) WORDS.get(other, otherStart + last);
    for (int at = 0; at < last; at += Long.BYTES) {
      differences |= (long) WORDS.get(one, start + at) ^ (long) WORDS.get(other, otherStart + at);
    }
    return differences == 0;
  }

  public int size() {
    return keys.size();
  }

  /** The keys, by number. */
  public Vector[] columns() {
    return keys.columns();
  }

  /** The number of this row's key, or -1. Many threads may look at once. */
  public int find(Vector[] columns, int row) {
    return (int) slots[slotOf(columns, row, (int) (hash(columns, row) >>> 32))] - 1;
  }

  /** As {@link #add} for each of the first rows. Short passes let their cache misses overlap. */
  public void addAll(Vector[] columns, int rows, int[] numbers) {
    if (hashes.length < rows) {
      hashes = new int[rows];
    }
    for (int row = 0; row < rows; row++) {
      hashes[row] = (int) (hash(columns, row) >>> 32);
    }
    int mask = slots.length - 1;
    for (int row = 0; row < rows; row++) {
      long entry = slots[hashes[row] & mask];
      numbers[row] = (int) (entry >>> 32) == hashes[row] ? (int) entry - 1 : -1;
    }
    for (int row = 0; row < rows; row++) {
      if (numbers[row] < 0 || !same(keys.columns(), numbers[row], columns, row)) {
        numbers[row] = add(columns, row, hashes[row]);
      }
    }
  }

  /** The number of this row's key, which is added if it is new. */
  public int add(Vector[] columns, int row) {
    return add(columns, row, (int) (hash(columns, row) >>> 32));
  }

  private int add(Vector[] columns, int row, int hash) {
    int slot = slotOf(columns, row, hash);
    if (slots[slot] != 0) {
      return (int) slots[slot] - 1;
    }
    int number = keys.add(columns, row);
    slots[slot] = ((long) hash << 32) | (number + 1L);
    if (keys.size() > slots.length / 2) {
      grow();
    }
    return number;
  }

  private int slotOf(Vector[] columns, int row, int hash) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
      if ((int) (entry >>> 32) == hash && same(keys.columns(), (int) entry - 1, columns, row)) {
        break;
      }
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 2];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }

  public long retainedBytes() {
    return keys.retainedBytes() + (long) Long.BYTES * slots.length;
  }
}
