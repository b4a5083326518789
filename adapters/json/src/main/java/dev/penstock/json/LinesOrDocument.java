package dev.penstock.json;

import dev.penstock.api.BadRow;
import dev.penstock.api.TextReader;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.records.Fields;
import dev.penstock.api.records.RecordSink;
import dev.penstock.api.resume.RowLayout;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Tells a bookmark which files can be read on from a line, and which only as a whole. */
record LinesOrDocument(JsonSource source) implements RowLayout {
  private record RowTexts(Consumer<String> rows) implements RecordSink {
    @Override
    public void accept(long line, Fields fields, Supplier<String> raw) {
      rows.accept(raw.get());
    }

    @Override
    public void reject(BadRow row) {
      rows.accept(String.valueOf(row.raw()));
    }
  }

  @Override
  public long firstRowLine(InputFile file) throws IOException {
    // Bytes that do not decode are left for the reader, which makes a bad row of their line.
    try (TextReader text = file.openText(source.encoding());
        LineNumberReader lines =
            new LineNumberReader(new InputStreamReader(text.undecoded(), text.charset()))) {
      for (int sign = lines.read(); sign >= 0; sign = lines.read()) {
        if (sign > ' ' && sign != '\uFEFF') {
          return lines.getLineNumber() + 1L;
        }
      }
      return 0;
    }
  }

  @Override
  public boolean readDocument(InputFile file, Consumer<String> rows) throws IOException {
    JsonFile json = new JsonFile(source, file);
    RecordSink sink = new RowTexts(rows);
    if (json.canGrowByLines(sink)) {
      return false;
    }
    json.read(sink);
    return true;
  }
}
