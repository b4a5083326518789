package dev.penstock.api;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.internal.FileNames;
import dev.penstock.api.internal.WriteBehind;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Locale;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/**
 * A file that is written aside and then moved into place, so that a failure leaves the old one. A
 * name that ends in {@code .gz} is packed.
 */
public final class OutputFile implements Closeable {
  private static final int BUFFER_BYTES = 128 << 10;

  private final Path target;
  private final Path aside;
  private final FileChannel channel;
  private final WriteBehind stored;
  private final OutputStream packed;
  private final OutputStream stream;

  /** It gets the permissions of the model, if that exists. */
  private OutputFile(Path target, Path model, boolean packs) throws IOException {
    this.target = target;
    // The leading dot keeps it from the readers of a folder.
    this.aside = target.resolveSibling(".penstock-" + UUID.randomUUID() + ".tmp");
    this.channel = FileChannel.open(aside, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    this.stored = new WriteBehind(channel);
    try {
      if (Files.exists(model)
          && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(aside, Files.getPosixFilePermissions(model));
      }
      this.packed = packs ? new GZIPOutputStream(stored, BUFFER_BYTES) : stored;
    } catch (IOException e) {
      close();
      throw e;
    }
    this.stream = unclosable(new BufferedOutputStream(packed, BUFFER_BYTES));
  }

  /** Starts the file. Nothing at the location changes before {@link #commit}. */
  public static OutputFile create(Location location) {
    try {
      Path named = FileNames.target(location);
      if (Files.exists(named) && !Files.isRegularFile(named)) {
        throw ErrorCode.FILE_UNWRITABLE.error(
            location + " is a folder, a pipe or a device.", "Give the path of a file.");
      }
      if (Files.exists(named) && !Files.isWritable(named)) {
        throw new AccessDeniedException(named.toString());
      }
      // Through a link, it is the file at its other end that is replaced.
      Path target = Files.exists(named) ? named.toRealPath() : named.toAbsolutePath();
      return new OutputFile(
          target, target, target.toString().toLowerCase(Locale.ROOT).endsWith(".gz"));
    } catch (InvalidPathException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(location.text()) + " is not a valid path.",
          "Look for a character that file names cannot hold.",
          e);
    } catch (IOException e) {
      throw unwritable(location.text(), e);
    }
  }

  /** Starts a copy, which is as private as its original and is never packed. */
  public static OutputFile forCopyOf(Path original, Path target) {
    try {
      return new OutputFile(target.toAbsolutePath(), original, /* packs= */ false);
    } catch (IOException e) {
      throw unwritable(target.toString(), e);
    }
  }

  /** Where the content goes. It is buffered, and closing it only flushes it. */
  public OutputStream stream() {
    return stream;
  }

  /** Puts all of the content on the disk. Call it from {@link Loader#finish}. */
  public void finish() throws IOException {
    stream.flush();
    packed.close();
    stored.force();
    channel.close();
  }

  /** Moves the finished file into place. Call it from {@link Loader#commit}. */
  public void commit() {
    try {
      Files.move(aside, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw failure(e);
    }
    syncFolderOf(target);
  }

  /** Makes a file's new name, or its absence, outlast a power cut. */
  public static void syncFolderOf(Path file) {
    try (FileChannel folder = FileChannel.open(requireNonNull(file.toAbsolutePath().getParent()))) {
      folder.force(true);
    } catch (IOException e) {
      // Windows cannot open a folder, and needs no such step.
    }
  }

  /** The error for the user when writing has thrown. */
  public PenstockException failure(IOException cause) {
    return unwritable(target.toString(), cause);
  }

  /** Discards the file, unless it was committed. */
  @Override
  public void close() throws IOException {
    stored.awaitDisk();
    channel.close();
    Files.deleteIfExists(aside);
  }

  /** The error for a file that cannot be made or changed. */
  public static PenstockException unwritable(String name, IOException cause) {
    String reason =
        cause instanceof AccessDeniedException
            ? "permission denied"
            : cause instanceof NoSuchFileException
                ? "its folder does not exist"
                : cause instanceof FileSystemException named && named.getReason() != null
                    ? named.getReason()
                    : cause.getMessage();
    return ErrorCode.FILE_UNWRITABLE.error(
        "cannot write " + name + ": " + reason + ".",
        "Check that the folder exists and has room, and that no other program holds the file open.",
        cause);
  }

  private static OutputStream unclosable(OutputStream target) {
    return new FilterOutputStream(target) {
      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {
        out.write(bytes, start, length);
      }

      @Override
      public void close() throws IOException {
        flush();
      }
    };
  }
}
