package dev.penstock.api.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** A running checksum of 64 bits, from the two that processors compute at the speed of memory. */
final class Sum {
  private final CRC32C high = new CRC32C();
  private final CRC32 low = new CRC32();

  static long of(String text) {
    Sum sum = new Sum();
    byte[] bytes = text.getBytes(UTF_8);
    sum.add(bytes, 0, bytes.length);
    return sum.value();
  }

  /** The sums of a file's first so many bytes, for rising lengths, as far as the file goes. */
  static List<Long> ofStarts(InputFile file, long... lengths) throws IOException {
    List<Long> sums = new ArrayList<>();
    Sum sum = new Sum();
    byte[] block = new byte[LineScan.BLOCK_BYTES];
    long at = 0;
    try (InputStream in = file.open()) {
      for (long length : lengths) {
        while (at < length) {
          int count = in.read(block, 0, (int) Math.min(block.length, length - at));
          if (count < 0) {
            return sums;
          }
          sum.add(block, 0, count);
          at += count;
        }
        sums.add(sum.value());
      }
    }
    return sums;
  }

  void add(byte[] bytes, int from, int to) {
    high.update(bytes, from, to - from);
    low.update(bytes, from, to - from);
  }

  long value() {
    return (high.getValue() << Integer.SIZE) | low.getValue();
  }
}
