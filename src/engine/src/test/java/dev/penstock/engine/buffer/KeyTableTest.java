package dev.penstock.engine.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The table against a map, on keys of every kind of storage and on both sides of 16 bytes. */
class KeyTableTest {
  private static final int ROWS = 1100;
  private static final List<Type> TYPES =
      List.of(Type.BIGINT, Type.DOUBLE, Type.VARCHAR, Type.decimal(38, 2));

  private final Random random = new Random(3);

  private Object value(Type type, int variety) {
    int pick = random.nextInt(variety);
    if (random.nextInt(10) == 0) {
      return null;
    }
    return switch (type.kind()) {
      case BIGINT -> (long) pick << (pick % 64);
      case DOUBLE -> pick == 1 ? Double.NaN : pick / 8.0;
      case VARCHAR -> "\0".repeat(pick % 21) + (pick < 21 ? "" : "é" + pick / 21);
      default -> BigDecimal.valueOf(-pick).movePointRight(pick % 33).setScale(2);
    };
  }

  @Test
  void numbersKeysAsFirstMetAndGivesThemBack() {
    for (int round = 0; round < 40; round++) {
      List<Type> types =
          random
              .ints(round % 20 == 0 ? 40 : random.nextInt(4), 0, TYPES.size())
              .mapToObj(TYPES::get)
              .toList();
      int variety = 1 + random.nextInt(round % 2 == 0 ? 30 : 3000);
      KeyTable table = new KeyTable(types);
      KeyTable.Finder finder = new KeyTable.Finder(types);
      Map<List<Object>, Integer> expected = new LinkedHashMap<>();
      Vector[] columns = types.stream().map(type -> Vector.of(type, ROWS)).toArray(Vector[]::new);
      int[] numbers = new int[ROWS];
      for (int batch = 0; batch < 6; batch++) {
        for (Vector column : columns) {
          column.clear();
          IntStream.range(0, ROWS).forEach(row -> column.set(row, value(column.type(), variety)));
        }
        List<List<Object>> keys = rowsOf(columns, ROWS);
        finder.findAll(table, columns, ROWS, numbers);
        assertThat(numbers)
            .isEqualTo(
                keys.stream()
                    .mapToInt(key -> expected.getOrDefault(key, KeyTable.ABSENT))
                    .toArray());
        if (batch % 3 == 0) {
          Arrays.setAll(numbers, row -> table.add(columns, row));
        } else {
          table.addAll(columns, ROWS, numbers);
        }
        keys.forEach(key -> expected.putIfAbsent(key, expected.size()));
        assertThat(numbers).isEqualTo(keys.stream().mapToInt(expected::get).toArray());
      }
      table.read(0, table.size(), columns);
      assertThat(rowsOf(columns, table.size())).isEqualTo(List.copyOf(expected.keySet()));
    }
  }

  /** So many keys that dozens of them share their 32 bits of hash with another. */
  @Test
  void keysWithTheSameHashStayApart() {
    int rows = 600_000;
    Vector[] column = {Vector.of(Type.BIGINT, rows)};
    KeyTable table = new KeyTable(List.of(Type.BIGINT));
    int[] numbers = new int[rows];
    IntStream.range(0, rows).forEach(row -> column[0].setLong(row, random.nextLong()));
    table.addAll(column, rows, numbers);
    new KeyTable.Finder(List.of(Type.BIGINT)).findAll(table, column, rows, numbers);
    assertThat(Arrays.mismatch(numbers, IntStream.range(0, rows).toArray())).isEqualTo(-1);
  }

  private static List<List<Object>> rowsOf(Vector[] columns, int rows) {
    return IntStream.range(0, rows)
        .mapToObj(row -> Stream.of(columns).map(column -> column.get(row)).toList())
        .toList();
  }
}
