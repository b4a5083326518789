package dev.penstock.engine.buffer;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/**
 * Numbers distinct keys as they are first met. NULL equals NULL here. Many rows are looked up in
 * short passes, so that their cache misses overlap.
 */
public final class KeyTable {
  /** The number of a key that the table does not have. */
  public static final int ABSENT = -1;

  // A row whose hash the table has, but for another key.
  private static final int MISTAKEN = -2;
  private static final int FIRST_SLOTS = 64;
  private static final int VALUES_AT_ONCE = 16_384;
  private static final int FEW_COLUMNS = 16;

  private final List<Type> types;
  private final KeyPages keys;
  private final Finder own;
  // A slot holds a key's hash above its number plus one, or 0. The hash's top bits choose the slot,
  // so that growing reads and writes in order.
  private long[] slots = new long[FIRST_SLOTS];
  private int shift = Integer.numberOfLeadingZeros(FIRST_SLOTS - 1);

  public KeyTable(List<Type> types) {
    this.types = types;
    this.keys = new KeyPages(types.size());
    this.own = new Finder(types);
  }

  /** One thread's room for looking up keys, in any table of its types. Many may look at once. */
  public static final class Finder {
    private final KeyWords words;
    private int[] guesses = new int[0];

    public Finder(List<Type> types) {
      words = new KeyWords(types);
    }

    /** Writes the number of each of the first rows' keys, or {@link #ABSENT}. */
    public void findAll(KeyTable table, Vector[] columns, int rows, int[] numbers) {
      for (int first = 0; first < rows; first += table.keysAtOnce()) {
        int count = Math.min(table.keysAtOnce(), rows - first);
        guess(table, columns, first, count);
        for (int row = 0; row < count; row++) {
          numbers[first + row] =
              guesses[row] == MISTAKEN ? table.numberAt(table.slotOf(words, row)) : guesses[row];
        }
      }
    }

    private void guess(KeyTable table, Vector[] columns, int first, int count) {
      if (guesses.length < count) {
        guesses = new int[count];
      }
      words.encode(columns, first, count);
      table.findHashes(words, count, guesses);
      for (int column = 0; column < table.types.size() && table.size() > 0; column++) {
        table.keys.confirm(words, column, count, guesses, MISTAKEN);
      }
    }
  }

  /** How many keys to work on together: fewer if they are wide. */
  public int keysAtOnce() {
    return Math.max(1, VALUES_AT_ONCE / Math.max(FEW_COLUMNS, types.size()));
  }

  /** Gives each row the number of the first key with its hash. Most are in one of two slots. */
  private void findHashes(KeyWords words, int rows, int[] numbers) {
    int[] hashes = words.spareRows;
    long[] entries = words.spareWords;
    int mask = slots.length - 1;
    for (int row = 0; row < rows; row++) {
      int hash = words.hash(row);
      long first = slots[hash >>> shift];
      long second = slots[((hash >>> shift) + 1) & mask];

      hashes[row] = hash;
      entries[row] = first ^ ((first ^ second) & isAnother(first, hash));
    }
    for (int row = 0; row < rows; row++) {
      int hash = hashes[row];
      long entry = entries[row];
      int slot = (hash >>> shift) + 1;
      while (isAnother(entry, hash) != 0) {
        entry = slots[++slot & mask];
      }
      numbers[row] = (int) entry - 1;
    }
  }

  /** All ones if a slot is taken by a key with some other hash, and otherwise 0. */
  private static long isAnother(long entry, int hash) {
    return (-((entry >>> 32) ^ Integer.toUnsignedLong(hash)) & (entry | -entry)) >> 63;
  }

  public List<Type> types() {
    return types;
  }

  public int size() {
    return keys.size();
  }

  /** As {@link #add} for each of the first rows. */
  public void addAll(Vector[] columns, int rows, int[] numbers) {
    for (int first = 0; first < rows; first += keysAtOnce()) {
      int count = Math.min(keysAtOnce(), rows - first);
      own.guess(this, columns, first, count);
      addUnknown(own.guesses, count);
      System.arraycopy(own.guesses, 0, numbers, first, count);
    }
  }

  private void addUnknown(int[] numbers, int rows) {
    int[] unknown = own.words.spareRows;
    int count = 0;
    for (int row = 0; row < rows; row++) {
      unknown[count] = row;
      count += numbers[row] >>> 31;
    }
    for (int index = 0; index < count; index++) {
      numbers[unknown[index]] = addEncoded(unknown[index]);
    }
  }

  /** The number of this row's key, which is added if it is new. */
  public int add(Vector[] columns, int row) {
    own.words.encode(columns, row, 1);
    return addEncoded(0);
  }

  /** Fills the first rows of these vectors with the keys from a number on. Text is borrowed. */
  public void read(int first, int count, Vector[] into) {
    for (int column = 0; column < types.size(); column++) {
      into[column].ensureCapacity(count);
      for (int row = 0; row < count; row++) {
        keys.read(first + row, column, into[column], row);
      }
    }
  }

  private int addEncoded(int row) {
    int slot = slotOf(own.words, row);
    if (slots[slot] != 0) {
      return numberAt(slot);
    }
    int number = keys.add(own.words, row);
    slots[slot] = (long) own.words.hash(row) << 32 | (number + 1L);
    if (keys.size() > slots.length / 2) {
      grow();
    }
    return number;
  }

  private int numberAt(int slot) {
    return (int) slots[slot] - 1;
  }

  /** The slot that has a row's key, or the empty one where it belongs. */
  private int slotOf(KeyWords words, int row) {
    int hash = words.hash(row);
    int slot = hash >>> shift;
    while (slots[slot] != 0
        && !((int) (slots[slot] >>> 32) == hash && matches(numberAt(slot), words, row))) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private boolean matches(int number, KeyWords words, int row) {
    for (int column = 0; column < types.size(); column++) {
      if (!keys.matches(number, words, row, column)) {
        return false;
      }
    }
    return true;
  }

  private void grow() {
    long[] old = slots;
    int taken = 0;
    for (long entry : old) {
      old[taken] = entry;
      taken += (int) ((entry | -entry) >>> 63);
    }
    slots = new long[Math.multiplyExact(old.length, 2)];
    shift--;
    for (int index = 0; index < taken; index++) {
      int slot = (int) (old[index] >>> 32) >>> shift;
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = old[index];
    }
  }

  public long retainedBytes() {
    return keys.retainedBytes() + (long) Long.BYTES * slots.length;
  }
}
