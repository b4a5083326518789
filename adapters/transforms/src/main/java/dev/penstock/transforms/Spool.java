package dev.penstock.transforms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Batch;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;

/** Keeps buffers in a temporary file, each row with its file and line, to be read back once. */
final class Spool {
  /** Takes the rows of one buffer, which are lent for this call only. */
  @FunctionalInterface
  interface Reader {
    void accept(String source, long[] lines, Vector[] columns);
  }

  private final FileChannel file;
  private final List<Type> types;
  private ByteBuffer block = ByteBuffer.allocate(1024);
  private long blocks;

  Spool(FileChannel file, List<Type> types) {
    this.file = file;
    this.types = types;
  }

  void write(Batch batch, Vector[] columns) {
    block.clear().putInt(0).putInt(batch.size());
    putText(batch.source());
    for (int row = 0; row < batch.size(); row++) {
      room(Long.BYTES).putLong(batch.line(row));
    }
    for (Vector column : columns) {
      for (int row = 0; row < batch.size(); row++) {
        room(1).put((byte) (column.isNull(row) ? 0 : 1));
        if (!column.isNull(row)) {
          put(column, row);
        }
      }
    }
    block.putInt(0, block.position() - Integer.BYTES).flip();
    try {
      while (block.hasRemaining()) {
        file.write(block);
      }
    } catch (IOException e) {
      throw failed(e);
    }
    blocks++;
  }

  void replay(Reader reader) {
    Vector[] columns = Vectors.empty(types);
    long position = 0;
    for (long read = 0; read < blocks; read++) {
      fill(position, Integer.BYTES);
      int length = block.getInt();
      fill(position + Integer.BYTES, length);
      position += Integer.BYTES + (long) length;
      long[] lines = new long[block.getInt()];
      String source = getText();
      Arrays.setAll(lines, row -> block.getLong());
      for (Vector column : columns) {
        column.clear();
        column.ensureCapacity(lines.length);
        for (int row = 0; row < lines.length; row++) {
          if (block.get() != 0) {
            get(column, row);
          }
        }
      }
      reader.accept(source, lines, columns);
    }
  }

  private void put(Vector column, int row) {
    switch (column.type().kind()) {
      case REAL, DOUBLE -> room(Double.BYTES).putDouble(column.getDouble(row));
      case DECIMAL -> putText(column.getDecimal(row).toString());
      case VARCHAR, VARBINARY -> putBytes(column.bytes(row), column.start(row), column.length(row));
      default -> room(Long.BYTES).putLong(column.getLong(row));
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // The block is always a whole array of our own.
  private void get(Vector column, int row) {
    switch (column.type().kind()) {
      case REAL, DOUBLE -> column.setDouble(row, block.getDouble());
      case DECIMAL -> column.setDecimal(row, new BigDecimal(getText()));
      case VARCHAR, VARBINARY -> {
        int length = block.getInt();
        column.borrowBytes(row, block.array(), block.position(), length);
        block.position(block.position() + length);
      }
      default -> column.setLong(row, block.getLong());
    }
  }

  private void putText(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    putBytes(bytes, 0, bytes.length);
  }

  private void putBytes(byte[] bytes, int start, int length) {
    room(Integer.BYTES + length).putInt(length).put(bytes, start, length);
  }

  private String getText() {
    byte[] bytes = new byte[block.getInt()];
    block.get(bytes);
    return new String(bytes, UTF_8);
  }

  private ByteBuffer room(int bytes) {
    if (block.remaining() < bytes) {
      int grown = Math.max(2 * block.capacity(), Math.addExact(block.position(), bytes));
      block = ByteBuffer.allocate(grown).put(block.flip());
    }
    return block;
  }

  private void fill(long position, int length) {
    block.clear().limit(length);
    try {
      while (block.hasRemaining()) {
        if (file.read(block, position + block.position()) < 0) {
          throw new EOFException("it ends early");
        }
      }
    } catch (IOException e) {
      throw failed(e);
    }
    block.flip();
  }

  private static PenstockException failed(IOException cause) {
    return ErrorCode.FILE_UNWRITABLE.error(
        "rows could not be kept in a temporary file: " + cause.getMessage() + ".",
        "Free some space, or choose another disk with JAVA_OPTS=-Djava.io.tmpdir=FOLDER.",
        cause);
  }
}
