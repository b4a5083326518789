package dev.penstock.parquet;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, read one at a time, however large the group. */
final class ChunkPages implements PageReader {
  static final int LARGEST_PAGE = 256 << 20;
  private static final int HEADER_BUFFER = 512;

  private final ParquetFile file;
  private final ColumnMetaData chunk;
  private final LongConsumer memory;
  private long position;
  private long pageBytes;

  /** Tells {@code memory} of each change in the bytes kept, before it takes them. */
  ChunkPages(ParquetFile file, ColumnMetaData chunk, LongConsumer memory) {
    this.file = file;
    this.chunk = chunk;
    this.memory = memory;
    long dictionary = chunk.dictionary_page_offset;
    position =
        dictionary > 0 && dictionary < chunk.data_page_offset ? dictionary : chunk.data_page_offset;
  }

  @Override
  public long getTotalValueCount() {
    return chunk.num_values;
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    try {
      long start = position;
      PageHeader header = header();
      if (header.type != PageType.DICTIONARY_PAGE) {
        position = start;
        return null;
      }
      DictionaryPageHeader dictionary = header.dictionary_page_header;
      ParquetErrors.require(
          dictionary.num_values <= header.uncompressed_page_size, "a dictionary is too short");
      // Numbers are copied into an array; each text gets an object that points into the page.
      long each = chunk.type.name().endsWith("BYTE_ARRAY") ? 32 : 0;
      memory.accept(header.uncompressed_page_size + each * dictionary.num_values);
      return new DictionaryPage(
          unpacked(header), dictionary.num_values, encoding(dictionary.encoding));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public DataPage readPage() {
    try {
      PageHeader header = header();
      while (header.type == PageType.INDEX_PAGE || valueCount(header) == 0) {
        position += header.compressed_page_size;
        header = header();
      }
      memory.accept(header.uncompressed_page_size - pageBytes);
      pageBytes = header.uncompressed_page_size;
      if (header.type == PageType.DATA_PAGE_V2) {
        return secondVersion(header);
      }
      DataPageHeader page = header.data_page_header;
      return new DataPageV1(
          unpacked(header),
          page.num_values,
          header.uncompressed_page_size,
          null,
          encoding(page.repetition_level_encoding),
          encoding(page.definition_level_encoding),
          encoding(page.encoding));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int valueCount(PageHeader header) {
    return header.type == PageType.DATA_PAGE_V2
        ? header.data_page_header_v2.num_values
        : header.data_page_header.num_values;
  }

  /** Here the levels stand before the values, and are not compressed. */
  private DataPage secondVersion(PageHeader header) throws IOException {
    DataPageHeaderV2 page = header.data_page_header_v2;
    byte[] stored = stored(header);
    int repetitions = page.repetition_levels_byte_length;
    int levels = repetitions + page.definition_levels_byte_length;
    CompressionCodec codec = page.is_compressed ? chunk.codec : CompressionCodec.UNCOMPRESSED;
    return DataPageV2.uncompressed(
        page.num_rows,
        page.num_nulls,
        page.num_values,
        BytesInput.from(stored, 0, repetitions),
        BytesInput.from(stored, repetitions, levels - repetitions),
        encoding(page.encoding),
        BytesInput.from(
            Codecs.unpack(codec, stored, levels, header.uncompressed_page_size - levels)),
        null);
  }

  private PageHeader header() throws IOException {
    InputStream in = new BufferedInputStream(file.from(position), HEADER_BUFFER);
    PageHeader header =
        Util.readPageHeader(
            new InputStream() {
              @Override
              public int read() throws IOException {
                position++;
                return in.read();
              }

              @Override
              public int read(byte[] into, int start, int length) throws IOException {
                int count = in.read(into, start, length);
                position += count;
                return count;
              }
            });
    ParquetErrors.require(
        header.compressed_page_size >= 0
            && header.uncompressed_page_size >= 0
            && header.compressed_page_size <= chunk.total_compressed_size,
        "a page has an impossible length");
    if (Math.max(header.compressed_page_size, header.uncompressed_page_size) > LARGEST_PAGE) {
      throw ParquetErrors.PAST_LIMIT.error(
          "it has a page of more than 256 MiB.", "Write it with smaller pages or row groups.");
    }
    return header;
  }

  private BytesInput unpacked(PageHeader header) throws IOException {
    return BytesInput.from(
        Codecs.unpack(chunk.codec, stored(header), 0, header.uncompressed_page_size));
  }

  private byte[] stored(PageHeader header) throws IOException {
    byte[] bytes = file.read(position, header.compressed_page_size);
    position += bytes.length;
    ParquetErrors.require(
        !header.isSetCrc() || header.crc == checksum(bytes), "a page fails its checksum");
    return bytes;
  }

  static int checksum(byte[] bytes) {
    CRC32 sum = new CRC32();
    sum.update(bytes);
    return (int) sum.getValue();
  }

  private static Encoding encoding(Enum<?> stored) {
    return Encoding.valueOf(stored.name());
  }
}
