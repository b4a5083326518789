package dev.penstock.engine.flow;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts any text into a Mermaid diagram so that it stays text. */
public final class Mermaid {
  /** The style of what only errors reach. */
  public static final String RED = "stroke:#d1242f";

  private static final int LONGEST_LINE = 80;
  // The rest could end a label, or start markup, Markdown or a directive.
  private static final Pattern SPECIAL =
      Pattern.compile("[^\\p{L}\\p{N} .,()'=/+?!_-]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");

  // A formula and an icon are found even when given by numbers, so a space of no width breaks them.
  private static final Pattern STILL_READ = Pattern.compile("\\$(?=\\$)|:(?=fa-)");

  private Mermaid() {}

  /** A label in quotes, with those of these lines that are not empty. A long one is cut. */
  public static String label(String... lines) {
    return Stream.of(lines)
        .filter(line -> !line.isEmpty())
        .map(line -> escape(cut(line)))
        .collect(joining("<br>", "\"", "\""));
  }

  private static String cut(String line) {
    return line.codePointCount(0, line.length()) <= LONGEST_LINE
        ? line
        : line.substring(0, line.offsetByCodePoints(0, LONGEST_LINE)) + "...";
  }

  private static String escape(String line) {
    return SPECIAL
        .matcher(STILL_READ.matcher(line).replaceAll("$0\u200B"))
        .replaceAll(found -> "#" + found.group().codePointAt(0) + ";");
  }
}
