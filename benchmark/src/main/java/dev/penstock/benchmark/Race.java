package dev.penstock.benchmark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Times several ways of doing the same work, by turns, and insists that their answers agree. */
record Race(int warmUps, int runs) {
  /** One way of doing the work. It says which part of it is timed. */
  interface Runner {
    Answer run(Watch watch) throws Exception;
  }

  /** Times one stretch of a run. */
  static final class Watch {
    private long nanos;

    <T> T time(Callable<T> work) throws Exception {
      long start = System.nanoTime();
      T result = work.call();
      nanos = System.nanoTime() - start;
      return result;
    }
  }

  /** The median time of each runner, in seconds. */
  double[] medians(String work, Runner... runners) throws Exception {
    long[][] nanos = new long[runners.length][runs];
    for (int run = -warmUps; run < runs; run++) {
      List<Answer> answers = new ArrayList<>();
      for (int runner = 0; runner < runners.length; runner++) {
        Watch watch = new Watch();
        answers.add(runners[runner].run(watch));
        nanos[runner][Math.max(0, run)] = watch.nanos;
      }
      if (!answers.stream().allMatch(answers.get(0)::agreesWith)) {
        throw new IllegalStateException("The answers to \"" + work + "\" differ: " + answers);
      }
    }
    return Stream.of(nanos).mapToDouble(Race::medianSeconds).toArray();
  }

  private static double medianSeconds(long[] nanos) {
    long[] sorted = Arrays.stream(nanos).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2e9;
  }
}
