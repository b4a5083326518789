package dev.penstock.api.resume;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.PenstockException;
import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the files that planning looks at, and keeps it from their unfinished ends. */
record Sample(GrowingFiles source) {
  private static final int MOST_FILES = 100;

  // An end that lies further in than this is past what planning reads.
  private static final long BYTES_OF_EACH = 320 << 10;
  private static final long BYTES_SHARED = 4 << 20;

  List<InputFile> files() {
    Map<Path, Stamp> stamps = new LinkedHashMap<>();
    source.paths().forEach(path -> Stamp.of(path).ifPresent(stamp -> stamps.put(path, stamp)));
    Set<Path> chosen = new TreeSet<>(spread(List.copyOf(stamps.keySet()), MOST_FILES / 2));
    Iterator<Path> newest =
        stamps.entrySet().stream()
            .sorted(Comparator.comparing(file -> file.getValue().age()))
            .map(Map.Entry::getKey)
            .iterator();
    while (chosen.size() < MOST_FILES && newest.hasNext()) {
      chosen.add(newest.next());
    }
    List<InputFile> files = spread(chosen.stream().flatMap(this::filesIn).toList(), MOST_FILES);
    long look = BYTES_OF_EACH + BYTES_SHARED / Math.max(1, files.size());
    return files.stream()
        .flatMap(file -> written(file, requireNonNull(stamps.get(file.path())), look).stream())
        .toList();
  }

  private static <T> List<T> spread(List<T> all, int most) {
    return all.size() <= most
        ? all
        : IntStream.range(0, most)
            .mapToObj(step -> all.get((int) (step * (all.size() - 1L) / (most - 1))))
            .toList();
  }

  private Stream<InputFile> filesIn(Path path) {
    try {
      return InputFile.in(path, source.endings()).stream();
    } catch (PenstockException e) {
      // The run meets the same problem, and says whether the file waits or is at fault.
      return Stream.empty();
    }
  }

  private Optional<InputFile> written(InputFile file, Stamp stamp, long look) {
    try {
      if (file.isPacked() ? !Sum.ofStarts(file, look).isEmpty() : stamp.size() > look) {
        return Optional.of(file);
      }
      Content content = new Content(source, file, stamp, 0, () -> {});
      boolean isWhole =
          content.isFinished()
              ? content.textEnd().endsLine() || decodes(file)
              : source.layout().readDocument(file, row -> {});
      long end = (isWhole ? content.textEnd() : content.lastWholeRow()).offset();
      return end == 0 ? Optional.empty() : Optional.of(file.upTo(end));
    } catch (IOException | PenstockException e) {
      // As above, this is for the run to report.
      return Optional.empty();
    }
  }

  /** A copy of a live file may end inside a character. */
  private boolean decodes(InputFile file) throws IOException {
    try (Reader text = file.openText(source.encoding())) {
      text.transferTo(Writer.nullWriter());
      return true;
    } catch (PenstockException e) {
      return false;
    }
  }
}
