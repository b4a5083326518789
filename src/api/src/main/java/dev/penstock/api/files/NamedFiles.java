package dev.penstock.api.files;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/**
 * The files that a task acts on. It is stricter than a reader, since it may delete them: a name
 * that exists is never a glob, and nor is one with no {@code *} or {@code ?}.
 *
 * @param files none if the one that is named is not there
 */
public record NamedFiles(Location location, boolean isGlob, List<Path> files) {
  public static NamedFiles of(Location location) {
    String text = location.text();
    boolean hasWildcard = text.contains("*") || text.contains("?");
    // Windows has no such names, and refuses to make a path of them.
    if (!hasWildcard || File.separatorChar == '/' || location.isUrl()) {
      Path named = pathOf(location);
      if (Files.isDirectory(named)) {
        throw ErrorCode.BAD_ARGUMENT.error(
            location + " is a folder.", "Name its files with a glob that ends in /*.");
      }
      boolean exists = Files.exists(named, LinkOption.NOFOLLOW_LINKS);
      if (exists || !hasWildcard) {
        return new NamedFiles(location, false, exists ? List.of(named) : List.of());
      }
    }
    // A reader would go into a folder that has the glob's last name.
    String last = text.replaceFirst("(?s).*[\\\\/]", "");
    return new NamedFiles(
        location,
        true,
        location.filesIfAny().stream()
            .filter(file -> last.matches("(?s).*[*?\\[{].*") || file.endsWith(last))
            .toList());
  }

  /** The path of one file or folder. Either slash separates, unless a name really holds one. */
  public static Path pathOf(Location location) {
    String text = location.text();
    if (location.isUrl() || text.isBlank()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          text.isBlank() ? "the path is empty." : "a URL cannot be used here.",
          "Give the path of a file.");
    }
    try {
      Path asWritten = Path.of(text);
      return Files.exists(asWritten) ? asWritten : Path.of(text.replace('\\', '/'));
    } catch (InvalidPathException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(text) + " is not a valid path.",
          "Look for a character that file names, or this locale, cannot hold.",
          e);
    }
  }

  /** The error for finding none. */
  public PenstockException notFound(String wayOut) {
    return ErrorCode.FILE_NOT_FOUND.error(
        (isGlob ? "no file matches " : "there is no file ") + location + ".",
        ("Relative paths start at " + Path.of("").toAbsolutePath() + ". " + wayOut).strip());
  }
}
