package dev.penstock.parquet;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Destination;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Loader;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.files.FileLoader;
import java.util.List;
import java.util.Locale;
import org.apache.parquet.format.CompressionCodec;

/** Writes a Parquet file. */
@Plugin(
    name = "parquet",
    doc = "Writes a Parquet file.",
    extensions = {".parquet", ".parq"})
public record ParquetOutput(
    @Property(doc = "the file to write") Location path,
    @Property(doc = "how pages are compressed", orElse = "gzip") Compression compression,
    @Property(doc = "the most rows in a row group", orElse = "250000") int rowGroupSize)
    implements Destination {
  /** The ways to compress pages. */
  public enum Compression {
    GZIP,
    ZSTD,
    SNAPPY,
    NONE
  }

  @Override
  public Loader bind(Binder binder) {
    if (rowGroupSize < 1) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "row_group_size is " + rowGroupSize + ".", "Give 1 or more.");
    }
    if (path.text().toLowerCase(Locale.ROOT).endsWith(".gz")) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "a Parquet file cannot be read from inside a .gz file.",
          "Take .gz off the name: its pages are compressed already.");
    }
    List<Column> columns = binder.inputs(0);
    if (columns.size() > SchemaReader.MOST_COLUMNS) {
      throw ParquetErrors.PAST_LIMIT.error("there are more than 20,000 columns.", "Select fewer.");
    }
    CompressionCodec codec =
        compression == Compression.NONE
            ? CompressionCodec.UNCOMPRESSED
            : CompressionCodec.valueOf(compression.name());
    return new FileLoader(
        path, (out, task) -> new ParquetWriter(out, columns, codec, rowGroupSize));
  }
}
