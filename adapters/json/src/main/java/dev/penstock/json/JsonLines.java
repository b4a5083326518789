package dev.penstock.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.penstock.api.BadRow;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.records.Fields;
import dev.penstock.api.records.RecordSink;
import dev.penstock.api.records.TextWindow;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/** Reads each line by itself, so that a broken one costs no other. */
final class JsonLines {
  private final String file;
  private final RecordSink sink;
  private final RowParser rows;
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private char[] text = new char[1024];
  private int start;
  private int end;

  JsonLines(JsonSource source, String file, RecordSink sink) {
    this.file = file;
    this.sink = sink;
    this.rows = new RowParser(source.flatten(), sink);
  }

  /** Reads the lines that start before an offset. */
  void read(ByteLines lines, long before) throws IOException {
    try {
      while (lines.nextOffset() < before && sink.wantsMore() && lines.advance()) {
        if (decode(lines.line())) {
          parse(lines.number());
        } else {
          PenstockException problem =
              ErrorCode.BAD_ENCODING.error(
                  "the line holds bytes that are not UTF-8 text.",
                  "Name the file's encoding, as in encoding => 'windows-1252'.");
          sink.reject(
              new BadRow(
                  problem, file, lines.number(), null, UTF_8.decode(lines.line()).toString()));
        }
      }
    } catch (PenstockException e) {
      throw TextWindow.placed(e, file, lines.number());
    }
  }

  private boolean decode(ByteBuffer line) {
    if (text.length < line.remaining()) {
      text = new char[line.remaining()];
    }
    CharBuffer decoded = CharBuffer.wrap(text);
    boolean valid = !decoder.reset().decode(line, decoded, true).isError();
    start = 0;
    end = decoded.position();
    // Files that were joined have byte-order marks inside, and those of a crashed writer NULs.
    while (start < end && (text[start] <= ' ' || text[start] == '\uFEFF')) {
      start++;
    }
    while (start < end && text[end - 1] <= ' ') {
      end--;
    }
    return valid;
  }

  private void parse(long line) throws IOException {
    try (JsonParser parser = parser()) {
      boolean checked = false;
      for (JsonToken token = RowParser.nextAtTop(parser); token != null; ) {
        Fields fields = rows.read(parser, offset -> text[start + (int) offset]);
        token = RowParser.nextAtTop(parser);
        if (token != null && !checked) {
          checkWholeLine();
          checked = true;
        }
        sink.accept(line, fields, this::raw);
      }
    } catch (JsonProcessingException e) {
      sink.reject(new BadRow(Syntax.problem(e, Syntax.BAD_LINE), file, line, null, raw()));
    }
  }

  /** A line of several objects gives all of them or none. */
  private void checkWholeLine() throws IOException {
    try (JsonParser parser = parser()) {
      while (RowParser.nextAtTop(parser) != null) {
        parser.skipChildren();
      }
    }
  }

  private JsonParser parser() throws IOException {
    return Syntax.FACTORY.createParser(text, start, end - start);
  }

  private String raw() {
    return new String(text, start, end - start);
  }
}
