package dev.penstock.rss;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A whole document, unpacked but not yet decoded.
 *
 * @param httpCharset the encoding that its server named
 * @param base the URL that its relative links start at, or "" for a file
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record FeedBytes(byte[] bytes, @Nullable String httpCharset, String base) {
  static final int LIMIT = 64 << 20;
  private static final int CHUNK = 64 << 10;

  static PenstockException tooLarge() {
    return FeedErrors.tooLarge("is larger than " + (LIMIT >> 20) + " MB");
  }

  /** Reads a stream to its end, through gzip if it starts like gzip. */
  static byte[] unpack(InputStream stream, Task task) throws IOException {
    InputStream in = new BufferedInputStream(stream);
    in.mark(2);
    boolean packed = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
    in.reset();
    try (InputStream plain = packed ? new GZIPInputStream(in) : in) {
      return readAll(plain, task);
    } catch (EOFException e) {
      throw FeedErrors.cutOff("its gzip data ends early");
    } catch (ZipException e) {
      throw FeedErrors.MALFORMED.error(
          "its gzip data is damaged.", "Fetch or copy the feed again.", e);
    }
  }

  private static byte[] readAll(InputStream in, Task task) throws IOException {
    List<byte[]> chunks = new ArrayList<>();
    int size = 0;
    for (byte[] chunk = in.readNBytes(CHUNK); chunk.length > 0; chunk = in.readNBytes(CHUNK)) {
      size += chunk.length;
      if (size > LIMIT) {
        throw tooLarge();
      }
      task.checkCancelled();
      task.hold(size);
      chunks.add(chunk);
    }
    task.hold(2L * size);
    ByteBuffer whole = ByteBuffer.allocate(size);
    chunks.forEach(whole::put);
    return whole.array();
  }
}
