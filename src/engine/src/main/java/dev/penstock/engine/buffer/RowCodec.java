package dev.penstock.engine.buffer;

import dev.penstock.api.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Turns rows into bytes and back: for spill files, and for the server's replies to the driver. */
public final class RowCodec {
  private static final int FIRST_CAPACITY = 256;
  private static final int MOST_FIXED_BYTES = 32;

  private ByteBuffer bytes = ByteBuffer.allocate(FIRST_CAPACITY);

  /** Appends a row to the bytes gathered so far. */
  public void write(Vector[] columns, int row) {
    for (Vector column : columns) {
      makeRoom(MOST_FIXED_BYTES);
      bytes.put((byte) (column.isNull(row) ? 0 : 1));
      if (column.isNull(row)) {
        continue;
      }
      switch (column.type().kind()) {
        case REAL, DOUBLE -> bytes.putDouble(column.getDouble(row));
        case DECIMAL -> {
          byte[] digits = column.getDecimal(row).unscaledValue().toByteArray();
          bytes.put((byte) digits.length).put(digits);
        }
        case VARCHAR, VARBINARY -> {
          makeRoom(Integer.BYTES + column.length(row));
          bytes.putInt(column.length(row));
          bytes.put(column.bytes(row), column.start(row), column.length(row));
        }
        default -> bytes.putLong(column.getLong(row));
      }
    }
  }

  private void makeRoom(int more) {
    if (bytes.remaining() < more) {
      int capacity = Math.max(bytes.capacity() * 2, bytes.position() + more);
      bytes = ByteBuffer.allocate(capacity).put(bytes.flip());
    }
  }

  public int size() {
    return bytes.position();
  }

  /** The gathered bytes, which are valid until the next write. */
  public ByteBuffer view() {
    return ByteBuffer.wrap(bytes.array(), 0, bytes.position());
  }

  public void clear() {
    bytes.clear();
  }

  /** Reads the next row into these vectors, which borrow their text from the bytes. */
  public static void read(ByteBuffer from, Vector[] columns, int row) {
    for (Vector column : columns) {
      column.ensureCapacity(row + 1);
      if (from.get() == 0) {
        column.setNull(row);
        continue;
      }
      switch (column.type().kind()) {
        case REAL, DOUBLE -> column.setDouble(row, from.getDouble());
        case DECIMAL -> {
          byte[] digits = new byte[from.get()];
          from.get(digits);
          column.setDecimal(row, new BigDecimal(new BigInteger(digits), column.type().scale()));
        }
        case VARCHAR, VARBINARY -> {
          int length = from.getInt();
          column.borrowBytes(row, from.array(), from.arrayOffset() + from.position(), length);
          from.position(from.position() + length);
        }
        default -> column.setLong(row, from.getLong());
      }
    }
  }
}
