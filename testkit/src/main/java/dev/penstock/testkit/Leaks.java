package dev.penstock.testkit;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Finds what a piece of work leaves open each time. A cache or a pool that stops growing is no
 * leak.
 */
final class Leaks {
  private static final int REPEATS = 3;
  private static final int ROUNDS = 3;
  private static final int LOOKS = 20;
  private static final long PAUSE_MILLIS = 10;

  private Leaks() {}

  static void check(Example example, String circumstance, Runnable work) {
    work.run();
    Optional<String> left = Optional.empty();
    for (int round = 0; round < ROUNDS; round++) {
      left = leftBy(example, work);
      if (left.isEmpty()) {
        return;
      }
    }
    throw new AssertionError(
        example + " " + circumstance + ": every " + REPEATS + " runs leave " + left.orElseThrow());
  }

  private static Optional<String> leftBy(Example example, Runnable work) {
    long files = openFiles();
    long held = example.held.getAsLong();
    Set<Long> threads = threads().boxed().collect(Collectors.toSet());
    Map<String, LongSupplier> growths =
        Map.of(
            "open files or sockets", () -> openFiles() - files,
            "threads", () -> threads().filter(id -> !threads.contains(id)).count(),
            "of what the example counts", () -> example.held.getAsLong() - held);
    IntStream.range(0, REPEATS).forEach(turn -> work.run());

    return growths.entrySet().stream()
        .filter(growth -> lasts(growth.getValue()))
        .map(growth -> growth.getValue().getAsLong() + " more " + growth.getKey())
        .findFirst();
  }

  /** A thread that has been told to end, or the other side of a socket, may need a moment. */
  private static boolean lasts(LongSupplier growth) {
    for (int look = 0; look < LOOKS; look++) {
      if (growth.getAsLong() < REPEATS) {
        return false;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PAUSE_MILLIS));
    }
    return true;
  }

  private static LongStream threads() {
    return LongStream.of(ManagementFactory.getThreadMXBean().getAllThreadIds());
  }

  /** Windows has no such count. */
  private static long openFiles() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? unix.getOpenFileDescriptorCount()
        : 0;
  }
}
