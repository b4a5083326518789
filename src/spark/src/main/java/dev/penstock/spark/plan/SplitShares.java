package dev.penstock.spark.plan;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Divides a source's splits among tasks, so that each has a run of neighbours. */
public final class SplitShares {
  /** What opening a file costs, in bytes read. */
  private static final long OPENING_BYTES = 64 << 10;

  // A task that starts inside a text file must pass over all that comes before.
  private static final int MOST_SHARES_OF_A_FILE = 4;
  private static final int TASKS_WORTH_CUTTING = 8;

  private SplitShares() {}

  /** At least one share, which may be empty. */
  public static List<List<Split>> of(
      List<Split> splits, boolean wholeFiles, Tuning tuning, int cores) {
    Map<String, Long> fileBytes =
        splits.stream()
            .collect(Collectors.groupingBy(Split::location, Collectors.summingLong(Split::bytes)));
    long total = splits.stream().mapToLong(split -> weightOf(split, wholeFiles)).sum();
    int tasks = tuning.tasksFor(total, cores);
    // Whole rounds, so that no core waits for a last task.
    double fair =
        (double) total / (tuning.partitions() > 0 ? tasks : (tasks + cores - 1) / cores * cores);
    List<List<Split>> shares = new ArrayList<>(List.of(new ArrayList<>()));
    long before = 0;
    long ofThisFile = 0;
    String file = null;
    for (Split split : splits) {
      long weight = weightOf(split, wholeFiles);
      ofThisFile = split.location().equals(file) ? ofThisFile : 0;
      long size = requireNonNull(fileBytes.get(split.location()));
      boolean mayCut =
          !wholeFiles
              || ofThisFile == 0
              || ofThisFile
                  >= Math.max(
                      TASKS_WORTH_CUTTING * tuning.taskBytes(), size / MOST_SHARES_OF_A_FILE);
      double middle =
          (double) before
              + (double) (wholeFiles && ofThisFile == 0 ? Math.min(size, (long) fair) : weight) / 2;
      if (mayCut && middle > fair * shares.size() && !shares.get(shares.size() - 1).isEmpty()) {
        shares.add(new ArrayList<>());
        ofThisFile = 0;
      }
      shares.get(shares.size() - 1).add(split);
      before += weight;
      ofThisFile += weight;
      file = split.location();
    }
    return shares;
  }

  private static long weightOf(Split split, boolean wholeFiles) {
    return split.bytes() + (wholeFiles && split.start() > 0 ? 0 : OPENING_BYTES);
  }
}
