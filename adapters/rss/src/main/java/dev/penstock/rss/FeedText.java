package dev.penstock.rss;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.PenstockException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;

/** Decodes a document by what it, its server or the user declares. No byte is ever replaced. */
final class FeedText {
  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);
  private static final Pattern XML_DECLARATION =
      Pattern.compile("(?:\\s|<!--[^>]*+>)*+<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"']([^\"'>]+)[\"']");
  private static final int HEAD_BYTES = 1024;
  private static final String NAME_IT =
      "Name the right one, as in rss(..., encoding => 'windows-1252').";

  private FeedText() {}

  static String decode(FeedBytes document, Optional<Charset> chosen) {
    byte[] bytes = document.bytes();
    for (ByteOrderMark mark : MARKS) {
      if (startsWith(bytes, mark)) {
        return decode(bytes, mark.length(), Charset.forName(mark.getCharsetName()));
      }
    }
    return decode(bytes, 0, chosen.orElseGet(() -> declared(document)));
  }

  private static String decode(byte[] bytes, int start, Charset charset) {
    CharsetDecoder decoder = charset.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes, start, bytes.length - start);
    CharBuffer out = CharBuffer.allocate((int) (bytes.length * (double) decoder.maxCharsPerByte()));
    boolean failed = decoder.decode(in, out, false).isError();
    String text = out.flip().toString();
    if (failed) {
      long line = text.chars().filter(character -> character == '\n').count() + 1;
      throw FeedErrors.BAD_ENCODING.error(
          "line " + line + " has bytes that are not text in the encoding " + charset + ".",
          NAME_IT);
    }
    if (in.hasRemaining()) {
      throw FeedErrors.cutOff("it ends in the middle of a " + charset + " character");
    }
    if (text.length() > 1 && (text.charAt(0) == 0 || text.charAt(1) == 0)) {
      throw FeedErrors.BAD_ENCODING.error(
          "it starts with zero bytes, so it is not text in the encoding " + charset + ".",
          "If it is a feed, name its encoding, as in rss(..., encoding => 'UTF-16LE').");
    }
    return text;
  }

  private static boolean startsWith(byte[] bytes, ByteOrderMark mark) {
    return bytes.length >= mark.length()
        && ByteBuffer.wrap(bytes, 0, mark.length()).equals(ByteBuffer.wrap(mark.getBytes()));
  }

  private static Charset declared(FeedBytes document) {
    byte[] bytes = document.bytes();
    List<Charset> declared = new ArrayList<>();
    Matcher declaration =
        XML_DECLARATION.matcher(
            new String(bytes, 0, Math.min(bytes.length, HEAD_BYTES), ISO_8859_1));
    if (document.httpCharset() != null) {
      declared.add(named(document.httpCharset(), "its server"));
    }
    if (declaration.lookingAt()) {
      Charset charset = named(declaration.group(1), "it");
      // A declaration that reads as ASCII is not in UTF-16, though .NET writers often say so.
      declared.add(charset.name().startsWith("UTF-16") ? UTF_8 : charset);
    }
    if (declared.size() < 2 || declared.get(0).equals(declared.get(1))) {
      return declared.isEmpty() ? UTF_8 : declared.get(0);
    }
    // Servers add a default charset blindly. Of two that disagree, only UTF-8 can be put to a test.
    if (declared.remove(UTF_8) && isUtf8(bytes)) {
      return UTF_8;
    }
    return declared.get(declared.size() - 1);
  }

  private static boolean isUtf8(byte[] bytes) {
    return !UTF_8
        .newDecoder()
        .decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(bytes.length), false)
        .isError();
  }

  private static Charset named(String name, String who) {
    try {
      Charset charset = Charset.forName(name.strip());
      // As in browsers: where the two differ, the writer meant a curly quote, not a control code.
      return charset.equals(ISO_8859_1) ? Charset.forName("windows-1252") : charset;
    } catch (IllegalArgumentException e) {
      throw FeedErrors.BAD_ENCODING.error(
          who + " declares the unknown encoding " + PenstockException.quote(name) + ".",
          "Name the right one, as in rss(..., encoding => 'UTF-8').",
          e);
    }
  }
}
