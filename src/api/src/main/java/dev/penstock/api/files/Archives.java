package dev.penstock.api.files;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.internal.UnpackedStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Lists and opens the entries of zip archives. */
final class Archives {
  private static final int MANY_ENTRIES = 100;
  private static final Executor SHORTLY = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private Archives() {}

  /** The names that pass a test, in order. */
  static List<String> names(Path archive, Predicate<String> wanted) throws IOException {
    SortedSet<String> names = new TreeSet<>();
    // Entries can overlap, so a limit on each would not bound them all.
    long allowed = UnpackedStream.allowance(Files.size(archive));
    try (ZipFile zip = open(archive)) {
      for (ZipEntry entry : zip.stream().filter(each -> wanted.test(each.getName())).toList()) {
        if (!names.add(entry.getName())) {
          throw ErrorCode.FILE_UNREADABLE.error(
              archive + " holds two files named " + PenstockException.quote(entry.getName()) + ".",
              "Unpack it, and keep the one that you want.");
        }
        allowed -= Math.max(0, entry.getSize());
        if (allowed < 0) {
          throw UnpackedStream.tooLarge(archive.toString());
        }
      }
    } catch (IllegalArgumentException e) {
      throw new ZipException("a name or comment does not decode: " + e.getMessage());
    }
    return List.copyOf(names);
  }

  static long packedSize(Path archive, String name) throws IOException {
    try (ZipFile zip = open(archive)) {
      return find(zip, name).getCompressedSize();
    }
  }

  static InputStream read(Path archive, String name) throws IOException {
    ZipFile zip = open(archive);
    try {
      return new CheckedEntry(zip, find(zip, name));
    } catch (IOException e) {
      zip.close();
      throw e;
    }
  }

  private static ZipEntry find(ZipFile zip, String name) throws NoSuchFileException {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null) {
      throw new NoSuchFileException(name);
    }
    return entry;
  }

  /**
   * The JDK reads an archive's directory again only if the file has changed or no handle on it is
   * open. So a spare handle on a large one stays for a second, to save doing that for each entry.
   */
  private static ZipFile open(Path archive) throws IOException {
    ZipFile zip = newHandle(archive);
    if (zip.size() > MANY_ENTRIES && HELD.add(archive)) {
      CompletableFuture<ZipFile> spare = new CompletableFuture<>();
      SHORTLY.execute(() -> letGo(archive, spare.join()));
      try {
        spare.complete(newHandle(archive));
      } catch (IOException e) {
        spare.complete(zip);
        throw e;
      }
    }
    return zip;
  }

  private static void letGo(Path archive, ZipFile spare) {
    HELD.remove(archive);
    try {
      spare.close();
    } catch (IOException e) {
      // Nothing was written through it, so nothing is lost.
    }
  }

  /** Names that an archive does not mark as UTF-8 are in the code page of DOS. */
  private static ZipFile newHandle(Path archive) throws IOException {
    return new ZipFile(archive.toFile(), Charset.forName("IBM437"));
  }

  /** {@link ZipFile} checks neither the size nor the checksum of what it gives. */
  private static final class CheckedEntry extends CheckedInputStream {
    private final ZipFile zip;
    private final long checksum;
    private long left;

    CheckedEntry(ZipFile zip, ZipEntry entry) throws IOException {
      super(zip.getInputStream(entry), new CRC32());
      this.zip = zip;
      this.checksum = entry.getCrc();
      this.left = entry.getSize();
    }

    @Override
    public int read() throws IOException {
      int value = super.read();
      check(value < 0 ? -1 : 1);
      return value;
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
      int count = super.read(into, start, length);
      check(count);
      return count;
    }

    private void check(int count) throws ZipException {
      left -= Math.max(count, 0);
      if (left < 0 || ((left == 0 || count < 0) && getChecksum().getValue() != checksum)) {
        throw new ZipException("an entry does not match its size or checksum");
      }
    }

    @Override
    public void close() throws IOException {
      zip.close();
    }
  }
}
