package dev.penstock.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.testing.Sql;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
  private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

  @TempDir Path folder;

  /** Columns of integers with one row, which all share a page that claims this unpacked size. */
  private Path file(int columns, int pageBytes, String writer) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(MAGIC);
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE, pageBytes, 4)
            .setData_page_header(new DataPageHeader(1, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
        out);
    out.write(new byte[] {7, 0, 0, 0});
    int data = out.size();
    List<SchemaElement> schema =
        new ArrayList<>(List.of(new SchemaElement("r").setNum_children(columns)));
    List<ColumnChunk> chunks = new ArrayList<>();
    for (int at = 0; at < columns; at++) {
      schema.add(
          new SchemaElement("c" + at)
              .setType(Type.INT32)
              .setRepetition_type(FieldRepetitionType.REQUIRED));
      chunks.add(
          new ColumnChunk(4)
              .setMeta_data(
                  new ColumnMetaData(
                      Type.INT32,
                      List.of(Encoding.PLAIN),
                      List.of("c" + at),
                      CompressionCodec.UNCOMPRESSED,
                      1,
                      data,
                      data,
                      4)));
    }
    Util.writeFileMetaData(
        new FileMetaData(1, schema, 1, List.of(new RowGroup(chunks, data, 1)))
            .setCreated_by(writer),
        out);
    out.write(tail(out.size() - data));
    return Files.write(folder.resolve("a.parquet"), out.toByteArray());
  }

  private static byte[] tail(int footerBytes) {
    return ByteBuffer.allocate(8)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(footerBytes)
        .put(MAGIC)
        .array();
  }

  private static String select(Path file) {
    return "SELECT * FROM " + Sql.quote(file);
  }

  @Test
  void columns() throws Exception {
    try (ParquetFile widest = ParquetFile.open(file(20_000, 4, ""))) {
      assertThat(widest.columns()).hasSize(20_000);
    }
    assertThat(Sql.error(select(file(20_001, 4, ""))))
        .contains("PARQUET_PAST_LIMIT", "20,000 columns");
  }

  @Test
  void page() throws Exception {
    assertThat(Sql.error(select(file(1, (256 << 20) + 1, ""))))
        .contains("PARQUET_PAST_LIMIT", "256 MiB");
    String large = select(file(1, 200 << 20, ""));
    assertThatThrownBy(() -> Sql.with("memory=16m", large))
        .hasMessageContaining("pages need 200 MiB");
  }

  @Test
  void footer() throws Exception {
    Path file = Files.write(folder.resolve("a.parquet"), MAGIC);
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.seek(130 << 20);
      sparse.write(tail(129 << 20));
    }
    assertThat(Sql.error(select(file))).contains("PARQUET_PAST_LIMIT", "128 MiB");
  }

  @Test
  void largeFooterIsDecodedOnceUntilItChanges() throws Exception {
    String writer = "x".repeat(1 << 20);
    Path file = file(1, 4, writer);
    try (ParquetFile one = ParquetFile.open(file);
        ParquetFile other = ParquetFile.open(file)) {
      assertThat(other.groups()).isSameAs(one.groups());
    }
    assertThat(Sql.rows(select(file(2, 4, writer)))).containsExactly("7|7");
  }
}
