package dev.penstock.cli;

import dev.penstock.engine.run.Activity;
import java.util.Locale;
import java.util.function.Supplier;

/** Words how far a statement is: rows, bytes, rate and time left. */
final class ProgressText implements Supplier<String> {
  private final Activity activity;
  private long readingSince = System.nanoTime();

  ProgressText(Activity activity) {
    this.activity = activity;
  }

  @Override
  public String get() {
    Activity.Progress progress = activity.progress();
    if (progress.rows() == 0 && progress.bytes() == 0) {
      readingSince = System.nanoTime();
      return "Working...";
    }
    return describe(progress, (System.nanoTime() - readingSince) / 1e9);
  }

  static String describe(Activity.Progress progress, double seconds) {
    String rows = String.format(Locale.ROOT, "%,d rows", progress.rows());
    if (progress.bytes() == 0) {
      return rows
          + String.format(Locale.ROOT, ", %,.0f rows/s", (double) progress.rows() / seconds);
    }
    double rate = (double) progress.bytes() / seconds;
    long left = progress.totalBytes() - progress.bytes();
    return rows
        + ", "
        + size((double) progress.bytes())
        + " of "
        + size((double) progress.totalBytes())
        + ", "
        + (left == 0
            ? "finishing"
            : size(rate) + "/s, " + time((long) Math.ceil((double) left / rate)) + " left");
  }

  private static String size(double bytes) {
    return bytes >= 1e9
        ? String.format(Locale.ROOT, "%.1f GB", bytes / 1e9)
        : String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
  }

  private static String time(long seconds) {
    return seconds < 60 ? seconds + " s" : seconds / 60 + " min " + seconds % 60 + " s";
  }
}
