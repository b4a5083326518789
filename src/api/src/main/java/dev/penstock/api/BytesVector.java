package dev.penstock.api;

import dev.penstock.api.bytes.Words;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Text and binary values: slices of borrowed arrays, or of pages that the vector owns. */
final class BytesVector extends Vector {
  private static final int FIRST_PAGE_BYTES = 256;
  private static final int LARGEST_PAGE_BYTES = 256 * 1024;
  private static final long BYTES_PER_SLICE = 13;

  // Chosen anew in each process, so that a stranger's URLs cannot be made to collide.
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  private static final long OTHER_SEED = ThreadLocalRandom.current().nextLong();

  private byte[][] arrays;
  private int[] starts;
  private int[] lengths;
  private byte[] page = new byte[0];
  private int pageUsed;
  private long earlierPagesBytes;

  BytesVector(Type type, int capacity) {
    super(type, capacity);
    arrays = new byte[capacity][];
    starts = new int[capacity];
    lengths = new int[capacity];
  }

  @Override
  public byte[] bytes(int row) {
    return arrays[row];
  }

  @Override
  public int start(int row) {
    return starts[row];
  }

  @Override
  public int length(int row) {
    return lengths[row];
  }

  @Override
  public void setBytes(int row, byte[] bytes, int start, int length) {
    if (length > page.length - pageUsed) {
      earlierPagesBytes += page.length;
      long doubled = Math.max(FIRST_PAGE_BYTES, 2L * page.length);
      page = new byte[Math.max(length, (int) Math.min(doubled, LARGEST_PAGE_BYTES))];
      pageUsed = 0;
    }
    Words.copy(bytes, start, page, pageUsed, length);
    borrowBytes(row, page, pageUsed, length);
    pageUsed += length;
  }

  @Override
  public void borrowBytes(int row, byte[] bytes, int start, int length) {
    // The array is usually the one already there, and testing is cheaper than a GC write barrier.
    if (arrays[row] != bytes) {
      arrays[row] = bytes;
    }
    starts[row] = start;
    lengths[row] = length;
    setPresent(row);
  }

  @Override
  public void borrow(int row, Vector from, int fromRow) {
    if (from.isNull(fromRow)) {
      setNull(row);
    } else {
      BytesVector text = (BytesVector) from;
      borrowBytes(row, text.arrays[fromRow], text.starts[fromRow], text.lengths[fromRow]);
    }
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    BytesVector text = (BytesVector) other;
    int start = starts[row];
    int otherStart = text.starts[otherRow];
    return Arrays.compareUnsigned(
        arrays[row],
        start,
        start + lengths[row],
        text.arrays[otherRow],
        otherStart,
        otherStart + text.lengths[otherRow]);
  }

  @Override
  public long hash(int row) {
    byte[] bytes = arrays[row];
    int start = starts[row];
    int end = start + lengths[row];
    long hash = SEED + lengths[row];
    if (lengths[row] < Long.BYTES) {
      return mix(hash, Words.first(bytes, start, lengths[row]), 0);
    }
    // Four words at a time, which overlap at the end, so that the length seldom decides a branch.
    int last = end - Long.BYTES;
    int at = start;
    do {
      hash =
          mix(hash, Words.get(bytes, Math.min(at, last)), Words.get(bytes, Math.min(at + 8, last)));
      hash =
          mix(
              hash,
              Words.get(bytes, Math.min(at + 16, last)),
              Words.get(bytes, Math.min(at + 24, last)));
      at += 32;
    } while (at < end);
    return hash;
  }

  private static long mix(long hash, long one, long other) {
    return Words.fold(one ^ OTHER_SEED, other ^ hash);
  }

  @Override
  public void clear() {
    super.clear();
    if (earlierPagesBytes > 0) {
      Arrays.fill(arrays, null);
    }
    pageUsed = 0;
    earlierPagesBytes = 0;
  }

  @Override
  public long retainedBytes() {
    return BYTES_PER_SLICE * starts.length + earlierPagesBytes + page.length;
  }

  @Override
  Object getObject(int row) {
    return type().kind() == Type.Kind.VARCHAR
        ? getText(row)
        : Arrays.copyOfRange(arrays[row], starts[row], starts[row] + lengths[row]);
  }

  @Override
  void setObject(int row, Object value) {
    if (type().kind() == Type.Kind.VARCHAR) {
      setText(row, (String) value);
    } else {
      byte[] bytes = (byte[]) value;
      setBytes(row, bytes, 0, bytes.length);
    }
  }

  @Override
  void copyValue(int row, Vector from, int fromRow) {
    BytesVector text = (BytesVector) from;
    setBytes(row, text.arrays[fromRow], text.starts[fromRow], text.lengths[fromRow]);
  }

  @Override
  void borrowValues(Vector from, int row, int count) {
    BytesVector text = (BytesVector) from;
    System.arraycopy(text.arrays, 0, arrays, row, count);
    System.arraycopy(text.starts, 0, starts, row, count);
    System.arraycopy(text.lengths, 0, lengths, row, count);
  }

  @Override
  public void copyAll(int row, Vector from, int count) {
    BytesVector text = (BytesVector) from;
    for (int index = 0; index < count; index++) {
      if (text.isNull(index)) {
        setNull(row + index);
      } else {
        setBytes(row + index, text.arrays[index], text.starts[index], text.lengths[index]);
      }
    }
  }

  @Override
  public void gather(Vector from, int[] rows, int count) {
    BytesVector text = (BytesVector) from;
    for (int row = 0; row < count; row++) {
      int fromRow = rows[row];
      if (fromRow < 0 || text.isNull(fromRow)) {
        setNull(row);
      } else {
        borrowBytes(row, text.arrays[fromRow], text.starts[fromRow], text.lengths[fromRow]);
      }
    }
  }

  @Override
  void resize(int capacity) {
    arrays = Arrays.copyOf(arrays, capacity);
    starts = Arrays.copyOf(starts, capacity);
    lengths = Arrays.copyOf(lengths, capacity);
  }
}
