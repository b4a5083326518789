package dev.penstock.engine.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Sorting by prefixes, and screening for the first rows, against a stable sort by comparing. */
class RowOrderTest {
  private static final List<Type> TYPES =
      List.of(Type.BIGINT, Type.DOUBLE, Type.VARCHAR, Type.VARCHAR, Type.decimal(38, 2));

  private final Random random = new Random(8);

  private Object value(Type type, int variety) {
    int pick = random.nextInt(variety);
    return random.nextInt(8) == 0
        ? null
        : switch (type.kind()) {
          case BIGINT ->
              pick == 0 ? Long.MIN_VALUE : pick == 1 ? Long.MAX_VALUE : (long) pick << (pick % 64);
          case DOUBLE -> pick == 0 ? Double.NaN : (pick - 5) / 4.0;
          case VARCHAR ->
              "a".repeat(pick % 5 == 0 ? 300 : pick % 17)
                  + "\0".repeat(pick % 3)
                  + (pick % 2 == 0 ? "" : "é" + pick / 7);
          default -> BigDecimal.TEN.pow(pick % 2 * 30).add(BigDecimal.valueOf(pick, 2));
        };
  }

  @Test
  void agreesWithAStableSort() {
    for (int round = 0; round < 300; round++) {
      List<Column> columns =
          IntStream.range(0, 1 + random.nextInt(3))
              .mapToObj(id -> new Column(id, "c", TYPES.get(random.nextInt(TYPES.size()))))
              .toList();
      int size = random.nextInt(round % 10 == 0 ? 5000 : 200);
      Buffer rows = new Buffer(columns, size);
      rows.setSize(size);
      Vector[] vectors = Buffer.vectors(rows, columns);
      for (Vector vector : vectors) {
        int variety = 1 + random.nextInt(random.nextBoolean() ? 10 : 2000);
        IntStream.range(0, size).forEach(row -> vector.set(row, value(vector.type(), variety)));
      }
      RowOrder order =
          new RowOrder(
              columns.stream()
                  .map(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
                  .toList(),
              columns);
      List<Integer> expected =
          IntStream.range(0, size)
              .boxed()
              .sorted((one, other) -> order.compare(vectors, one, vectors, other))
              .toList();
      int[] sorted = IntStream.range(0, size).toArray();
      order.sort(vectors, sorted, () -> {});
      assertThat(IntStream.of(sorted).boxed().toList()).isEqualTo(expected);

      int count = 1 + random.nextInt(20);
      assertThat(screened(rows, columns, new TopScreen(columns, order, count)))
          .containsAll(expected.subList(0, Math.min(size, count)));
    }
  }

  @Test
  void longSortCanBeStoppedHalfWay() {
    List<Column> columns = List.of(new Column(0, "c", Type.BIGINT));
    int size = 200_000;
    Vector[] vectors = {Vector.of(Type.BIGINT, size)};
    IntStream.range(0, size).forEach(row -> vectors[0].set(row, random.nextLong()));
    RowOrder order = new RowOrder(List.of(new SortKey(columns.get(0), false, false)), columns);
    int[] rows = IntStream.range(0, size).toArray();
    int[] unsorted = rows.clone();
    Runnable stopOnceRowsHaveMoved =
        () -> {
          if (!Arrays.equals(rows, unsorted)) {
            throw new CancellationException();
          }
        };
    assertThatThrownBy(() -> order.sort(vectors, rows, stopOnceRowsHaveMoved))
        .isInstanceOf(CancellationException.class);
    assertThat(IntStream.range(1, size))
        .anyMatch(at -> order.compare(vectors, rows[at - 1], vectors, rows[at]) > 0);
  }

  private Set<Integer> screened(Buffer rows, List<Column> columns, TopScreen screen) {
    Set<Integer> passed = new HashSet<>();
    Buffer some = new Buffer(columns, 30);
    int[] kept = new int[some.capacity()];
    for (int first = 0; first < rows.size(); first += some.size()) {
      int[] part =
          IntStream.range(first, Math.min(rows.size(), first + 1 + random.nextInt(kept.length)))
              .toArray();
      some.gather(rows, columns, part, part.length);
      int count = screen.select(some, kept);
      IntStream.of(kept).limit(count).forEach(row -> passed.add(part[row]));
    }
    return passed;
  }
}
