package dev.penstock.iis;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.files.InputFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The conditions that were pushed down, as a test of the rows in a set of vectors. */
final class RowFilter {
  @FunctionalInterface
  private interface Test {
    boolean holds(Vector[] vectors, int row);
  }

  private final List<Column> columns;
  private final boolean[] tested;
  private final List<Test> tests = new ArrayList<>();

  /** Vectors are later given in the order of these columns. */
  RowFilter(List<Column> columns, List<Condition> conditions) {
    this.columns = columns;
    this.tested = new boolean[columns.size()];
    conditions.forEach(condition -> tests.add(compile(condition)));
  }

  /** Leaves out the files whose names fail a condition on {@code log_file} alone. */
  static List<InputFile> filesThatCanMatch(List<InputFile> files, List<Condition> conditions) {
    RowFilter filter =
        new RowFilter(
            List.of(new Column(0, LogColumns.LOG_FILE, Type.VARCHAR)),
            conditions.stream()
                .filter(condition -> condition.columns().allMatch(LogColumns.LOG_FILE::equals))
                .toList());
    Vector names = Vector.of(Type.VARCHAR, files.size());
    for (int row = 0; row < files.size(); row++) {
      names.setText(row, files.get(row).name());
    }
    int[] kept = new int[files.size()];
    int count = filter.select(new Vector[] {names}, files.size(), kept);
    return IntStream.of(kept).limit(count).mapToObj(files::get).toList();
  }

  boolean isEmpty() {
    return tests.isEmpty();
  }

  boolean tests(int column) {
    return tested[column];
  }

  /** Writes the numbers of the rows that meet every condition, and gives how many there are. */
  int select(Vector[] vectors, int size, int[] kept) {
    for (int row = 0; row < size; row++) {
      kept[row] = row;
    }
    int count = size;
    for (Test test : tests) {
      int candidates = count;
      count = 0;
      for (int candidate = 0; candidate < candidates; candidate++) {
        int row = kept[candidate];
        kept[count] = row;
        count += test.holds(vectors, row) ? 1 : 0;
      }
    }
    return count;
  }

  private Test compile(Condition condition) {
    if (condition instanceof Condition.And and) {
      return firstThatIs(false, and.parts());
    }
    if (condition instanceof Condition.Or or) {
      return firstThatIs(true, or.parts());
    }
    int column = use(condition.columns().findFirst().orElseThrow());
    if (condition instanceof Condition.Compare compare) {
      Vector constant = constants(column, List.of(compare.value()));
      Condition.Operator operator = compare.operator();
      boolean[] holds = {operator.holds(-1), operator.holds(0), operator.holds(1)};
      return (vectors, row) ->
          !vectors[column].isNull(row)
              && holds[1 + Integer.signum(vectors[column].compare(row, constant, 0))];
    }
    if (condition instanceof Condition.In in) {
      Vector sorted = sorted(constants(column, in.values()));
      return (vectors, row) ->
          !vectors[column].isNull(row) && contains(sorted, vectors[column], row);
    }
    boolean negated = ((Condition.IsNull) condition).negated();
    return (vectors, row) -> vectors[column].isNull(row) != negated;
  }

  /** One true part decides an OR, and one false part an AND. */
  private Test firstThatIs(boolean decisive, List<Condition> conditions) {
    Test[] parts = conditions.stream().map(this::compile).toArray(Test[]::new);
    return (vectors, row) -> {
      for (Test part : parts) {
        if (part.holds(vectors, row) == decisive) {
          return decisive;
        }
      }
      return !decisive;
    };
  }

  private int use(String name) {
    int column = columns.stream().map(Column::name).toList().indexOf(name);
    tested[column] = true;
    return column;
  }

  private Vector constants(int column, List<Object> values) {
    Vector constants = Vector.of(columns.get(column).type(), values.size());
    for (int row = 0; row < values.size(); row++) {
      constants.set(row, values.get(row));
    }
    return constants;
  }

  private static Vector sorted(Vector values) {
    Comparator<Integer> byValue = (left, right) -> values.compare(left, values, right);
    List<Integer> order = IntStream.range(0, values.capacity()).boxed().sorted(byValue).toList();
    Vector sorted = Vector.of(values.type(), order.size());
    for (int row = 0; row < order.size(); row++) {
      sorted.copy(row, values, order.get(row));
    }
    return sorted;
  }

  private static boolean contains(Vector sorted, Vector values, int row) {
    int low = 0;
    int high = sorted.capacity();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = values.compare(row, sorted, middle);
      if (order == 0) {
        return true;
      } else if (order < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return false;
  }
}
