package dev.penstock.engine.run;

import dev.penstock.api.Column;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one thread's buffers short for a transform that makes long text. A source bounds the bytes
 * of its own buffers, but cannot know what will be computed from them.
 */
final class Portions {
  private static final int FIRST_ROWS = 256;
  private static final long USUAL_BYTES = 2 << 20;
  // A prime, so that text in every second or tenth row is not missed.
  private static final int ROWS_PER_SAMPLE = 11;

  private final List<Column> inputs;
  private final List<Column> addedTexts;
  private int mostRows;
  private @Nullable Buffer portion;

  Portions(List<Column> inputs, List<Column> outputs) {
    this.inputs = inputs;
    Set<Integer> given = inputs.stream().map(Column::lineageId).collect(Collectors.toSet());
    this.addedTexts =
        outputs.stream()
            .filter(
                column ->
                    ValueText.isFreeText(column.type()) && !given.contains(column.lineageId()))
            .toList();
    this.mostRows = addedTexts.isEmpty() ? Integer.MAX_VALUE : FIRST_ROWS;
  }

  /** Hands on the buffer itself or, if it has too many rows, one part of it after another. */
  void serve(Buffer whole, Consumer<Buffer> transform) {
    if (whole.size() <= mostRows) {
      transform.accept(whole);
      return;
    }
    if (portion == null || portion.capacity() < whole.size()) {
      portion = whole.emptyLike(whole.capacity());
    }
    for (int first = 0; first < whole.size(); ) {
      int[] rows = IntStream.range(first, whole.size()).limit(mostRows).toArray();
      try {
        portion.gather(whole, inputs, rows, rows.length);
        transform.accept(portion);
      } finally {
        portion.clear();
      }
      first += rows.length;
    }
  }

  /** Sizes the next part by what the transform has made of this one. */
  void measure(Buffer done) {
    if (addedTexts.isEmpty() || done.size() == 0) {
      return;
    }
    long bytes = 1;
    for (Column column : addedTexts) {
      Vector texts = done.vector(column);
      for (int row = 0; row < done.size(); row += ROWS_PER_SAMPLE) {
        bytes += texts.isNull(row) ? 0 : texts.length(row);
      }
    }
    long samples = 1L + (done.size() - 1) / ROWS_PER_SAMPLE;
    mostRows = (int) Math.max(1, Math.min(Integer.MAX_VALUE, USUAL_BYTES * samples / bytes));
  }
}
