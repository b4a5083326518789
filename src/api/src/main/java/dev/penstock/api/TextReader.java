package dev.penstock.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.internal.UnpackedStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Decodes a file. Bytes that do not decode throw, with their line, once the text before is read.
 */
public final class TextReader extends Reader {
  private static final Map<String, Charset> MARKS = marks();
  private static final int LONGEST_MARK = 4;

  private final InputStream content;
  private final String name;
  private final String wayOut;
  private final CharsetDecoder decoder;
  private final int markBytes;
  private final ByteBuffer bytes = ByteBuffer.allocate(8 << 10);
  private final CharBuffer chars = CharBuffer.allocate(8 << 10).flip();
  private boolean ended;
  private long line = 1;
  private char previous;

  /**
   * Reads in the encoding of the byte-order mark, else this one, else UTF-8.
   *
   * @param wayOut what the user can do about bytes that do not decode
   */
  public TextReader(InputStream content, String name, Optional<Charset> encoding, String wayOut)
      throws IOException {
    this.wayOut = wayOut;
    this.content = content;
    this.name = name;
    byte[] start = content.readNBytes(LONGEST_MARK);
    String mark =
        MARKS.keySet().stream()
            .filter(HexFormat.of().formatHex(start)::startsWith)
            .findFirst()
            .orElse("");
    this.markBytes = mark.length() / 2;
    this.decoder = MARKS.getOrDefault(mark, encoding.orElse(UTF_8)).newDecoder();
    bytes.put(start).flip().position(markBytes);
  }

  /** In the order to try them, since the mark of UTF-32LE starts with that of UTF-16LE. */
  private static Map<String, Charset> marks() {
    Map<String, Charset> marks = new LinkedHashMap<>();
    marks.put("efbbbf", UTF_8);
    marks.put("fffe0000", Charset.forName("UTF-32LE"));
    marks.put("0000feff", Charset.forName("UTF-32BE"));
    marks.put("fffe", StandardCharsets.UTF_16LE);
    marks.put("feff", StandardCharsets.UTF_16BE);
    return marks;
  }

  /** The encoding in use. */
  public Charset charset() {
    return decoder.charset();
  }

  /** The length of the byte-order mark, which is not part of the text; 0 if there is none. */
  public int markBytes() {
    return markBytes;
  }

  /** Whether the content is not the file's own bytes, because that is gzipped or zipped. */
  public boolean isPacked() {
    return content instanceof UnpackedStream;
  }

  /** The content's bytes, with any byte-order mark, for a reader that has read no text. */
  public InputStream undecoded() throws IOException {
    PushbackInputStream whole = new PushbackInputStream(content, LONGEST_MARK);
    whole.unread(bytes.array(), 0, bytes.limit());
    return whole;
  }

  @Override
  public int read(char[] into, int start, int length) throws IOException {
    if (!chars.hasRemaining() && !decodeMore()) {
      return -1;
    }
    int count = Math.min(length, chars.remaining());
    chars.get(into, start, count);
    for (int at = start; at < start + count; at++) {
      if (into[at] == '\r' || (into[at] == '\n' && previous != '\r')) {
        line++;
      }
      previous = into[at];
    }
    return count;
  }

  private boolean decodeMore() throws IOException {
    chars.clear();
    CoderResult result = decoder.decode(bytes, chars, ended);
    while (chars.position() == 0 && result.isUnderflow() && !ended) {
      bytes.compact();
      int count = content.read(bytes.array(), bytes.position(), bytes.remaining());
      ended = count < 0;
      bytes.position(bytes.position() + Math.max(count, 0)).flip();
      result = decoder.decode(bytes, chars, ended);
    }
    if (!chars.flip().hasRemaining() && result.isError()) {
      throw ErrorCode.BAD_ENCODING.error(
          name + " line " + line + " holds bytes that are not " + charset() + " text.", wayOut);
    }
    return chars.hasRemaining();
  }

  @Override
  public void close() throws IOException {
    content.close();
  }
}
