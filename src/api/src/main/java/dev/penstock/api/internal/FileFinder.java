package dev.penstock.api.internal;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Expands a {@link Location} into files, one name of its path at a time. */
public final class FileFinder {
  private static final Pattern ROOT =
      Pattern.compile(
          File.separatorChar == '\\'
              ? "[A-Za-z]:[\\\\/]|[\\\\/]{2}[^\\\\/]+[\\\\/][^\\\\/]+[\\\\/]?|[\\\\/]"
              : "/");
  private static final Pattern SEPARATOR = Pattern.compile("[\\\\/]+");
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private final Location location;
  private final List<String> endings;
  private final SortedSet<Path> found = new TreeSet<>();
  private boolean sawFolder;

  public FileFinder(Location location, List<String> endings) {
    this.location = location;
    this.endings = endings;
  }

  public static boolean isAbsolute(String text) {
    return ROOT.matcher(text).lookingAt();
  }

  public List<Path> find() {
    String text = location.text();
    if (text.isBlank()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the path is empty.", "Give the path of a file or a folder, or a glob.");
    }
    if (!location.namesFiles()) {
      throw FileNames.refusal(text, "read here");
    }
    Matcher root = ROOT.matcher(text);
    String start = root.lookingAt() ? root.group() : FileNames.rootIn(text);
    List<String> names =
        SEPARATOR
            .splitAsStream(text.substring(start.length()))
            .filter(name -> !name.isEmpty())
            .toList();
    try {
      expand(Location.path(start), names);
    } catch (InvalidPathException | PatternSyntaxException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(location.toString()) + " is not a valid path or glob.",
          "Look for an unclosed [ or {, or a character that file names cannot hold.",
          e);
    }
    if (found.isEmpty()) {
      throw nothingFound();
    }
    return List.copyOf(found);
  }

  private void expand(Path here, List<String> names) {
    if (names.isEmpty()) {
      collect(here, true);
      return;
    }
    String name = names.get(0);
    List<String> rest = names.subList(1, names.size());
    if (name.equals("**")) {
      expand(here, rest.isEmpty() ? List.of("*") : rest);
      subfolders(here).forEach(folder -> expand(folder, names));
    } else if (!WILDCARD.matcher(name).find() || existsAsWritten(here, name)) {
      expand(here.resolve(name), rest);
    } else {
      PathMatcher glob = here.getFileSystem().getPathMatcher("glob:" + lowerCase(name));
      for (Path child : children(here)) {
        String childName = lowerCase(child.getFileName().toString());
        boolean hidden = childName.startsWith(".") && !name.startsWith(".");
        if (hidden || !glob.matches(Path.of(childName))) {
          continue;
        }
        // A glob's last name picks files only: logs/* must not wander into logs/archive.
        if (!rest.isEmpty() || !Files.isDirectory(child)) {
          expand(child, rest);
        }
      }
    }
  }

  /** A folder that is really called "[old]" is not a pattern. */
  private static boolean existsAsWritten(Path folder, String name) {
    return !name.contains("*") && !name.contains("?") && Files.exists(folder.resolve(name));
  }

  private void collect(Path path, boolean named) {
    BasicFileAttributes seen;
    try {
      seen = Files.readAttributes(path, BasicFileAttributes.class);
    } catch (AccessDeniedException e) {
      if (named || isWanted(path)) {
        throw Location.unreadable(path, e);
      }
      return;
    } catch (IOException absent) {
      // Reported once the whole search has found nothing.
      return;
    }
    if (!seen.isDirectory()) {
      if (named || isWanted(path)) {
        found.add(path);
      }
    } else if (named || !(Files.isSymbolicLink(path) && leadsBack(path))) {
      sawFolder = true;
      children(path).stream()
          .filter(child -> !isHidden(child))
          .forEach(child -> collect(child, false));
    }
  }

  private boolean isWanted(Path file) {
    return endings.stream().anyMatch(lowerCase(file.toString())::endsWith);
  }

  /** Whether a link points into the folder that holds it, or above it: its files would repeat. */
  private static boolean leadsBack(Path link) {
    try {
      Path target = link.toRealPath();
      Path holder = requireNonNull(link.toAbsolutePath().getParent()).toRealPath();
      return holder.startsWith(target) || target.startsWith(holder);
    } catch (IOException e) {
      throw Location.unreadable(link, e);
    }
  }

  private static Stream<Path> subfolders(Path folder) {
    return children(folder).stream()
        .filter(child -> !isHidden(child) && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS));
  }

  private static boolean isHidden(Path path) {
    return path.getFileName().toString().startsWith(".");
  }

  private static List<Path> children(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(folder)) {
      return children.toList();
    } catch (IOException e) {
      throw Location.unreadable(folder, e);
    }
  }

  private PenstockException nothingFound() {
    String text = location.toString();
    String start =
        isAbsolute(text) || location.isUrl()
            ? ""
            : " Relative paths start at " + Location.path("").toAbsolutePath() + ".";
    if (sawFolder) {
      return ErrorCode.FILE_NOT_FOUND.error(
          "the folder " + text + " has no file that ends in " + String.join(" or ", endings) + ".",
          "Name the files with a glob that ends in /*, or give another folder.");
    }
    return WILDCARD.matcher(text).find()
        ? ErrorCode.FILE_NOT_FOUND.error(
            "no file matches " + text + ".", "Check the folder and the pattern." + start)
        : ErrorCode.FILE_NOT_FOUND.error(
            "there is no file or folder " + text + ".", "Check the path." + start);
  }

  private static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
