package dev.penstock.transforms;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/** Numbers distinct keys from 0, in the order that they are added. NULL equals NULL. */
final class KeyIndex {
  static final int ABSENT = -1;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final Vector[] keys;
  // Each holds a key's number plus one, so that a new array is all free.
  private int[] slots = new int[16];
  private int size;

  KeyIndex(List<Type> types) {
    keys = Vectors.empty(types);
  }

  int size() {
    return size;
  }

  /** One part of every key, by key number. */
  Vector part(int position) {
    return keys[position];
  }

  /** The number of a row's key, or {@link #ABSENT}. */
  int find(Vector[] key, int row) {
    return slots[slotOf(key, row)] - 1;
  }

  /** The number of a row's key, which is the former {@link #size} if the key is new. */
  int add(Vector[] key, int row) {
    int slot = slotOf(key, row);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    Vectors.keep(keys, size, key, row);
    slots[slot] = ++size;
    if (size > slots.length / 2) {
      slots = new int[Math.multiplyExact(slots.length, 2)];
      for (int number = 0; number < size; number++) {
        slots[slotOf(keys, number)] = number + 1;
      }
    }
    return size - 1;
  }

  long retainedBytes() {
    return Vectors.retainedBytes(keys) + (long) Integer.BYTES * slots.length;
  }

  private int slotOf(Vector[] key, int row) {
    long hash = 0;
    for (Vector part : key) {
      hash = (hash + (part.isNull(row) ? 1 : part.hash(row))) * GOLDEN_RATIO;
      hash ^= hash >>> 32;
    }
    int mask = slots.length - 1;
    int slot = (int) ((hash * GOLDEN_RATIO) >>> 32) & mask;
    while (slots[slot] != 0 && !matches(slots[slot] - 1, key, row)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean matches(int number, Vector[] key, int row) {
    for (int part = 0; part < keys.length; part++) {
      boolean isNull = key[part].isNull(row);
      if (isNull != keys[part].isNull(number)
          || (!isNull && keys[part].compare(number, key[part], row) != 0)) {
        return false;
      }
    }
    return true;
  }
}
