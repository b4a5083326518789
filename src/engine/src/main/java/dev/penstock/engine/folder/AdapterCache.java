package dev.penstock.engine.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.Location;
import dev.penstock.api.OutputFile;
import dev.penstock.api.PenstockException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Keeps compiled classes, and what was found in jars, between processes. What it holds gets to run,
 * so a folder that anyone else may write is not used. Without it the work is just done again.
 */
final class AdapterCache {
  private static final int MOST_FILES = 1000;
  private static final String ENDING = ".zip";

  /** Makes named pieces of bytes. */
  interface Work {
    Map<String, byte[]> run() throws IOException;
  }

  private AdapterCache() {}

  /** What the work gave when it was last done for this key, or else what it gives now. */
  static Map<String, byte[]> get(List<String> key, Work work) throws IOException {
    Optional<Path> file = folder().map(folder -> folder.resolve(hash(key) + ENDING));
    Optional<Map<String, byte[]>> kept = file.flatMap(AdapterCache::read);
    if (kept.isPresent()) {
      return kept.get();
    }
    Map<String, byte[]> made = work.run();
    file.ifPresent(path -> write(path, made));
    return made;
  }

  private static Optional<Path> folder() {
    String named = requireNonNullElse(System.getenv("PENSTOCK_CACHE"), "");
    Path folder =
        named.isBlank()
            ? Path.of(System.getProperty("user.home"), ".penstock", "cache")
            : Path.of(named).toAbsolutePath();
    if (!folder.isAbsolute()) {
      return Optional.empty();
    }
    try {
      if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        // On Windows a user's profile is closed to others.
        return Optional.of(Files.createDirectories(folder));
      }
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
      PosixFileAttributes seen = Files.readAttributes(folder, PosixFileAttributes.class);
      boolean isPrivate =
          seen.owner().getName().equals(System.getProperty("user.name"))
              && !seen.permissions().contains(PosixFilePermission.GROUP_WRITE)
              && !seen.permissions().contains(PosixFilePermission.OTHERS_WRITE);
      return isPrivate ? Optional.of(folder) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  static String hash(List<String> key) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      key.forEach(part -> digest.update((part.length() + ":" + part).getBytes(UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Optional<Map<String, byte[]>> read(Path file) {
    Map<String, byte[]> pieces = new TreeMap<>();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
        pieces.put(entry.getName(), in.readAllBytes());
        if (in.getChecksum().getValue() != entry.getCrc()) {
          return Optional.empty();
        }
      }
      return Optional.of(pieces);
    } catch (IOException absentOrDamaged) {
      return Optional.empty();
    }
  }

  private static void write(Path file, Map<String, byte[]> pieces) {
    try (OutputFile output = OutputFile.create(new Location(file.toString()))) {
      try (ZipOutputStream zip = new ZipOutputStream(output.stream())) {
        for (Map.Entry<String, byte[]> piece : pieces.entrySet()) {
          zip.putNextEntry(new ZipEntry(piece.getKey()));
          zip.write(piece.getValue());
        }
      }
      output.finish();
      output.commit();
      prune(requireNonNull(file.getParent()));
    } catch (IOException | PenstockException e) {
      // The next process does the work again.
    }
  }

  private static void prune(Path folder) throws IOException {
    List<Path> oldest =
        AdapterFiles.children(folder).stream()
            .filter(file -> file.getFileName().toString().matches("\\p{XDigit}{64}\\" + ENDING))
            .sorted(Comparator.comparing(file -> -file.toFile().lastModified()))
            .skip(MOST_FILES)
            .toList();
    for (Path file : oldest) {
      Files.deleteIfExists(file);
    }
  }
}
