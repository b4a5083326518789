package dev.penstock.api.files;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Split;
import dev.penstock.api.Task;
import dev.penstock.api.TextReader;
import dev.penstock.api.internal.UnpackedStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * A file to read: a plain one, a gzip file, or one entry of a zip archive.
 *
 * @param entry its name inside the archive at {@code path}, or ""
 * @param limit how many bytes of its unpacked content are read, at most
 */
public record InputFile(Path path, String entry, long limit) {
  private static final int MOST_SPLITS = 100_000;

  private static final String IN_ARCHIVE = "!/";
  private static final Pattern ARCHIVED = Pattern.compile("(?is)(.*?\\.zip)!/(.+)");
  private static final Pattern HIDDEN = Pattern.compile("(?:^|[/\\\\])\\.(?!\\.?[/\\\\])");
  private static final int UNPACK_BUFFER_BYTES = 64 << 10;

  /** The whole of a file. */
  public InputFile(Path path, String entry) {
    this(path, entry, Long.MAX_VALUE);
  }

  /**
   * The files at a location, in order of their names, with each {@code .zip} replaced by its
   * entries.
   *
   * @param endings which files of a folder or an archive count, with or without {@code .gz} added
   */
  public static List<InputFile> at(Location location, String... endings) {
    List<InputFile> files = new ArrayList<>();
    for (Path path : paths(location, List.of(endings))) {
      files.addAll(in(path, List.of(endings)));
    }
    if (files.isEmpty()) {
      throw ErrorCode.FILE_NOT_FOUND.error(
          location + " holds no file that ends in " + String.join(" or ", endings) + ".",
          "Unpack the archive, and name the files in it.");
    }
    return files;
  }

  /** The first half of {@link #at}, which opens no archive. */
  public static List<Path> paths(Location location, List<String> endings) {
    return location.files(
        Stream.concat(orGzipped(endings), Stream.of(".zip")).toArray(String[]::new));
  }

  /** The second half of {@link #at}: the entries of an archive, or else the file itself. */
  public static List<InputFile> in(Path path, List<String> endings) {
    return endsIn(path.toString(), List.of(".zip"))
        ? entries(path, orGzipped(endings).toList())
        : List.of(new InputFile(path, ""));
  }

  private static Stream<String> orGzipped(List<String> endings) {
    return endings.stream().flatMap(ending -> Stream.of(ending, ending + ".gz"));
  }

  /** The same file, as if its content ended after so many bytes. */
  public InputFile upTo(long bytes) {
    return new InputFile(path, entry, bytes);
  }

  /** The file that has this {@link #name}. */
  public static InputFile named(String name) {
    Matcher archived = ARCHIVED.matcher(name);
    return archived.matches() && Files.isRegularFile(Location.path(archived.group(1)))
        ? new InputFile(Location.path(archived.group(1)), archived.group(2))
        : new InputFile(Location.path(name), "");
  }

  private static List<InputFile> entries(Path archive, List<String> endings) {
    try {
      // macOS adds a shadow of each file, named with a leading dot.
      return Archives.names(archive, name -> endsIn(name, endings) && !HIDDEN.matcher(name).find())
          .stream()
          .map(name -> new InputFile(archive, name))
          .toList();
    } catch (IOException e) {
      throw new InputFile(archive, "").failure(e);
    }
  }

  private static boolean endsIn(String name, List<String> endings) {
    return endings.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith);
  }

  /** The path, or {@code archive.zip!/entry}: for messages, and as the location of a split. */
  public String name() {
    return entry.isEmpty() ? path.toString() : path + IN_ARCHIVE + entry;
  }

  /** The bytes that it takes on disk, packed if it is. */
  public long size() throws IOException {
    return entry.isEmpty() ? Files.size(path) : Archives.packedSize(path, entry);
  }

  /** The size of a file, for an estimate or for progress: 0 if it is gone. */
  public static long lengthOf(Path path) {
    try {
      return Files.size(path);
    } catch (IOException e) {
      return 0;
    }
  }

  /**
   * Whether the content is not the file's own bytes, so that it can be read only from its start.
   */
  public boolean isPacked() throws IOException {
    if (!entry.isEmpty()) {
      return true;
    }
    try (PushbackInputStream bytes = new PushbackInputStream(stored(), 2)) {
      return isGzip(bytes);
    }
  }

  /** The content, unpacked. Gzip is known by its first bytes, whatever the file is called. */
  public InputStream open() throws IOException {
    PushbackInputStream bytes = new PushbackInputStream(stored(), 2);
    try {
      InputStream content = isGzip(bytes) ? new GZIPInputStream(bytes, UNPACK_BUFFER_BYTES) : bytes;
      InputStream part = limit == Long.MAX_VALUE ? content : new LimitedStream(content, limit);
      return (content == bytes && entry.isEmpty())
          ? part
          : new UnpackedStream(part, name(), Files.size(path));
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** The content as text, in the encoding of its byte-order mark, else this one, else UTF-8. */
  public TextReader openText(Optional<Charset> encoding) throws IOException {
    InputStream content = open();
    try {
      return new TextReader(
          content, name(), encoding, "Name the file's encoding, as in encoding => 'windows-1252'.");
    } catch (IOException e) {
      content.close();
      throw e;
    }
  }

  /** The error for the user when opening or reading this file has thrown. */
  public PenstockException failure(IOException cause) {
    return (cause instanceof ZipException || cause instanceof EOFException)
        ? ErrorCode.FILE_UNREADABLE.error(
            name() + " is a packed file that is damaged, encrypted or cut short.",
            "Copy or pack it again.",
            cause)
        : Location.unreadable(path, cause);
  }

  private InputStream stored() throws IOException {
    if (!Files.readAttributes(path, BasicFileAttributes.class).isRegularFile()) {
      throw ErrorCode.FILE_UNREADABLE.error(
          path + " is a pipe or a device, which cannot be read twice.", "Save it as a file first.");
    }
    // On Windows this shares the file for writing and deleting, so its writer carries on.
    return entry.isEmpty() ? Files.newInputStream(path) : Archives.read(path, entry);
  }

  private static boolean isGzip(PushbackInputStream bytes) throws IOException {
    byte[] start = bytes.readNBytes(2);
    bytes.unread(start);
    return Arrays.equals(start, new byte[] {0x1f, (byte) 0x8b});
  }

  /** A question about a file's content. */
  @FunctionalInterface
  public interface Check {
    boolean holds(InputFile file) throws IOException;
  }

  /**
   * Cuts files into splits of about so many bytes. A file that is smaller, or is not {@code
   * divisible}, makes one, even if it is empty.
   */
  public static List<Split> splits(List<InputFile> files, int bytes, Check divisible, Task task) {
    List<Split> splits = new ArrayList<>();
    for (InputFile file : files) {
      task.checkCancelled();
      try {
        long size = file.entry.isEmpty() ? Files.size(file.path) : 0;
        long step =
            size > bytes && divisible.holds(file) ? Math.max(bytes, size / MOST_SPLITS) : size;
        long start = 0;
        do {
          splits.add(new Split(file.name(), start, Math.min(size, start + step)));
          start += step;
        } while (start < size);
      } catch (IOException e) {
        throw file.failure(e);
      }
    }
    return splits;
  }
}
