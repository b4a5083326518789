package dev.penstock.parquet;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.guess.ColumnNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** An open file, and what its footer says. */
final class ParquetFile implements AutoCloseable {
  static final String MAGIC = "PAR1";

  private static final int TAIL_BYTES = 8;

  private final Path path;
  private final FileChannel channel;
  private final FileMetaData footer;
  private final Map<String, Field> columns = new LinkedHashMap<>();
  private final Map<String, Field> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private ParquetFile(Path path, FileChannel channel) throws IOException {
    this.path = path;
    this.channel = channel;
    footer = readFooter(channel);
    Map<String, String> notes = new HashMap<>();
    for (KeyValue note : requireNonNullElse(footer.key_value_metadata, List.<KeyValue>of())) {
      notes.put(note.key, requireNonNullElse(note.value, ""));
    }
    SchemaReader schema = new SchemaReader(footer.schema, notes);
    List<Field> fields = schema.columns();
    List<String> names = ColumnNames.usable(fields.stream().map(Field::name).toList());
    for (int at = 0; at < fields.size(); at++) {
      columns.put(names.get(at), fields.get(at));
    }
    byName.putAll(columns);
    long rows = 0;
    for (RowGroup group : footer.row_groups) {
      ParquetErrors.require(
          group.num_rows >= 0 && group.columns.size() == schema.leafCount(),
          "a row group does not match the schema");
      rows += group.num_rows;
    }
    // Some writers leave the total at zero.
    ParquetErrors.require(
        footer.num_rows == 0 || rows == footer.num_rows, "its counts of rows disagree");
  }

  static ParquetFile open(Path path) {
    return ParquetErrors.guarded(
        path,
        () -> {
          if (!Files.isRegularFile(path)) {
            throw ErrorCode.FILE_UNREADABLE.error(
                "it is gone, or is a pipe or a device.", "Save it as a file first.");
          }
          FileChannel channel = FileChannel.open(path);
          ParquetFile file = null;
          try {
            file = new ParquetFile(path, channel);
            return file;
          } finally {
            if (file == null) {
              channel.close();
            }
          }
        });
  }

  private static FileMetaData readFooter(FileChannel channel) throws IOException {
    long size = channel.size();
    String head = latin(read(channel, 0, (int) Math.min(size, MAGIC.length())));
    if (head.equals("PARE")) {
      throw encrypted();
    }
    if (!head.equals(MAGIC)) {
      boolean packed = head.startsWith("PK") || head.startsWith("\u001f\u008b");
      throw ParquetErrors.OTHER_FORMAT.error(
          size == 0
              ? "the file is empty."
              : packed ? "this is a zip or gzip archive." : "this is not a Parquet file.",
          size == 0
              ? "Write it again."
              : packed
                  ? "Unpack it first."
                  : "Use the source for its format, such as csv or json.");
    }
    long room = size - MAGIC.length() - TAIL_BYTES;
    if (room < 0 || !latin(read(channel, size - MAGIC.length(), MAGIC.length())).equals(MAGIC)) {
      throw ParquetErrors.DAMAGED.error(
          "the file is cut short: it has no footer.",
          "Wait until it has been written, or copy it again.");
    }
    int length =
        ByteBuffer.wrap(read(channel, size - TAIL_BYTES, Integer.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getInt();
    ParquetErrors.require(length > 0 && length <= room, "its footer has an impossible length");
    Footers.checkLength(length);
    return Footers.decode(read(channel, size - TAIL_BYTES - length, length));
  }

  private static PenstockException encrypted() {
    return ErrorCode.NOT_SUPPORTED.error(
        "the data is encrypted.", "Have its owner write it without encryption.");
  }

  private static String latin(byte[] bytes) {
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  private static byte[] read(FileChannel channel, long start, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      ParquetErrors.require(
          channel.read(bytes, start + bytes.position()) >= 0, "a page lies past its end");
    }
    return bytes.array();
  }

  byte[] read(long start, int length) throws IOException {
    return read(channel, start, length);
  }

  /** The bytes from a place on. The stream is good until the next is asked for. */
  InputStream from(long start) throws IOException {
    return Channels.newInputStream(channel.position(start));
  }

  Path path() {
    return path;
  }

  Map<String, Field> columns() {
    return columns;
  }

  @Nullable Field column(String name) {
    return byName.get(name);
  }

  long rows() {
    return footer.row_groups.stream().mapToLong(RowGroup::getNum_rows).sum();
  }

  List<RowGroup> groups() {
    return footer.row_groups;
  }

  String writer() {
    return requireNonNullElse(footer.created_by, "");
  }

  /** Whether a leaf's least and greatest values are said to follow the order of its type. */
  boolean isOrdered(Leaf leaf) {
    return footer.column_orders != null
        && leaf.index() < footer.column_orders.size()
        && footer.column_orders.get(leaf.index()).isSetTYPE_ORDER();
  }

  static ColumnMetaData chunk(RowGroup group, Leaf leaf) {
    ColumnChunk chunk = group.columns.get(leaf.index());
    if (chunk.isSetCrypto_metadata()) {
      throw encrypted();
    }
    if (chunk.isSetFile_path() && !chunk.file_path.isEmpty()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "this is a summary of other files.", "Read their folder.");
    }
    ParquetErrors.require(chunk.isSetMeta_data(), "a column is not described");
    return chunk.meta_data;
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw Location.unreadable(path, e);
    }
  }
}
