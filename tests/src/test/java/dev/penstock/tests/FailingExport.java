package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Destination;
import dev.penstock.api.Loader;
import dev.penstock.api.Location;
import dev.penstock.api.OutputFile;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import dev.penstock.csv.CsvDestination;
import dev.penstock.excel.ExcelOutput;
import dev.penstock.json.JsonLinesDestination;
import dev.penstock.parquet.ParquetOutput;
import dev.penstock.xml.XmlDestination;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Writes the format that a file's name says, over a disk that fails. */
@Plugin(name = "failing_export", doc = "Fails.")
public record FailingExport(
    @Property(doc = "the file to write") Location path,
    @Property(doc = "which write, sync or rename fails") int nth)
    implements Destination {
  private static volatile FailingDisk lastDisk;

  /** The kind of call that failed in the last run, or "" if none did. */
  static String lastFailure() {
    return lastDisk.mend();
  }

  @Override
  public Loader bind(Binder binder) throws Exception {
    Loader real = format().bind(binder);
    return new Loader() {
      private OutputFile file;

      @Override
      public void acquire(Task task) throws Exception {
        real.acquire(task);
        file = (OutputFile) FailingDisk.field(real, "file").get(real);
        lastDisk = FailingDisk.under(file, nth);
      }

      @Override
      public void prepare(Task task) throws Exception {
        real.prepare(task);
      }

      @Override
      public void write(Batch batch, Task task) throws Exception {
        real.write(batch, task);
      }

      @Override
      public void finish(Task task) throws Exception {
        real.finish(task);
      }

      @Override
      public void commit() throws Exception {
        try {
          lastDisk.count("rename");
        } catch (IOException e) {
          // The system itself refuses to put a file in the place of a folder.
          FailingDisk.field(file, "target").set(file, Path.of(path.text()).getParent());
        }
        real.commit();
      }

      @Override
      public void abort() throws Exception {
        real.abort();
      }

      @Override
      public void release() throws Exception {
        real.release();
      }
    };
  }

  private Destination format() {
    return switch (path.text().substring(path.text().lastIndexOf('.') + 1)) {
      case "jsonl" -> new JsonLinesDestination(path);
      case "xml" -> new XmlDestination(path, "rows", "row", Optional.empty());
      case "xlsx" -> new ExcelOutput(path, "Sheet1");
      case "parquet" -> new ParquetOutput(path, ParquetOutput.Compression.GZIP, 1000);
      default -> new CsvDestination(path, true, ",", UTF_8, false, false, false);
    };
  }
}
