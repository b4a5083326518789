package dev.penstock.spark.files;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.security.AccessControlException;

/** Turns what Hadoop throws into what users of {@code java.nio} expect. */
final class HadoopErrors {
  /** A call to Hadoop. */
  interface Call<T> {
    T run() throws IOException;
  }

  /** One with no result. */
  interface Action {
    void run() throws IOException;
  }

  private HadoopErrors() {}

  static <T> T call(Path path, Call<T> call) throws IOException {
    try {
      return call.run();
    } catch (IOException | IllegalArgumentException e) {
      throw (IOException) translate(path.toString(), e).initCause(e);
    }
  }

  static void run(Path path, Action action) throws IOException {
    call(
        path,
        () -> {
          action.run();
          return path;
        });
  }

  /**
   * For a question about a file. {@code Files.exists} and its like take any IOException for a no,
   * so a system that does not answer would pass for one with fewer files.
   */
  static <T> T ask(Path path, Call<T> question) throws IOException {
    try {
      return call(path, question);
    } catch (NoSuchFileException | AccessDeniedException answer) {
      throw answer;
    } catch (IOException e) {
      throw unreachable(path.toString(), e);
    }
  }

  static PenstockException unreachable(String name, Exception cause) {
    return ErrorCode.FILE_UNREADABLE.error(
        "cannot reach " + name + ": " + reason(cause) + ".",
        "Check the address, that the file system is running, and Hadoop's settings and jars for it.",
        cause);
  }

  private static IOException translate(String name, Exception thrown) {
    // HDFS reports a path that leads through a file as one that is forbidden.
    if (thrown instanceof FileNotFoundException
        || thrown instanceof ParentNotDirectoryException
        || (thrown instanceof AccessControlException
            && reason(thrown).contains("is not a directory"))) {
      return new NoSuchFileException(name);
    }
    if (thrown instanceof AccessControlException || thrown instanceof AccessDeniedException) {
      return new AccessDeniedException(name);
    }
    if (thrown instanceof org.apache.hadoop.fs.FileAlreadyExistsException) {
      return new FileAlreadyExistsException(name, null, "it exists already");
    }
    return thrown instanceof PathIsNotEmptyDirectoryException
        ? new DirectoryNotEmptyException(name)
        : new FileSystemException(null, null, reason(thrown));
  }

  /** A server's message goes on with its stack trace. */
  private static String reason(Exception thrown) {
    return requireNonNullElse(thrown.getMessage(), thrown.toString())
        .replaceFirst("(?s)\\.?(\\R.*)?\\z", "");
  }
}
