package dev.penstock.parquet;

import com.github.luben.zstd.Zstd;
import dev.penstock.api.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorOutputStream;
import org.apache.parquet.format.CompressionCodec;

/** Packs and unpacks pages. */
final class Codecs {
  private static final int SNAPPY_WINDOW = 1 << 16;
  private static final int GZIP_BUFFER = 1 << 15;

  private Codecs() {}

  /** Unpacks the bytes from {@code start} to the end of the array. */
  static byte[] unpack(CompressionCodec codec, byte[] packed, int start, int size)
      throws IOException {
    int length = packed.length - start;
    if (codec == CompressionCodec.UNCOMPRESSED || size == 0) {
      ParquetErrors.require(size == 0 || length == size, "a page has the wrong length");
      return length == size && start == 0
          ? packed
          : Arrays.copyOfRange(packed, start, start + size);
    }
    byte[] page = new byte[size];
    InputStream in = new ByteArrayInputStream(packed, start, length);
    long filled =
        switch (codec) {
          case SNAPPY -> fill(new SnappyCompressorInputStream(in, SNAPPY_WINDOW), page, 0);
          case GZIP -> fill(new GZIPInputStream(in, GZIP_BUFFER), page, 0);
          case LZ4_RAW -> fill(new BlockLZ4CompressorInputStream(in), page, 0);
          case LZ4 -> oldLz4(ByteBuffer.wrap(packed, start, length), page);
          case ZSTD -> zstd(() -> Zstd.decompressByteArray(page, 0, size, packed, start, length));
          default ->
              throw ErrorCode.NOT_SUPPORTED.error(
                  "it is compressed with " + codec + ".",
                  "Write it with snappy, gzip, zstd, lz4 or no compression.");
        };
    ParquetErrors.require(filled == size, "a page has the wrong length");
    return page;
  }

  /** Hadoop puts two lengths before each block; early releases of Arrow used the name without. */
  private static int oldLz4(ByteBuffer packed, byte[] page) throws IOException {
    int start = packed.position();
    int filled = 0;
    boolean framed =
        packed.remaining() > 2 * Integer.BYTES
            && Integer.compareUnsigned(packed.getInt(start), page.length) <= 0;
    if (!framed) {
      return fill(lz4Block(packed, packed.remaining()), page, 0);
    }
    while (packed.hasRemaining()) {
      int end = filled + packed.getInt();
      while (filled < end) {
        filled += fill(lz4Block(packed, packed.getInt()), page, filled);
      }
    }
    return filled;
  }

  private static InputStream lz4Block(ByteBuffer packed, int length) {
    ParquetErrors.require(length > 0, "a page has the wrong length");
    int start = packed.position();
    packed.position(start + length);
    return new BlockLZ4CompressorInputStream(
        new ByteArrayInputStream(packed.array(), packed.arrayOffset() + start, length));
  }

  private static int fill(InputStream unpacking, byte[] page, int start) throws IOException {
    try (unpacking) {
      int filled = unpacking.readNBytes(page, start, page.length - start);
      // Reading on to the end is also what makes gzip test its checksum.
      ParquetErrors.require(unpacking.read() < 0, "a page has the wrong length");
      return filled;
    }
  }

  static byte[] pack(CompressionCodec codec, byte[] page) throws IOException {
    if (codec == CompressionCodec.UNCOMPRESSED) {
      return page;
    }
    if (codec == CompressionCodec.ZSTD) {
      return zstd(() -> Zstd.compress(page));
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        codec == CompressionCodec.GZIP
            ? new QuickGzip(packed)
            : new SnappyCompressorOutputStream(
                packed,
                page.length,
                SnappyCompressorOutputStream.createParameterBuilder(SNAPPY_WINDOW / 2)
                    .tunedForSpeed()
                    .build())) {
      out.write(page);
    }
    return packed.toByteArray();
  }

  private static <T> T zstd(Supplier<T> call) {
    try {
      return call.get();
    } catch (LinkageError e) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "the native library for zstd cannot be loaded on this machine.",
          "Set -DZstdTempFolder to a folder that programs may run from, or use another compression.",
          e);
    }
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, GZIP_BUFFER);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
