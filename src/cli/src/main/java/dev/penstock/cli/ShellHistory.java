package dev.penstock.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;

/** Earlier input. What may hold a secret is remembered only until the shell ends. */
final class ShellHistory extends DefaultHistory {
  // On the text and not its syntax, since a mistyped statement or a comment can hold one too.
  private static final Pattern MAY_HOLD_SECRET =
      Pattern.compile(
          String.join(
              "|",
              "\\battach\\b|jdbc:",
              // Any variable may become a password.
              "\\bdeclare\\b|\\bset\\b[^@=]*+@",
              // A URL with a login, a query or other parameters.
              "://(?:[^'@?;#]++|'')*+[@?;#]",
              "passw|\\bpass\\b|passphrase|pwd|secret|token|credential|(?:api|access|account|private)[_-]?key",
              "authorization|bearer|cookie\"?\\s*:|headers\\s*=>"),
          Pattern.CASE_INSENSITIVE);

  @Override
  public boolean isPersistable(Entry entry) {
    return !MAY_HOLD_SECRET.matcher(entry.line()).find();
  }

  /** The file, made ready and private. Empty if the user wants none or there can be none. */
  static Optional<Path> file(Terminal terminal) {
    String named = System.getenv("PENSTOCK_HISTORY");
    if ("".equals(named)) {
      return Optional.empty();
    }
    try {
      Path file =
          named == null
              ? Path.of(System.getProperty("user.home"), ".penstock", "history")
              : Path.of(named);
      if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
        // A device such as /dev/null, whose rights are not ours to change.
        return Optional.empty();
      }
      makePrivate(file.toAbsolutePath());
      return Optional.of(file);
    } catch (IOException | InvalidPathException e) {
      terminal.tell(
          "History will not be kept: cannot write "
              + (e instanceof FileSystemException failure
                  ? failure.getFile()
                  : "it, as " + e.getMessage())
              + ". Set PENSTOCK_HISTORY to a file, or to nothing.");
      return Optional.empty();
    }
  }

  private static void makePrivate(Path file) throws IOException {
    Path folder = requireNonNull(file.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Set<StandardOpenOption> create = Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Set<PosixFilePermission> owner = PosixFilePermissions.fromString("rw-------");
      Files.newByteChannel(file, create, PosixFilePermissions.asFileAttribute(owner)).close();
      Files.setPosixFilePermissions(file, owner);
    } else {
      // On Windows it takes the rights of its folder, and a user's own folder is private.
      Files.newByteChannel(file, create).close();
    }
  }
}
