package dev.penstock.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The texts that cells refer to by number. They are read as far as needed, and kept as UTF-8. */
final class SharedStrings {
  private static final long MOST_BYTES = 1L << 30;
  private static final int BLOCK_BYTES = 64 << 10;
  private static final int BLOCK_TEXTS = 4096;

  private final Path file;
  private final LongPredicate memory;
  private final NavigableMap<Integer, Block> blocks = new TreeMap<>();
  private @Nullable XmlPart unread;
  private int count;
  private long bytes;

  @SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
  private record Block(byte[] texts, int[] starts) {}

  /** Asks {@code memory} whether so many bytes may be kept in all. */
  SharedStrings(Path file, @Nullable XmlPart part, LongPredicate memory) {
    this.file = file;
    this.unread = part;
    this.memory = memory;
  }

  String get(int index) {
    readPast(index);
    Map.Entry<Integer, Block> found = blocks.floorEntry(index);
    if (found == null || index >= count) {
      throw ExcelErrors.damaged(file, "a cell refers to a text that is not there");
    }
    int[] starts = found.getValue().starts();
    int at = index - found.getKey();
    return new String(found.getValue().texts(), starts[at], starts[at + 1] - starts[at], UTF_8);
  }

  void readPast(int index) {
    while (index >= count && unread != null) {
      readBlock(unread);
    }
  }

  private void readBlock(XmlPart part) {
    ByteArrayOutputStream texts = new ByteArrayOutputStream();
    int[] starts = new int[BLOCK_TEXTS + 1];
    int size = 0;
    while (size < BLOCK_TEXTS && texts.size() < BLOCK_BYTES) {
      if (!part.enter(1, "si")) {
        unread = null;
        break;
      }
      texts.writeBytes(part.richText().getBytes(UTF_8));
      starts[++size] = texts.size();
    }
    bytes += texts.size() + (long) Integer.BYTES * size;
    if (bytes > MOST_BYTES) {
      throw ExcelErrors.pastLimit(file, "more than 1 GiB of different texts");
    }
    // Planning has no budget to ask.
    if (bytes > Runtime.getRuntime().maxMemory() / 3 || !memory.test(bytes)) {
      throw ExcelErrors.PAST_LIMIT.error(
          file
              + " has more than "
              + (bytes >> 20)
              + " MiB of different texts, and no more memory is free for them.",
          "Give Java more memory with -Xmx, or save the sheet as CSV.");
    }
    blocks.put(count, new Block(texts.toByteArray(), Arrays.copyOf(starts, size + 1)));
    count += size;
  }
}
