package dev.penstock.tasks;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.OutputFile;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import dev.penstock.api.files.NamedFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One file's way to its new place.
 *
 * @param isThere whether the same bytes are there already, as after an attempt that did not finish
 */
record Transfer(Path from, Path to, boolean isThere) {
  static final String TARGET = "the new name, or a folder, which is made if it ends in a slash";
  static final String OVERWRITE = "whether to replace a file that has other content";

  /** Finds any that would lose a file before the first is touched. */
  static List<Transfer> plan(NamedFiles found, Location target, boolean overwrite, Task task)
      throws IOException {
    if (found.isGlob() && !isFolder(target)) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the files of a glob go into a folder, and " + target + " is none.",
          "End it with a slash to have it made.");
    }
    if (found.files().isEmpty()) {
      task.log("No file matches " + found.location() + ".");
    }
    Map<Path, Transfer> byTarget = new LinkedHashMap<>();
    for (Path from : found.files()) {
      task.checkCancelled();
      Path to = destination(from, target);
      Transfer other = byTarget.put(to, new Transfer(from, to, isThere(from, to, overwrite)));
      if (other != null) {
        throw TaskErrors.FILE_EXISTS.error(
            other.from + " and " + from + " would both become " + to + ".",
            "Give each folder a target of its own.");
      }
    }
    if (!byTarget.isEmpty() && isFolder(target)) {
      try {
        Files.createDirectories(NamedFiles.pathOf(target).toFile().getCanonicalFile().toPath());
      } catch (IOException e) {
        throw cannot("make the folder " + target, e);
      }
    }
    return List.copyOf(byTarget.values());
  }

  private static boolean isFolder(Location target) {
    return target.text().endsWith("/")
        || target.text().endsWith("\\")
        || Files.isDirectory(NamedFiles.pathOf(target));
  }

  static Path destination(Path file, Location target) {
    Path path = NamedFiles.pathOf(target);
    return isFolder(target) ? path.resolve(file.getFileName()) : path;
  }

  private static boolean isThere(Path from, Path to, boolean overwrite) throws IOException {
    if (!Files.isRegularFile(from) || (Files.exists(to) && !Files.isRegularFile(to))) {
      throw ErrorCode.BAD_ARGUMENT.error(
          (Files.isRegularFile(from) ? to : from)
              + " is a folder, a pipe, a device or a broken link.",
          "Name a file.");
    }
    if (!Files.exists(to)) {
      return false;
    }
    if (Files.isSameFile(from, to)) {
      throw ErrorCode.BAD_ARGUMENT.error(
          from + " and " + to + " are the same file.", "Give another target.");
    }
    try {
      if (Files.size(from) == Files.size(to) && Files.mismatch(from, to) < 0) {
        return true;
      }
    } catch (IOException e) {
      throw cannot("compare " + from + " with " + to, e);
    }
    if (!overwrite) {
      throw TaskErrors.FILE_EXISTS.error(
          "there is already a file " + to + ", with other content.",
          "No file was touched. Give another name, or add overwrite => true.");
    }
    return false;
  }

  void copy(Task task) {
    task.checkCancelled();
    if (isThere) {
      return;
    }
    byte[] part = new byte[128 << 10];
    try (InputStream in = Files.newInputStream(from);
        OutputFile out = OutputFile.forCopyOf(from, to)) {
      FileTime modified = Files.getLastModifiedTime(from);
      for (int count = in.read(part); count >= 0; count = in.read(part)) {
        task.checkCancelled();
        out.stream().write(part, 0, count);
      }
      out.finish();
      out.commit();
      // Some shares refuse this, and the copy is good all the same.
      to.toFile().setLastModified(modified.toMillis());
    } catch (IOException e) {
      throw cannot("copy " + this, e);
    }
  }

  void move(Task task) {
    task.checkCancelled();
    try {
      // A link's own text may lead nowhere from another folder.
      if (!Files.isSymbolicLink(from)) {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        OutputFile.syncFolderOf(to);
        return;
      }
    } catch (AtomicMoveNotSupportedException otherDisk) {
      // It is copied there.
    } catch (IOException e) {
      throw cannot("move " + this, e);
    }
    copy(task);
    DeleteFile.delete(from);
  }

  static PenstockException cannot(String what, IOException cause) {
    String reason =
        cause instanceof AccessDeniedException
            ? "permission denied"
            : cause instanceof NoSuchFileException
                ? "there is no such file or folder"
                : cause instanceof FileAlreadyExistsException
                    ? "a file has that name"
                    : cause instanceof FileSystemException named
                        ? named.getReason()
                        : cause.getMessage();
    return ErrorCode.FILE_UNWRITABLE.error(
        "cannot " + what + ": " + reason + ".",
        "Check the folders and this user's rights, and that no other program holds the file open.",
        cause);
  }

  @Override
  public String toString() {
    return from + " to " + to;
  }
}
