package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.TextReader;
import dev.penstock.api.files.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An open log, as bytes in which blanks, digits and line ends are those of ASCII. */
final class LogFile implements Closeable {
  private static final int TELLING_BYTES = 4;
  private static final Pattern WIDE_TEXT = Pattern.compile("([!-~]\0){2}|(\0[!-~]){2}");

  private final InputFile input;
  private final String name;
  private final InputStream text;
  private final Charset charset;
  private final boolean seekable;
  private boolean isUnread;
  private @Nullable FileChannel channel;

  private LogFile(InputFile input, TextReader reader) throws IOException {
    this.input = input;
    this.name = input.name();
    boolean recoded = !reader.charset().equals(UTF_8) && !extendsAscii(reader.charset());
    this.text = recoded ? new Utf8Stream(reader) : checked(reader.undecoded());
    this.charset = recoded ? UTF_8 : reader.charset();
    this.seekable = !recoded && !reader.isPacked();
    this.isUnread = true;
  }

  private LogFile(LogFile earlier) {
    this.input = earlier.input;
    this.name = earlier.name;
    this.text = InputStream.nullInputStream();
    this.charset = earlier.charset;
    this.seekable = true;
  }

  static LogFile open(InputFile input, Optional<Charset> encoding) throws IOException {
    TextReader reader = input.openText(encoding);
    try {
      return new LogFile(input, reader);
    } catch (IOException | RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  /** A seekable file again, for {@link #textFrom} alone, with no second look at its start. */
  LogFile reopen() {
    return new LogFile(this);
  }

  InputFile input() {
    return input;
  }

  String name() {
    return name;
  }

  /** The encoding of the bytes that this gives. */
  Charset charset() {
    return charset;
  }

  /** The whole text. It can be read once. */
  InputStream text() {
    return text;
  }

  /** Whether the text is the file's own bytes, so that reading can start anywhere. */
  boolean isSeekable() {
    return seekable;
  }

  /** Whether the text's offsets are not those of the file's content. */
  boolean isRecoded() {
    return text instanceof Utf8Stream;
  }

  /** The text of a seekable file from a position on. It ends the use of any earlier such stream. */
  InputStream textFrom(long position) throws IOException {
    boolean isOpenThere = position == 0 && isUnread;
    isUnread = false;
    return isOpenThere ? text : Channels.newInputStream(channel().position(position));
  }

  @Override
  public void close() throws IOException {
    try (text) {
      if (channel != null) {
        channel.close();
      }
    }
  }

  /** On Windows a channel shares the file for writing and deleting, so IIS carries on. */
  private FileChannel channel() throws IOException {
    if (channel == null) {
      channel = FileChannel.open(input.path());
    }
    return channel;
  }

  /** Refuses by name what would otherwise be a heap of bad lines. */
  private InputStream checked(InputStream content) throws IOException {
    PushbackInputStream bytes = new PushbackInputStream(content, TELLING_BYTES);
    byte[] first = bytes.readNBytes(TELLING_BYTES);
    bytes.unread(first);
    String start = new String(first, ISO_8859_1);
    if (start.equals("PK\003\004")) {
      throw IisErrors.OTHER_FORMAT.error(
          name + " is a zip archive.", "Give it a name that ends in .zip, or unpack it.");
    }
    if (WIDE_TEXT.matcher(start).matches()) {
      throw IisErrors.BAD_ENCODING.error(
          name + " looks like UTF-16 with no byte-order mark.",
          "Add encoding => '" + (first[0] == 0 ? UTF_16BE : UTF_16LE) + "'.");
    }
    return bytes;
  }

  private static boolean extendsAscii(Charset charset) {
    byte[] ascii = new byte[128];
    for (int code = 0; code < ascii.length; code++) {
      ascii[code] = (byte) code;
    }
    return new String(ascii, charset).equals(new String(ascii, ISO_8859_1));
  }
}
