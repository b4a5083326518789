package dev.penstock.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** Keeps the compressed pages of one column until its row group is whole. */
final class ChunkBuffer implements PageWriter {
  private static final int LONGEST_BOUND = 256;

  private final StoredColumn column;
  private final CompressionCodec codec;
  private final Deque<byte[]> parts = new ArrayDeque<>();
  private final Set<org.apache.parquet.format.Encoding> encodings = new TreeSet<>();
  private final Statistics<?> statistics;
  private boolean hasNaN;
  private long values;
  private long storedBytes;
  private long plainBytes;
  private long dictionaryBytes;

  ChunkBuffer(StoredColumn column, CompressionCodec codec) {
    this.column = column;
    this.codec = codec;
    this.statistics = Statistics.createStats(column.primitive());
  }

  /** Readers differ on where NaN sorts, so a chunk that has one states no bounds. */
  void sawNaN() {
    hasNaN = true;
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int count,
      int rows,
      Statistics<?> seen,
      SizeStatistics sizes,
      GeospatialStatistics places,
      Encoding repetitions,
      Encoding definitions,
      Encoding data)
      throws IOException {
    writePage(bytes, count, seen, repetitions, definitions, data);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int count,
      int rows,
      Statistics<?> seen,
      Encoding repetitions,
      Encoding definitions,
      Encoding data)
      throws IOException {
    writePage(bytes, count, seen, repetitions, definitions, data);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int count,
      Statistics<?> seen,
      Encoding repetitions,
      Encoding definitions,
      Encoding data)
      throws IOException {
    // No column repeats, so no such levels are stored, whatever the library calls their encoding.
    PageHeader header =
        new PageHeader()
            .setType(PageType.DATA_PAGE)
            .setData_page_header(
                new DataPageHeader(count, used(data), used(definitions), used(Encoding.RLE)));
    parts.addLast(page(header, bytes));
    statistics.mergeStatistics(seen);
    values += count;
  }

  @Override
  public void writePageV2(
      int rows,
      int nulls,
      int count,
      BytesInput repetitions,
      BytesInput definitions,
      Encoding encoding,
      BytesInput data,
      Statistics<?> seen) {
    throw new UnsupportedOperationException("only pages of the first version are asked for");
  }

  @Override
  public void writeDictionaryPage(DictionaryPage dictionary) throws IOException {
    PageHeader header =
        new PageHeader()
            .setType(PageType.DICTIONARY_PAGE)
            .setDictionary_page_header(
                new DictionaryPageHeader(
                    dictionary.getDictionarySize(), used(dictionary.getEncoding())));
    byte[] page = page(header, dictionary.getBytes());
    parts.addFirst(page);
    dictionaryBytes = page.length;
  }

  private org.apache.parquet.format.Encoding used(Encoding encoding) {
    org.apache.parquet.format.Encoding stored =
        org.apache.parquet.format.Encoding.valueOf(encoding.name());
    encodings.add(stored);
    return stored;
  }

  private byte[] page(PageHeader header, BytesInput content) throws IOException {
    if (content.size() > ChunkPages.LARGEST_PAGE) {
      throw ParquetErrors.PAST_LIMIT.error(
          "the values of " + column.element().name + " make a page of more than 256 MiB.",
          "Shorten them, or set a smaller row_group_size.");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) content.size());
    content.writeAllTo(bytes);
    byte[] packed = Codecs.pack(codec, bytes.toByteArray());
    header
        .setUncompressed_page_size(bytes.size())
        .setCompressed_page_size(packed.length)
        .setCrc(ChunkPages.checksum(packed));
    bytes.reset();
    Util.writePageHeader(header, bytes);
    plainBytes += (long) bytes.size() + header.uncompressed_page_size;
    bytes.write(packed);
    storedBytes += bytes.size();
    return bytes.toByteArray();
  }

  /** Writes the pages, which will start at this place in the file, and describes them. */
  ColumnChunk drainTo(OutputStream out, long start) throws IOException {
    while (!parts.isEmpty()) {
      out.write(parts.removeFirst());
    }
    ColumnMetaData chunk =
        new ColumnMetaData(
            column.element().type,
            List.copyOf(encodings),
            List.of(column.element().name),
            codec,
            values,
            plainBytes,
            storedBytes,
            start + dictionaryBytes);
    if (dictionaryBytes > 0) {
      chunk.setDictionary_page_offset(start);
    }
    chunk.setStatistics(
        new org.apache.parquet.format.Statistics().setNull_count(statistics.getNumNulls()));
    if (statistics.hasNonNullValue() && !hasNaN && statistics.isSmallerThan(2L * LONGEST_BOUND)) {
      chunk
          .statistics
          .setMin_value(statistics.getMinBytes())
          .setMax_value(statistics.getMaxBytes());
    }
    return new ColumnChunk(0).setMeta_data(chunk);
  }

  @Override
  public long getMemSize() {
    return storedBytes;
  }

  @Override
  public long allocatedSize() {
    return storedBytes;
  }

  @Override
  public String memUsageString(String prefix) {
    return prefix + " " + storedBytes + " bytes";
  }
}
