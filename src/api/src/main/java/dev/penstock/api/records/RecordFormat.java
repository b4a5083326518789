package dev.penstock.api.records;

import dev.penstock.api.files.InputFile;
import java.io.IOException;

/** Reads the records of a whole file, for as long as they are wanted. */
@FunctionalInterface
public interface RecordFormat {
  void read(InputFile file, RecordSink sink) throws IOException;
}
