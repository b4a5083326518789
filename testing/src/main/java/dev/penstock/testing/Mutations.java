package dev.penstock.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Damages a sample file in seeded ways, to show that a reader answers only with its own errors. */
public final class Mutations {
  private static final byte[] SIGNS = "\"',;#<>&{}[]:\\ \t\r\n\0-+.09e".getBytes(UTF_8);
  private static final List<String> FAULTS =
      List.of("COMPONENT_FAILED", "OUT_OF_MEMORY", "TOO_COMPLEX");

  private Mutations() {}

  /** Writes each of so many damaged copies to the file, and runs the query that reads it. */
  public static void check(byte[] sample, Path file, String query, int copies) throws IOException {
    for (int seed = 0; seed < copies; seed++) {
      Files.write(file, mutate(sample, new Random(seed)));
      try {
        Sql.run(query);
      } catch (SQLException e) {
        String message = String.valueOf(e.getMessage());
        if (FAULTS.stream().anyMatch(message::startsWith)
            || !message.contains(file.getFileName().toString())) {
          throw new AssertionError("seed " + seed + " gave " + message, e);
        }
      }
    }
  }

  private static byte[] mutate(byte[] sample, Random random) {
    byte[] bytes = sample;
    for (int edits = 1 + random.nextInt(3); edits > 0 && bytes.length > 0; edits--) {
      int at = random.nextInt(bytes.length);
      int rest = bytes.length - at;
      int from = random.nextInt(bytes.length);
      byte[] sign = {SIGNS[random.nextInt(SIGNS.length)]};
      bytes =
          switch (random.nextInt(6)) {
            case 0 -> splice(bytes, at, 1, new byte[] {(byte) random.nextInt()});
            case 1 -> splice(bytes, at, 1, sign);
            case 2 -> splice(bytes, at, 0, sign);
            case 3 -> splice(bytes, at, Math.min(rest, 1 + random.nextInt(20)), new byte[0]);
            case 4 ->
                splice(
                    bytes,
                    at,
                    0,
                    Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + 40)));
            default -> splice(bytes, at, rest, new byte[0]);
          };
    }
    return bytes;
  }

  private static byte[] splice(byte[] bytes, int at, int removed, byte[] added) {
    return ByteBuffer.allocate(bytes.length - removed + added.length)
        .put(bytes, 0, at)
        .put(added)
        .put(bytes, at + removed, bytes.length - at - removed)
        .array();
  }
}
