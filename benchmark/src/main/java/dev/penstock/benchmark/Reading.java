package dev.penstock.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * Reads files on all cores and does nothing with them: what the system and gzip cost by themselves.
 */
final class Reading {
  private static final long PIECE_BYTES = 32 << 20;
  private static final int READ_BYTES = 64 << 10;

  private record Piece(Path file, long start, long length) {}

  private Reading() {}

  /** Gives the count of bytes in a file, or in those of a folder, unpacked. */
  static long all(Path path) throws IOException {
    List<Piece> pieces = new ArrayList<>();
    try (Stream<Path> files = Files.isDirectory(path) ? Files.list(path) : Stream.of(path)) {
      for (Path file : files.toList()) {
        long step = isPacked(file) ? Long.MAX_VALUE : PIECE_BYTES;
        for (long start = 0, size = Files.size(file); start < size; start += step) {
          pieces.add(new Piece(file, start, step));
        }
      }
    }
    return pieces.parallelStream().mapToLong(Reading::read).sum();
  }

  private static boolean isPacked(Path file) {
    return file.toString().endsWith(".gz");
  }

  private static long read(Piece piece) {
    byte[] buffer = new byte[READ_BYTES];
    try (InputStream stored = Files.newInputStream(piece.file());
        InputStream in =
            isPacked(piece.file()) ? new GZIPInputStream(stored, READ_BYTES) : stored) {
      in.skipNBytes(piece.start());
      long total = 0;
      while (total < piece.length()) {
        int count = in.read(buffer);
        if (count < 0) {
          break;
        }
        total += count;
      }
      return total;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
