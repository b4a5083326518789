package dev.penstock.parquet;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Vector;
import java.nio.ByteBuffer;
import java.util.function.LongConsumer;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** A place among the values and NULLs of one leaf in one row group. */
final class Cursor {
  private final ColumnReader reader;
  private final PrimitiveTypeName stored;
  private final int present;
  private final Decoder decoder;
  private long left;

  Cursor(ParquetFile file, RowGroup group, Leaf leaf, Decoder decoder, LongConsumer memory) {
    ColumnMetaData chunk = ParquetFile.chunk(group, leaf);
    this.reader =
        new ColumnReaderImpl(
            leaf.descriptor(),
            new ChunkPages(file, chunk, memory),
            new PrimitiveConverter() {},
            version(file));
    this.stored = leaf.descriptor().getPrimitiveType().getPrimitiveTypeName();
    this.present = leaf.descriptor().getMaxDefinitionLevel();
    this.decoder = decoder;
    this.left = chunk.num_values;
  }

  /** The library works round a fault of old writers, and supposes it of any that it cannot name. */
  private static VersionParser.@Nullable ParsedVersion version(ParquetFile file) {
    try {
      return file.writer().startsWith("parquet-mr") ? VersionParser.parse(file.writer()) : null;
    } catch (VersionParser.VersionParseException e) {
      return null;
    }
  }

  int definition() {
    ParquetErrors.require(left > 0, "a column has too few values");
    return reader.getCurrentDefinitionLevel();
  }

  /** The level at which the next value repeats: 0 where it starts a row, or there is none. */
  int repetition() {
    return left > 0 ? reader.getCurrentRepetitionLevel() : 0;
  }

  boolean isAtEnd() {
    return left == 0;
  }

  /** Passes a NULL or an empty list. */
  void pass() {
    left--;
    reader.consume();
  }

  /** Sets the next value or NULL, and moves on. Gives the fault of a bad value. */
  @Nullable PenstockException take(Vector into, int row) {
    PenstockException fault = null;
    if (definition() < present) {
      into.setNull(row);
    } else {
      try {
        decode(into, row);
      } catch (PenstockException e) {
        if (!e.code().equals(ParquetErrors.BAD_VALUE)) {
          throw e;
        }
        into.setNull(row);
        fault = e;
      }
    }
    pass();
    return fault;
  }

  private void decode(Vector into, int row) {
    switch (stored) {
      case BOOLEAN -> into.setBoolean(row, reader.getBoolean());
      case INT32 -> decoder.setNumber(into, row, reader.getInteger());
      case INT64 -> decoder.setNumber(into, row, reader.getLong());
      case FLOAT -> into.setDouble(row, reader.getFloat());
      case DOUBLE -> into.setDouble(row, reader.getDouble());
      default -> {
        ByteBuffer bytes = reader.getBinary().toByteBuffer();
        decoder.setBytes(
            into, row, bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
      }
    }
  }
}
