package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.ErrorCode;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Iterator;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Decodes the record that a splitter stands at, and has commons-csv take it apart. */
final class RecordParser {
  static final int MOST_COLUMNS = 20_000;

  private final RecordSplitter records;
  private final Dialect dialect;
  private final CSVFormat format;
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final Feed feed = new Feed();
  private CharBuffer text = CharBuffer.allocate(1024);
  private @Nullable Iterator<CSVRecord> parser;

  RecordParser(RecordSplitter records, Dialect dialect) {
    this.records = records;
    this.dialect = dialect;
    boolean quotes = dialect.quote() != Dialect.NONE;
    this.format =
        CSVFormat.RFC4180
            .builder()
            // With no separator only quoted records are parsed, so any letter can stand in.
            .setDelimiter(dialect.separator() == Dialect.NONE ? 'x' : (char) dialect.separator())
            .setQuote(quotes ? Character.valueOf((char) dialect.quote()) : null)
            // In this mode an empty field is null, and two quotes are empty text.
            .setQuoteMode(QuoteMode.ALL_NON_NULL)
            .setIgnoreSurroundingSpaces(dialect.padded())
            .get();
  }

  /** The values, null where a field is empty; or no array if the record's quotes are faulty. */
  @Nullable String @Nullable [] values() throws IOException {
    if (records.fields() > MOST_COLUMNS) {
      throw ErrorCode.TOO_LARGE.error(
          records.name() + " line " + records.line() + " has more than 20,000 values.",
          "Check the separator, and that the file has line ends.");
    }
    PlainRecords plain = plainFields();
    return plain != null ? plain.values() : parse();
  }

  /** The fields of a record that needs no parser, once they are known to be text. */
  @Nullable PlainRecords plainFields() {
    PlainRecords plain = records.plain();
    if (plain != null && !plain.isAscii()) {
      decode();
    }
    return plain;
  }

  /** As {@link #values}, but always by commons-csv. */
  @Nullable String @Nullable [] parse() throws IOException {
    decode();
    if (records.fault() != RecordSplitter.Fault.NONE) {
      return null;
    }
    if (dialect.separator() == Dialect.NONE && records.quotedFields() == 0) {
      return new @Nullable String[] {text.position() == 0 ? null : text.flip().toString()};
    }
    text.put('\n').flip();
    Iterator<CSVRecord> parsed = parser == null ? format.parse(feed).iterator() : parser;
    parser = null;
    try {
      String[] values = parsed.next().values();
      // The parser skips more kinds of space than the splitter, and so may see other quotes.
      if (dialect.padded() && records.lines() > 1) {
        return parsed.hasNext() ? null : values;
      }
      parser = parsed;
      return values;
    } catch (UncheckedIOException e) {
      return null;
    }
  }

  /** The record as it is written. */
  String raw() {
    return UTF_8.decode(records.bytes()).toString();
  }

  private void decode() {
    ByteBuffer bytes = records.bytes();
    if (bytes.remaining() >= text.capacity()) {
      text = CharBuffer.allocate(bytes.remaining() + 1024);
    }
    if (decoder.reset().decode(bytes, text.clear(), true).isError()) {
      long line = records.line() + text.flip().chars().filter(sign -> sign == '\n').count();
      throw ErrorCode.BAD_ENCODING.error(
          records.name() + " line " + line + " holds bytes that are not UTF-8 text.",
          "Name the file's encoding, as in encoding => 'windows-1252'.");
    }
  }

  /** Hands the parser one record at a time. It reads no further than the line end it is given. */
  private final class Feed extends Reader {
    @Override
    public int read(char[] into, int start, int length) {
      int count = Math.min(length, text.remaining());
      text.get(into, start, count);
      return count == 0 ? -1 : count;
    }

    @Override
    public void close() {}
  }
}
