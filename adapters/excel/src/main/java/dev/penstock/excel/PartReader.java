package dev.penstock.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The text of one entry of the archive, kept within limits and tested against its checksum. */
final class PartReader extends Reader {
  private static final long ALWAYS_ALLOWED_BYTES = 64 << 20;
  private static final long LARGEST_RATIO = 200;
  private static final int LONGEST_TOKEN = 2 << 20;

  private final Path file;
  private final ZipEntry entry;
  private final CheckedInputStream bytes;
  private final Reader text;
  private long characters;
  private long tokenStart;

  PartReader(Path file, ZipFile zip, ZipEntry entry) throws IOException {
    this.file = file;
    this.entry = entry;
    long packed = Math.min(entry.getCompressedSize(), Files.size(file));
    if (entry.getSize() > Math.max(ALWAYS_ALLOWED_BYTES, LARGEST_RATIO * packed)) {
      throw ExcelErrors.pastLimit(
          file, "a part that unpacks to more than 64 MiB and " + LARGEST_RATIO + " times its size");
    }
    bytes = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
    // Given bytes, the JDK's parser prints their faults on standard error.
    PushbackInputStream start = new PushbackInputStream(bytes);
    int first = start.read();
    if (first == 0xEF) {
      start.skipNBytes(2);
    } else if (first >= 0) {
      start.unread(first);
    }
    text =
        new InputStreamReader(
            start, (first >= 0xFE ? StandardCharsets.UTF_16 : UTF_8).newDecoder());
  }

  /**
   * The parser keeps a whole tag or comment in memory, so the text between two events is bounded.
   */
  void beginToken() {
    tokenStart = characters;
  }

  @Override
  public int read(char[] into, int start, int length) throws IOException {
    int count = text.read(into, start, length);
    characters += Math.max(count, 0);
    if (characters > entry.getSize()
        || (count < 0 && bytes.getChecksum().getValue() != entry.getCrc())) {
      throw ExcelErrors.damaged(file, entry.getName() + " does not match its size and checksum");
    }
    if (characters - tokenStart > LONGEST_TOKEN) {
      throw ExcelErrors.pastLimit(file, "an XML tag of more than 2 MiB");
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
