package dev.penstock.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The rows of a result. */
record Answer(List<List<@Nullable Object>> rows) {
  private static final double RELATIVE_TOLERANCE = 1e-12;

  /** One row of numbers. */
  static Answer of(long... numbers) {
    List<@Nullable Object> row = new ArrayList<>();
    LongStream.of(numbers).forEach(row::add);
    return new Answer(List.of(row));
  }

  /** Numbers are compared by value, since the drivers box them differently and round averages. */
  boolean agreesWith(Answer other) {
    return pairwise(rows, other.rows, (left, right) -> pairwise(left, right, Answer::same));
  }

  private static <T extends @Nullable Object> boolean pairwise(
      List<T> left, List<T> right, BiPredicate<T, T> agree) {
    return left.size() == right.size()
        && IntStream.range(0, left.size()).allMatch(at -> agree.test(left.get(at), right.get(at)));
  }

  private static boolean same(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Number first && right instanceof Number second) {
      double difference = Math.abs(first.doubleValue() - second.doubleValue());
      return difference <= RELATIVE_TOLERANCE * Math.abs(first.doubleValue());
    }
    return Objects.equals(Objects.toString(left, null), Objects.toString(right, null));
  }
}
