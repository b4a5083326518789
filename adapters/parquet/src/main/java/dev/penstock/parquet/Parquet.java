package dev.penstock.parquet;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Scan;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Type;
import dev.penstock.api.guess.ColumnSet;
import dev.penstock.api.guess.DeclaredTypes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads Parquet files. */
@Plugin(
    name = "parquet",
    doc = "Reads Parquet files.",
    extensions = {".parquet", ".parq"})
public record Parquet(
    @Property(doc = "a Parquet file, a folder of them, or a glob") Location path,
    @Property(doc = "types to use in place of the files' own, as in 'zip VARCHAR, qty INTEGER'")
        Optional<String> types)
    implements Source {
  @Override
  public SplitReader bind(Binder binder) {
    Optional<Scan> scan = binder.scan();
    if (scan.isPresent()) {
      List<Column> columns = new ArrayList<>();
      for (Column wanted : scan.get().columns()) {
        columns.add(binder.output(wanted.name(), wanted.type()));
      }
      columns.removeIf(column -> !column.isUsed());
      return new ParquetReader(this, columns, scan.get().conditions(), 0);
    }
    DeclaredTypes declared = DeclaredTypes.parse(types);
    ColumnSet columns = new ColumnSet();
    List<Path> files = files();
    long rows = 0;
    for (Path name : files) {
      try (ParquetFile file = ParquetFile.open(name)) {
        file.columns().forEach((column, field) -> columns.add(column, field.type()));
        rows += file.rows();
      }
    }
    Map<String, Type> found = columns.columns();
    Partitions.types(files)
        .forEach(
            (key, type) -> {
              if (found.keySet().stream().noneMatch(key::equalsIgnoreCase)) {
                found.put(key, type);
              }
            });
    declared.applyTo(found).forEach(binder::output);
    return new ParquetReader(this, List.of(), List.of(), rows);
  }

  /** The files, less those that Spark and Hive keep beside their data under a leading "_". */
  List<Path> files() {
    Set<String> typed = Set.copyOf(Arrays.asList(path.text().split("[\\\\/]", -1)));
    List<Path> files = new ArrayList<>();
    for (Path file : path.files(".parquet", ".parq")) {
      boolean isData = true;
      for (Path part : file) {
        String name = part.toString();
        if (name.equals("_delta_log") && !typed.contains(name)) {
          throw deltaTable();
        }
        isData &=
            !name.startsWith("_")
                || name.contains("=")
                || typed.contains(name)
                || (part.equals(file.getFileName()) && name.endsWith(".parquet"));
      }
      if (isData) {
        files.add(file);
      }
    }
    if (files.isEmpty()) {
      throw ErrorCode.FILE_NOT_FOUND.error(
          path + " matches only the working files that Spark and Hive name with a leading _.",
          "Check that the job that writes them has finished.");
    }
    for (Path folder = files.get(0).getParent(); folder != null; folder = folder.getParent()) {
      if (files.size() > 1 && Files.isDirectory(folder.resolve("_delta_log"))) {
        throw deltaTable();
      }
    }
    return files;
  }

  private PenstockException deltaTable() {
    return ErrorCode.NOT_SUPPORTED.error(
        path + " is a Delta Lake table, whose files also hold rows that have been deleted.",
        "Export the table as plain Parquet, or name one file.");
  }
}
