package dev.penstock.json;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Counts the lines before a split, carrying on from the nearest earlier count of its file. */
final class LineCounts {
  private final Map<Path, NavigableMap<Long, Long>> known = new HashMap<>();
  private final ByteBuffer block = ByteBuffer.allocate(64 << 10);

  /** The number of line ends before this byte. */
  synchronized long before(Path file, long offset) throws IOException {
    if (offset == 0) {
      return 0;
    }
    NavigableMap<Long, Long> counts =
        known.computeIfAbsent(file, first -> new TreeMap<>(Map.of(0L, 0L)));
    Map.Entry<Long, Long> nearest = requireNonNull(counts.floorEntry(offset));
    long lines = nearest.getValue();
    byte[] bytes = block.array();
    try (FileChannel channel = FileChannel.open(file)) {
      for (long at = nearest.getKey(); at < offset; ) {
        int count =
            channel.read(block.clear().limit((int) Math.min(bytes.length, offset - at)), at);
        if (count < 0) {
          throw new IOException("it became shorter while it was read");
        }
        for (int index = 0; index < count; index++) {
          lines += bytes[index] == '\n' ? 1 : 0;
        }
        at += count;
      }
    }
    counts.put(offset, lines);
    return lines;
  }
}
