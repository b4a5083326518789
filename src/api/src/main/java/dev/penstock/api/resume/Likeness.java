package dev.penstock.api.resume;

import dev.penstock.api.PenstockException;
import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * Enough of what a file held to tell later, in any process, that its path still leads there.
 *
 * @param edges the sum of the first and the last bytes before {@code textEnd}
 */
record Likeness(InputFile file, Stamp stamp, boolean isPacked, long textEnd, long edges) {
  private static final int WINDOW_BYTES = 4 << 10;

  static Likeness of(InputFile file, Stamp stamp, boolean isPacked, long textEnd)
      throws IOException {
    return new Likeness(file, stamp, isPacked, textEnd, isPacked ? 0 : edges(file.path(), textEnd));
  }

  /** Throws unless the path still leads to this content, which may have grown. */
  void check() {
    try {
      boolean inPlace =
          isPacked
              ? stamp.isStillThatOf(file.path())
              : edges(file.path(), textEnd) == edges
                  && Stamp.of(file.path())
                      .filter(now -> now.identity().equals(stamp.identity()))
                      .isPresent();
      if (!inPlace) {
        throw changed();
      }
    } catch (NoSuchFileException e) {
      throw changed();
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  PenstockException changed() {
    return Notices.FILE_CHANGED.error(
        file.name() + " was renamed, cut short or replaced while it was being read.",
        "Run the statement again: the bookmark has not moved.");
  }

  private static long edges(Path path, long end) throws IOException {
    Sum sum = new Sum();
    int length = (int) Math.min(end, WINDOW_BYTES);
    try (FileChannel channel = FileChannel.open(path)) {
      for (long start : new long[] {0, end - length}) {
        byte[] window = Channels.newInputStream(channel.position(start)).readNBytes(length);
        sum.add(window, 0, window.length);
      }
    }
    return sum.value();
  }
}
