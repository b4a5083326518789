package dev.penstock.testkit;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.ValueText;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What came of one {@link Trial}.
 *
 * @param rows for a destination or a procedure, one text each
 * @param faults the warnings that a failure in release, abort or a cancel action became
 */
record Outcome(
    Example example,
    List<Column> columns,
    List<List<@Nullable Object>> rows,
    @Nullable PenstockException error,
    List<String> faults) {
  private static final int MOST_SHOWN = 12;

  Outcome orThrow() {
    if (error != null) {
      throw new AssertionError(example + " failed: " + error.getMessage(), error);
    }
    return this;
  }

  Outcome withRows(List<List<@Nullable Object>> others) {
    return new Outcome(example, columns, others, error, faults);
  }

  String code() {
    return error == null ? "no error" : error.code().name();
  }

  List<String> lines() {
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .filter(
                        at ->
                            columns.isEmpty() || !example.ignored.contains(columns.get(at).name()))
                    .mapToObj(
                        at -> Optional.ofNullable(row.get(at)).map(ValueText::of).orElse("NULL"))
                    .collect(joining(" | ")))
        .toList();
  }

  /** The circumstance is a phrase such as "with buffers of 3 rows". */
  void requireSame(Outcome expected, String circumstance) {
    if (!code().equals(expected.code())) {
      throw new AssertionError(
          "%s %s: expected %s, and got %s"
              .formatted(
                  example,
                  circumstance,
                  expected.code(),
                  error == null ? code() : error.getMessage()),
          error);
    }
    if (error == null) {
      requireLines(expected.lines(), circumstance);
    }
  }

  void requireLines(List<String> expected, String circumstance) {
    List<String> wanted = example.ordered ? expected : expected.stream().sorted().toList();
    List<String> found = example.ordered ? lines() : lines().stream().sorted().toList();
    if (!found.equals(wanted)) {
      int first = Arrays.mismatch(wanted.toArray(), found.toArray());
      throw new AssertionError(
          "%s %s: expected %d rows, and got %d. From row %d on,\n  expected %s\n  and got  %s"
              .formatted(
                  example,
                  circumstance,
                  wanted.size(),
                  found.size(),
                  first + 1,
                  shown(wanted, first),
                  shown(found, first)));
    }
  }

  private static List<String> shown(List<String> lines, int first) {
    return lines.stream().skip(first).limit(MOST_SHOWN).toList();
  }
}
