package dev.penstock.spark.wire;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.RowCodec;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.sort.RowOrder;
import dev.penstock.engine.sort.SortKey;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/** Which task of the next stage each row goes to. */
public sealed interface Route {
  /** For rows that are not divided. */
  static Route onward() {
    return new Whole(Piece.IN_ORDER);
  }

  int targets();

  Chooser open();

  /** The choice for the rows of one buffer after another. */
  interface Chooser {
    IntUnaryOperator in(Batch batch);
  }

  /** All rows go to this target of a {@link Piece}. */
  record Whole(int target) implements Route {
    @Override
    public int targets() {
      return 1;
    }

    @Override
    public Chooser open() {
      return batch -> row -> 0;
    }
  }

  /** Rows with equal keys meet. */
  record ByHash(List<Column> keys, int targets) implements Route {
    @Override
    public Chooser open() {
      CRC32C sum = new CRC32C();
      return batch -> {
        Vector[] values = Buffer.vectors(batch, keys);
        return row -> (int) (((hash(values, row, sum) >>> 32) * targets) >>> 32);
      };
    }

    private static boolean isBytes(Type type) {
      return type.kind() == Type.Kind.VARCHAR || type.kind() == Type.Kind.VARBINARY;
    }

    /** The engine's own hash of text differs from one process to the next. */
    private static long hash(Vector[] values, int row, CRC32C sum) {
      long hash = 0;
      for (Vector value : values) {
        long own = 0;
        if (!value.isNull(row) && isBytes(value.type())) {
          sum.reset();
          sum.update(value.bytes(row), value.start(row), value.length(row));
          own = sum.getValue();
        } else if (!value.isNull(row)) {
          own = value.hash(row);
        }
        hash = (hash + own + 1) * 0xBF58476D1CE4E5B9L;
        hash = (hash ^ (hash >>> 31)) * 0x94D049BB133111EBL;
      }
      return hash;
    }
  }

  /**
   * Each target gets the keys above one bound, up to the next.
   *
   * @param bounds in order, each a row of the keys as {@link RowCodec} writes it
   */
  record ByRange(List<SortKey> keys, List<byte[]> bounds) implements Route {
    @Override
    public int targets() {
      return bounds.size() + 1;
    }

    @Override
    public Chooser open() {
      List<Column> columns = keys.stream().map(SortKey::column).toList();
      RowOrder order = new RowOrder(keys, columns);
      Vector[] limits = decode(columns, bounds);
      return batch -> {
        Vector[] values = Buffer.vectors(batch, columns);
        return row -> {
          int low = 0;
          for (int high = bounds.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (order.compare(limits, middle, values, row) < 0) {
              low = middle + 1;
            } else {
              high = middle;
            }
          }
          return low;
        };
      };
    }

    public static Vector[] decode(List<Column> columns, List<byte[]> rows) {
      Vector[] vectors = new RowStore(RowStore.typesOf(columns)).columns();
      IntStream.range(0, rows.size())
          .forEach(row -> RowCodec.read(ByteBuffer.wrap(rows.get(row)), vectors, row));
      return vectors;
    }
  }
}
