package dev.penstock.csv;

import dev.penstock.api.files.InputFile;
import dev.penstock.api.resume.RowLayout;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.BiPredicate;

/** Finds the first record under the header, and a last one with open quotes, for a bookmark. */
record RecordLines(Csv options) implements RowLayout {
  @Override
  public long firstRowLine(InputFile file) throws IOException {
    return lineOfFirst(
        file, (records, layout) -> !records.isEmpty() && records.line() != layout.unitsLine());
  }

  @Override
  public long unfinishedRowLine(InputFile file) throws IOException {
    return lineOfFirst(file, (records, layout) -> records.endedInQuotes());
  }

  private long lineOfFirst(InputFile file, BiPredicate<RecordSplitter, Layout> wanted)
      throws IOException {
    Table table = new Table(file, options);
    Layout layout = table.layout;
    try (InputStream in = table.file.open(layout.data())) {
      RecordSplitter records = new RecordSplitter(in, file.name(), layout.dialect(), layout.data());
      while (records.next()) {
        if (wanted.test(records, layout)) {
          return records.line();
        }
      }
      return 0;
    }
  }
}
