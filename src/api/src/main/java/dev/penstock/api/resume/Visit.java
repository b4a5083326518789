package dev.penstock.api.resume;

import java.nio.file.Path;
import java.util.HexFormat;

/**
 * What the last load found at a path. It spares work and repeated reports; what has been loaded is
 * in the {@link Ledger}.
 *
 * @param version that of its {@link Stamp}, or "" if it has to be examined again
 * @param key the key of the content that was last loaded from it, or ""
 * @param offset how far that was loaded
 * @param isCopy whether it has been reported as a copy
 * @param waitingLine the first line that waits, or 0
 * @param waitingAfter the sum of what comes before that line
 */
record Visit(
    String version,
    String key,
    long offset,
    boolean isCopy,
    long waitingLine,
    long waitingAfter,
    String path) {
  static final String PREFIX = "path:";

  static Visit first(Path path) {
    return new Visit("", "", 0, false, 0, 0, path.toAbsolutePath().normalize().toString());
  }

  static Visit parse(String position) {
    String[] parts = position.split(" ", 7);
    return new Visit(
        parts[0],
        parts[1],
        Long.parseLong(parts[2]),
        parts[3].equals("copy"),
        Long.parseLong(parts[4]),
        Long.parseLong(parts[5]),
        parts[6]);
  }

  String ownKey() {
    return PREFIX + HexFormat.of().toHexDigits(Sum.of(path));
  }

  String position() {
    return version
        + " "
        + key
        + " "
        + offset
        + (isCopy ? " copy " : " own ")
        + waitingLine
        + " "
        + waitingAfter
        + " "
        + path;
  }

  /** Whether examining the file again would find the same. */
  boolean holdsFor(Stamp stamp) {
    return version.equals(stamp.version()) && !(waitingLine > 0 && stamp.isQuiet());
  }
}
