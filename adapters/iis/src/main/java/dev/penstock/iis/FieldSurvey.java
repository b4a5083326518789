package dev.penstock.iis;

import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/** The bounded look at the logs that finds their custom fields when a statement is planned. */
final class FieldSurvey {
  private static final int MOST_FILES = 200;
  private static final int BYTES_PER_FILE = 64 << 10;

  private final Block block = new Block();
  private final LineIndex lines = new LineIndex();
  private final Sections sections = new Sections();
  private final Set<String> custom = new LinkedHashSet<>();

  private FieldSurvey() {}

  /** Looks at the start of each file of the {@link #sample}. */
  static Set<String> customColumns(List<InputFile> files, Optional<Charset> encoding) {
    FieldSurvey survey = new FieldSurvey();
    for (InputFile input : sample(files)) {
      try (LogFile file = LogFile.open(input, encoding)) {
        survey.look(file);
      } catch (IOException e) {
        throw input.failure(e);
      }
    }
    return survey.custom;
  }

  /** All the files, or an even spread from the first to the last. */
  static List<InputFile> sample(List<InputFile> files) {
    int count = Math.min(files.size(), MOST_FILES);
    return LongStream.range(0, count)
        .mapToObj(step -> files.get((int) (step * (files.size() - 1) / Math.max(1, count - 1))))
        .toList();
  }

  private void look(LogFile file) throws IOException {
    block.open(file.text());
    block.next(BYTES_PER_FILE);
    lines.index(block);
    sections.divide(file, lines, Bearings.START);
    for (Sections.Section section : sections.list()) {
      if (section.header().fields().layout() == Layout.HEADERLESS) {
        continue;
      }
      for (String column : section.header().fields().columns()) {
        if (!LogColumns.isStandard(column) && custom.size() < FieldList.MOST_FIELDS) {
          custom.add(column);
        }
      }
    }
  }
}
