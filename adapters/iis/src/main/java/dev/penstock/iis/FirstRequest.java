package dev.penstock.iis;

import dev.penstock.api.files.InputFile;
import dev.penstock.api.resume.RowLayout;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Optional;

/** Finds where a log's directives end, for a bookmark. */
final class FirstRequest implements RowLayout {
  private static final int BLOCK_BYTES = 4 << 10;

  private final Optional<Charset> encoding;
  private final Block block = new Block();
  private final LineIndex lines = new LineIndex();

  FirstRequest(Optional<Charset> encoding) {
    this.encoding = encoding;
  }

  @Override
  public long firstRowLine(InputFile input) throws IOException {
    try (LogFile file = LogFile.open(input, encoding)) {
      block.open(file.text());
      for (long first = 1; block.next(BLOCK_BYTES); first += lines.breaks()) {
        lines.index(block);
        for (int line = 0; line < lines.lineCount(); line++) {
          int start = lines.start(line, 0);
          if (lines.bytes()[start] != '#'
              && !CommaLine.isTitles(lines.bytes(), start, lines.lineEnd(line))) {
            return first + lines.breaksBefore(line);
          }
        }
      }
      return 0;
    }
  }
}
