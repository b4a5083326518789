package dev.penstock.parquet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Decodes footers, which take many times their size once they are objects. */
final class Footers {
  private static final int LARGEST = 128 << 20;
  private static final int SHARED_FROM = 1 << 20;
  // Decoded, a footer takes about twelve times its size, and may have half of the heap.
  private static final int HEAP_PER_BYTE = 24;

  private record Decoded(ByteBuffer bytes, FileMetaData footer) {}

  private static SoftReference<@Nullable Decoded> last = new SoftReference<>(null);

  private Footers() {}

  /** Refuses a footer before it is read, since filling the heap would harm other statements too. */
  static void checkLength(int length) {
    if (length > LARGEST) {
      throw ParquetErrors.PAST_LIMIT.error(
          "its footer is larger than 128 MiB.", "Write it with fewer row groups or columns.");
    }
    long needed = (long) length * HEAP_PER_BYTE;
    if (needed > Runtime.getRuntime().maxMemory()) {
      throw ParquetErrors.PAST_LIMIT.error(
          "its footer of " + (length >> 20) + " MiB is too large for the memory that Java has.",
          "Give Java more, as with JAVA_OPTS=-Xmx"
              + ((needed >> 30) + 2)
              + "g, or write it with fewer row groups or columns.");
    }
  }

  /** The result must not be changed: all who open a file with a large footer get one copy. */
  static FileMetaData decode(byte[] bytes) throws IOException {
    return bytes.length < SHARED_FROM ? parse(bytes) : shared(bytes);
  }

  private static synchronized FileMetaData shared(byte[] bytes) throws IOException {
    Decoded known = last.get();
    if (known != null && known.bytes().equals(ByteBuffer.wrap(bytes))) {
      return known.footer();
    }
    FileMetaData footer = parse(bytes);
    last = new SoftReference<>(new Decoded(ByteBuffer.wrap(bytes), footer));
    return footer;
  }

  private static FileMetaData parse(byte[] bytes) throws IOException {
    return Util.readFileMetaData(new ByteArrayInputStream(bytes), bytes.length);
  }
}
