package dev.penstock.csv;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import org.jspecify.annotations.Nullable;

/** The encoding of a text file that is being written. */
final class OutputText {
  private final Charset charset;
  private final boolean marked;
  private final @Nullable CharsetEncoder narrow;

  OutputText(Charset charset, boolean byteOrderMark) {
    boolean unicode = charset.name().contains("UTF-");
    if (!charset.canEncode() || (byteOrderMark && !unicode)) {
      throw ErrorCode.BAD_ARGUMENT.error(
          charset + (charset.canEncode() ? " has no byte-order mark." : " can only be read."),
          "Use the encoding 'utf-8'.");
    }
    this.charset = charset;
    // Some encodings, such as UTF-16, write their mark unasked.
    this.marked =
        byteOrderMark && "aa".getBytes(charset).length == 2 * "a".getBytes(charset).length;
    this.narrow = unicode ? null : charset.newEncoder();
  }

  Writer open(OutputStream out) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, charset.newEncoder()));
    text.write(marked ? "\uFEFF" : "");
    return text;
  }

  boolean holdsAllText() {
    return narrow == null;
  }

  /** The error for a text that the encoding cannot hold, or null if it can. */
  @Nullable PenstockException refusal(String text) {
    return narrow == null || narrow.canEncode(text)
        ? null
        : ErrorCode.BAD_ENCODING.error(
            PenstockException.quote(text)
                + " holds a character that "
                + charset
                + " does not have.",
            "Use the encoding 'utf-8', or replace the character.");
  }
}
