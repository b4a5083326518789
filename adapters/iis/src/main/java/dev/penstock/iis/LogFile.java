package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** An open log, as bytes in which blanks, digits and line ends are those of ASCII. */
final class LogFile implements Closeable {
  private static final int MARK_BYTES = 4;
  private static final int GZIP_BUFFER_BYTES = 64 << 10;

  private final String name;
  private final FileChannel channel;
  private final InputStream text;
  private final Charset charset;
  private final boolean seekable;

  private LogFile(Path path, FileChannel channel, Optional<Charset> encoding) throws IOException {
    this.name = path.toString();
    this.channel = channel;
    PushbackInputStream bytes = peekable(Channels.newInputStream(channel));
    boolean packed = peek(bytes).startsWith("\037\213");
    if (packed) {
      bytes = peekable(new GZIPInputStream(bytes, GZIP_BUFFER_BYTES));
    }
    Charset written = charsetOf(peek(bytes), encoding);
    boolean recoded = !extendsAscii(written);
    this.text = recoded ? new Utf8Stream(bytes, written) : bytes;
    this.charset = recoded ? UTF_8 : written;
    this.seekable = !packed && !recoded;
  }

  /** On Windows a channel shares the file for writing and deleting, so IIS carries on. */
  static LogFile open(Path path, Optional<Charset> encoding) throws IOException {
    if (!Files.readAttributes(path, BasicFileAttributes.class).isRegularFile()) {
      throw ErrorCode.FILE_UNREADABLE.error(
          path + " is a pipe or a device, which cannot be read twice.", "Save it as a file first.");
    }
    FileChannel channel = FileChannel.open(path);
    try {
      return new LogFile(path, channel, encoding);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  /** The error for the user when opening or reading a log has thrown. */
  static PenstockException failure(Path path, IOException cause) {
    if (cause instanceof CharacterCodingException) {
      return IisErrors.BAD_ENCODING.error(
          path + " holds bytes that are not text in its encoding.",
          "Check the encoding argument, or save the file again as UTF-8.",
          cause);
    }
    if (cause instanceof ZipException || cause instanceof EOFException) {
      return ErrorCode.FILE_UNREADABLE.error(
          path + " is a gzip file that is damaged or cut short.", "Copy or pack it again.", cause);
    }
    return Location.unreadable(path, cause);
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

  long size() throws IOException {
    return channel.size();
  }

  /** The text of a seekable file from a position on. It ends the use of any earlier stream. */
  InputStream textFrom(long position) throws IOException {
    return Channels.newInputStream(channel.position(position));
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private Charset charsetOf(String start, Optional<Charset> encoding) {
    if (start.equals("PK\003\004")) {
      throw IisErrors.OTHER_FORMAT.error(
          name + " is a zip archive.",
          "Unpack it first. Logs packed with gzip are read as they are.");
    }
    if (start.startsWith("\357\273\277")) {
      return UTF_8;
    }
    if (start.equals("\377\376\0\0") || start.equals("\0\0\376\377")) {
      return Charset.forName("UTF-32");
    }
    if (start.startsWith("\377\376") || start.startsWith("\376\377")) {
      return start.startsWith("\377") ? UTF_16LE : UTF_16BE;
    }
    Charset charset = encoding.orElse(UTF_8);
    if ((start.startsWith("#\0") || start.startsWith("\0#\0")) && extendsAscii(charset)) {
      throw IisErrors.BAD_ENCODING.error(
          name + " looks like UTF-16 with no byte-order mark.",
          "Add encoding => '" + (start.startsWith("#") ? UTF_16LE : UTF_16BE) + "'.");
    }
    return charset;
  }

  private static boolean extendsAscii(Charset charset) {
    byte[] ascii = new byte[128];
    for (int code = 0; code < ascii.length; code++) {
      ascii[code] = (byte) code;
    }
    return new String(ascii, charset).equals(new String(ascii, ISO_8859_1));
  }

  private static PushbackInputStream peekable(InputStream bytes) {
    return new PushbackInputStream(bytes, MARK_BYTES);
  }

  /** The first few bytes, a character each. */
  private static String peek(PushbackInputStream bytes) throws IOException {
    byte[] start = bytes.readNBytes(MARK_BYTES);
    bytes.unread(start);
    return new String(start, ISO_8859_1);
  }
}
