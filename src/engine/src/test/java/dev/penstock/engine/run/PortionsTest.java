package dev.penstock.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.engine.buffer.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PortionsTest {
  private static final int ROWS = 2048;
  private static final Column GIVEN = new Column(0, "n", Type.BIGINT);
  private static final Column ADDED = new Column(1, "text", Type.VARCHAR);

  @Test
  void longTextIsMadeAFewRowsAtATime() {
    List<Integer> sizes = sizesOfTwoBuffers(20_000);
    assertThat(sizes.get(0)).isEqualTo(256);
    assertThat(sizes.subList(1, sizes.size())).allMatch(rows -> rows * 20_000 <= 2 << 20);
  }

  @Test
  void shortTextLeavesLaterBuffersWhole() {
    assertThat(sizesOfTwoBuffers(100)).containsExactly(256, ROWS - 256, ROWS);
  }

  private static List<Integer> sizesOfTwoBuffers(int length) {
    Portions portions = new Portions(List.of(GIVEN), List.of(GIVEN, ADDED));
    byte[] text = new byte[length];
    List<Integer> sizes = new ArrayList<>();
    for (int round = 0; round < 2; round++) {
      Buffer whole = new Buffer(List.of(GIVEN, ADDED), ROWS);
      whole.setSize(ROWS);
      IntStream.range(0, ROWS).forEach(row -> whole.vector(GIVEN).setLong(row, row));
      List<Long> seen = new ArrayList<>();
      portions.serve(
          whole,
          part -> {
            for (int row = 0; row < part.size(); row++) {
              seen.add(part.vector(GIVEN).getLong(row));
              part.vector(ADDED).borrowBytes(row, text, 0, length);
            }
            sizes.add(part.size());
            portions.measure(part);
          });
      assertThat(seen).isEqualTo(LongStream.range(0, ROWS).boxed().toList());
    }
    return sizes;
  }
}
