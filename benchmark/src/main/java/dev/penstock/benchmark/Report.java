package dev.penstock.benchmark;

import java.util.Locale;

/** Prints the results as Markdown. */
final class Report {
  private Report() {}

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  static void line(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  /** Starts a table whose first column is text and whose others are figures. */
  static void table(String... headings) {
    line("%n| %s |%n|---|%s", String.join(" | ", headings), "--:|".repeat(headings.length - 1));
  }

  /** A row of two times and a ratio. */
  static void row(String name, double first, double second, double ratio) {
    line("| %s | %.3f s | %.3f s | %.2f |", name, first, second, ratio);
  }
}
