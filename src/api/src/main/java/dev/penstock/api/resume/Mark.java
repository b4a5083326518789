package dev.penstock.api.resume;

import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Optional;

/**
 * A place in unpacked content. One at a line end lies between the CR and the LF of a pair, so that
 * it is the same whether or not the LF has been written yet.
 *
 * @param lines the line ends before it
 * @param sum the {@link Sum} of all the bytes before it
 * @param endsLine false if it follows the text of a line
 */
record Mark(long offset, long lines, long sum, boolean endsLine) {
  static final Mark START = new Mark(0, 0, 0, true);

  /** The sum of a file's first so many bytes, if it holds all that lay before this mark. */
  Optional<Long> sumIn(String place, long length) {
    try {
      List<Long> sums = Sum.ofStarts(InputFile.named(place), length, offset);
      return sums.size() == 2 && sums.get(1) == sum ? Optional.of(sums.get(0)) : Optional.empty();
    } catch (IOException | InvalidPathException gone) {
      return Optional.empty();
    }
  }
}
