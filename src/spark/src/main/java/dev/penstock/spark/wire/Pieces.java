package dev.penstock.spark.wire;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Rows;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.RowCodec;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * The encoding of a {@link Piece}. Before its values a row has its file, where that changes, and
 * its line.
 */
public final class Pieces {
  private Pieces() {}

  private static Vector[] newHead() {
    return new Vector[] {Vector.of(Type.VARCHAR, 1), Vector.of(Type.BIGINT, 1)};
  }

  /** Fills one piece after another. */
  public static final class Writer {
    private final Vector[] head = newHead();
    private RowCodec codec = new RowCodec();
    private String source = "";

    public void add(Batch batch, Vector[] columns, int row) {
      head[0].clear();
      head[1].setNull(0);
      if (!batch.source().equals(source)) {
        source = batch.source();
        head[0].setText(0, source);
      }
      if (batch.line(row) != 0) {
        head[1].setLong(0, batch.line(row));
      }
      codec.write(head, 0);
      codec.write(columns, row);
    }

    public int size() {
      return codec.size();
    }

    /** The rows so far. The next piece starts afresh. */
    public byte[] take() {
      byte[] rows = Arrays.copyOf(codec.view().array(), codec.size());
      codec = new RowCodec();
      source = "";
      return rows;
    }
  }

  /** Emits the rows of a piece, or throws its error. */
  public static void emit(Piece piece, List<Column> columns, Rows out) {
    if (piece.failure() != null) {
      throw piece.failure().error();
    }
    ByteBuffer bytes = ByteBuffer.wrap(piece.rows());
    Vector[] head = newHead();
    String source = "";
    boolean hasRow = readHead(bytes, head);
    while (hasRow) {
      source = head[0].isNull(0) ? source : head[0].getText(0);
      out.from(source);
      Batch batch = out.batch();
      Vector[] values = Buffer.vectors(batch, columns);
      int size = 0;
      do {
        batch.setLine(size, head[1].isNull(0) ? 0 : head[1].getLong(0));
        RowCodec.read(bytes, values, size++);
        hasRow = readHead(bytes, head);
      } while (hasRow && size < batch.capacity() && head[0].isNull(0));
      out.emit(size);
    }
  }

  /** Puts each row in turn first in these vectors. */
  public static void forEach(Piece piece, Vector[] row, Runnable reader) {
    ByteBuffer bytes = ByteBuffer.wrap(piece.rows());
    Vector[] head = newHead();
    while (readHead(bytes, head)) {
      RowCodec.read(bytes, row, 0);
      reader.run();
    }
  }

  private static boolean readHead(ByteBuffer bytes, Vector[] head) {
    if (!bytes.hasRemaining()) {
      return false;
    }
    RowCodec.read(bytes, head, 0);
    return true;
  }
}
