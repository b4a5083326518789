package dev.penstock.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.files.FileLoader;
import dev.penstock.api.guess.ColumnNames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes row groups as they fill, or as memory runs short, and then the footer. */
final class ParquetWriter implements FileLoader.Content {
  private static final long LARGEST_GROUP_BYTES = 64 << 20;
  private static final long SMALLEST_GROUP_BYTES = 1 << 20;
  private static final long FOOTER_BYTES_PER_CHUNK = 500;
  private static final int PAGE_BYTES = 512 << 10;

  private final OutputStream out;
  private final List<Column> columns;
  private final List<StoredColumn> stored = new ArrayList<>();
  private final CompressionCodec codec;
  private final int groupRows;
  private final MessageType schema;
  private final FileMetaData footer = new FileMetaData(1, new ArrayList<>(), 0, new ArrayList<>());
  private long position = ParquetFile.MAGIC.length();
  private @Nullable Group group;

  ParquetWriter(OutputStream out, List<Column> columns, CompressionCodec codec, int groupRows)
      throws IOException {
    this.out = out;
    this.columns = columns;
    this.codec = codec;
    this.groupRows = groupRows;
    footer.setCreated_by("penstock version 0 (build 0)");
    footer.addToSchema(new SchemaElement("schema").setNum_children(columns.size()));
    List<String> names = ColumnNames.usable(columns.stream().map(Column::name).toList());
    for (int at = 0; at < columns.size(); at++) {
      Type type = columns.get(at).type();
      StoredColumn column = new StoredColumn(names.get(at), type);
      stored.add(column);
      footer.addToSchema(column.element());
      footer.addToColumn_orders(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()));
      if (column.needsNote()) {
        footer.addToKey_value_metadata(
            new KeyValue(StoredColumn.TYPE_NOTE + names.get(at)).setValue(type.kind().name()));
      }
    }
    schema =
        new MessageType(
            "schema", List.copyOf(stored.stream().map(StoredColumn::primitive).toList()));
    out.write(ParquetFile.MAGIC.getBytes(UTF_8));
  }

  @Override
  public void write(Batch batch, Task task) throws IOException {
    Vector[] vectors = columns.stream().map(batch::vector).toArray(Vector[]::new);
    for (int row = 0; row < batch.size(); row++) {
      if (group == null) {
        group = new Group();
      }
      group.add(vectors, row);
      if (group.rows == groupRows) {
        endGroup();
      }
    }
    // The library leaves the tables of its dictionaries out of its count.
    long bytes = group == null ? 0 : 2 * group.store.getAllocatedSize();
    if (bytes > 2 * LARGEST_GROUP_BYTES
        || (!task.tryHold(bytes + footerBytes()) && bytes > 2 * SMALLEST_GROUP_BYTES)) {
      endGroup();
      task.hold(footerBytes());
    }
  }

  private long footerBytes() {
    return FOOTER_BYTES_PER_CHUNK * columns.size() * footer.row_groups.size();
  }

  private void endGroup() throws IOException {
    Group full = group;
    if (full == null) {
      return;
    }
    group = null;
    full.store.flush();
    RowGroup described = new RowGroup(new ArrayList<>(), 0, full.rows).setFile_offset(position);
    for (ChunkBuffer buffer : full.chunks.values()) {
      ColumnChunk chunk = buffer.drainTo(out, position);
      position += chunk.meta_data.total_compressed_size;
      described.total_byte_size += chunk.meta_data.total_uncompressed_size;
      described.addToColumns(chunk);
    }
    footer.addToRow_groups(described.setTotal_compressed_size(position - described.file_offset));
    footer.num_rows += full.rows;
  }

  @Override
  public void end(Task task) throws IOException {
    endGroup();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer, bytes);
    bytes.writeTo(out);
    out.write(
        ByteBuffer.allocate(Integer.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(bytes.size())
            .array());
    out.write(ParquetFile.MAGIC.getBytes(UTF_8));
    out.flush();
  }

  /** The row group that is being filled. */
  private final class Group {
    private final Map<ColumnDescriptor, ChunkBuffer> chunks = new LinkedHashMap<>();
    private final List<ColumnDescriptor> descriptors = schema.getColumns();
    private final ColumnWriteStore store;
    private final ColumnWriter[] writers;
    private int rows;

    Group() {
      for (int at = 0; at < stored.size(); at++) {
        chunks.put(descriptors.get(at), new ChunkBuffer(stored.get(at), codec));
      }
      store =
          ParquetProperties.builder()
              .withPageSize(PAGE_BYTES)
              .withDictionaryPageSize(PAGE_BYTES)
              .withMinRowCountForPageSizeCheck(4)
              .withMaxRowCountForPageSizeCheck(256)
              .withSizeStatisticsEnabled(false)
              .build()
              .newColumnWriteStore(schema, chunks::get);
      writers = descriptors.stream().map(store::getColumnWriter).toArray(ColumnWriter[]::new);
    }

    void add(Vector[] vectors, int row) {
      for (int at = 0; at < vectors.length; at++) {
        Vector values = vectors[at];
        stored.get(at).write(values, row, writers[at]);
        if (values.type().isFloating()
            && !values.isNull(row)
            && Double.isNaN(values.getDouble(row))) {
          requireNonNull(chunks.get(descriptors.get(at))).sawNaN();
        }
      }
      store.endRecord();
      rows++;
    }
  }
}
