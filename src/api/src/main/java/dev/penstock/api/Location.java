package dev.penstock.api;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.internal.FileFinder;
import dev.penstock.api.internal.FileNames;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A property that says where data is: a file, a folder, a glob or a URL. */
public record Location(String text) {
  private static final Pattern URL_START =
      Pattern.compile("\\s*+([A-Za-z][A-Za-z0-9+.-]+://|jdbc:\\w+:)");

  private static final Pattern FOLDER_OF_PATTERN =
      Pattern.compile("([^*?\\[{]*[\\\\/])?[^\\\\/]*[*?\\[{]");

  // A query may hold spaces, so it ends only where another URL of a list starts.
  private static final Pattern QUERY =
      Pattern.compile("(?s)\\?.+?(?=(?<!\\s)\\s++(?i:https?)://|\\z)");

  /** Whether this starts, after any white space, with a scheme such as {@code https://}. */
  public boolean isUrl() {
    return URL_START.matcher(text).lookingAt();
  }

  /** Whether it is a path, or the URL of a file system that this process can reach. */
  public boolean namesFiles() {
    return !isUrl() || FileNames.reaches(text);
  }

  /**
   * The file that has this name, such as a split's location. Unlike {@code Path.of} it works on a
   * cluster too, where a name may be a URL of Hadoop's, or start at the driver's current folder.
   * The path's {@code toString} gives the name back.
   */
  public static Path path(String name) {
    return FileNames.path(name);
  }

  /** The same place for a reader whose current folder is no longer {@code base}. */
  public Location from(Path base) {
    return isUrl() || text.isEmpty() || FileFinder.isAbsolute(text)
        ? this
        : new Location(base + base.getFileSystem().getSeparator() + text);
  }

  /**
   * The files meant, in order of their paths, and never none. A glob takes {@code * ? [a-z] {a,b}}
   * within a name, in any case, and {@code **} for any depth of folders. Either slash separates.
   *
   * @param endings which files of a folder and its subfolders count, such as {@code ".log"}
   */
  public List<Path> files(String... endings) {
    return new FileFinder(this, List.of(endings)).find();
  }

  /** Files of any ending, of which there may be none as long as their folder is there. */
  public List<Path> filesIfAny() {
    try {
      return files("");
    } catch (PenstockException e) {
      if (!e.code().equals(ErrorCode.FILE_NOT_FOUND)) {
        throw e;
      }
      Matcher pattern = FOLDER_OF_PATTERN.matcher(text);
      boolean isPattern = pattern.lookingAt();
      String folder = isPattern ? requireNonNullElse(pattern.group(1), "") : text;
      if (Files.isDirectory(path(folder.replace('\\', '/')))) {
        return List.of();
      }
      throw isPattern
          ? ErrorCode.FILE_NOT_FOUND.error("there is no folder " + folder + ".", e.wayOut(), e)
          : e;
    }
  }

  /** The error for a file that exists but cannot be read. */
  public static PenstockException unreadable(Path file, IOException cause) {
    String reason =
        cause instanceof AccessDeniedException
            ? "permission denied"
            : cause instanceof NoSuchFileException ? "it is no longer there" : cause.getMessage();
    return ErrorCode.FILE_UNREADABLE.error(
        "cannot read " + file + ": " + reason + ".",
        "Check that it is in place and that this user may read it.",
        cause);
  }

  /** The place as plans show it: without the query of any URL, where access tokens go. */
  @Override
  public String toString() {
    Matcher database = PenstockException.JDBC_START.matcher(text);
    if (database.lookingAt()) {
      return database.group() + "...";
    }
    return isUrl() ? QUERY.matcher(text).replaceAll("?...") : text;
  }
}
