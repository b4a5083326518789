package dev.penstock.api.resume;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * What the file system says of a file, without opening it.
 *
 * @param identity stays the same while the file grows
 * @param version changes with every write, but for those within one tick of the clock
 * @param age the time since the last write
 */
record Stamp(String identity, String version, long size, Duration age) {
  private static final Duration CLOCK_TICK = Duration.ofSeconds(2);
  private static final Duration QUIET = Duration.ofHours(1);

  /** Empty if the file is gone. */
  static Optional<Stamp> of(Path path) {
    Instant now = Instant.now();
    boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
    try {
      // On Unix, ctime moves even when a tool puts the time of modification back.
      Map<String, Object> facts =
          Files.readAttributes(
              path,
              unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime,creationTime");
      FileTime modified = (FileTime) requireNonNull(facts.get("lastModifiedTime"));
      long size = (Long) requireNonNull(facts.get("size"));
      String identity = String.valueOf(facts.get(unix ? "ino" : "creationTime"));
      long changed =
          facts.get("ctime") instanceof FileTime time ? time.to(TimeUnit.MICROSECONDS) : 0;
      String version =
          identity + "/" + size + "/" + modified.to(TimeUnit.MICROSECONDS) + "/" + changed;
      return Optional.of(
          new Stamp(identity, version, size, Duration.between(modified.toInstant(), now)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw Location.unreadable(path, e);
    }
  }

  /** Whether any later write is sure to change the version. */
  boolean showsLaterWrites() {
    return age.compareTo(CLOCK_TICK) > 0;
  }

  /** Whether its writer is taken to have finished. */
  boolean isQuiet() {
    return age.compareTo(QUIET) >= 0;
  }

  boolean isStillThatOf(Path path) {
    return of(path).filter(now -> now.version.equals(version)).isPresent();
  }
}
