package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;

/** Fills a text column. ASCII is borrowed from the block as it stands. */
final class TextDecoder implements Decoder {
  private static final int MOST_BYTES_PER_CHAR = 3;

  private final Spans spans = new Spans();
  private final int field;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private CharsetDecoder decoder = UTF_8.newDecoder();
  private ByteBuffer written = ByteBuffer.allocate(0);
  private CharBuffer chars = CharBuffer.allocate(0);
  private ByteBuffer encoded = ByteBuffer.allocate(0);

  TextDecoder(int field) {
    this.field = field;
  }

  @Override
  public void decode(Run run, Vector into) {
    byte[] bytes = run.bytes();
    boolean ascii = run.isAscii();
    int size = run.size();
    boolean quotes = run.mayHaveQuotes();
    run.locate(field, spans);
    for (int row = 0; row < size; row++) {
      int start = spans.starts[row];
      if (start == Run.ABSENT) {
        continue;
      }
      int end = spans.ends[row];
      if ((ascii || Words.isAscii(bytes, start, end)) && !(quotes && run.isQuoted(row, field))) {
        into.borrowBytes(row, bytes, start, end - start);
      } else if (recode(run, row, start, end)) {
        into.setBytes(row, encoded.array(), 0, encoded.position());
      } else {
        run.fail(row, run.fieldName(field), undecodable(run, start, end));
        return;
      }
    }
  }

  @Override
  public boolean canFail(Run run) {
    return !run.isAscii();
  }

  /** Leaves a value's UTF-8 in {@code encoded}. False if its bytes do not decode. */
  private boolean recode(Run run, int row, int start, int end) {
    int length = end - start;
    if (written.capacity() < length) {
      written = ByteBuffer.allocate(2 * length);
      chars = CharBuffer.allocate(2 * written.capacity());
      encoded = ByteBuffer.allocate(MOST_BYTES_PER_CHAR * chars.capacity());
    }
    if (run.isQuoted(row, field)) {
      written.clear().limit(Quotes.undouble(run.bytes(), start, end, written.array()));
    } else {
      written.clear().put(run.bytes(), start, length).flip();
    }
    if (!decoder.charset().equals(run.file().charset())) {
      decoder = run.file().charset().newDecoder();
    }
    return decoder.reset().decode(written, chars.clear(), true).isUnderflow()
        && decoder.flush(chars).isUnderflow()
        && encoder.reset().encode(chars.flip(), encoded.clear(), true).isUnderflow();
  }

  private static PenstockException undecodable(Run run, int start, int end) {
    Charset charset = run.file().charset();
    String value = new String(run.bytes(), start, end - start, charset);
    return IisErrors.BAD_ENCODING.error(
        PenstockException.quote(value) + " holds bytes that are not " + charset + ".",
        charset.equals(UTF_8)
            ? "Name the server's code page, as in encoding => 'windows-1252'."
            : "Give the encoding that the server wrote, or leave encoding out for UTF-8.");
  }
}
