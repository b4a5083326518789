package dev.penstock.api.resume;

import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.util.function.Consumer;

/** What a format knows about where the rows of a file are. Lines count from 1. */
public interface RowLayout {
  /** The line on which the first row starts, or 0 if there is at most a header. */
  long firstRowLine(InputFile file) throws IOException;

  /** The line that starts a last row whose further lines are still to come, or 0. */
  default long unfinishedRowLine(InputFile file) throws IOException {
    return 0;
  }

  /**
   * If the file is a document, which can be read only as a whole, gives the text of each of its
   * rows and answers true. One that is cut short throws a {@link PenstockException}.
   */
  default boolean readDocument(InputFile file, Consumer<String> rows) throws IOException {
    return false;
  }
}
