package dev.penstock.iis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a {@code #Fields} line names.
 *
 * @param written the fields as the log spells them
 * @param columns the column that each fills; no two are the same
 */
record FieldList(List<String> written, List<String> columns) {
  static final int MOST_FIELDS = 1000;

  /** In force until a file's first {@code #Fields} line. */
  static final FieldList NONE = new FieldList(List.of(), List.of());

  private static final Pattern BLANKS = Pattern.compile("[ \t]+");
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** Other writers' names for standard fields. They count where the standard one is absent. */
  private static final Map<String, String> ALIASES =
      Map.ofEntries(
          Map.entry("cs_referrer", "cs_referer"),
          Map.entry("timetakenms", LogColumns.TIME_TAKEN),
          Map.entry("date_local", LogColumns.DATE),
          Map.entry("time_local", LogColumns.TIME));

  static FieldList parse(String text) {
    List<String> written = BLANKS.splitAsStream(text).filter(name -> !name.isEmpty()).toList();
    if (written.size() > MOST_FIELDS) {
      throw IisErrors.PAST_LIMIT.error(
          "#Fields names " + written.size() + " fields, and the limit is " + MOST_FIELDS + ".",
          "Check that the line ends where it should.");
    }
    OtherFormats.refuseFields(written);
    List<String> names = written.stream().map(FieldList::snakeCase).toList();
    // Half of a local time must not be paired with half of a UTC one.
    boolean hasUtc = names.contains(LogColumns.DATE) || names.contains(LogColumns.TIME);
    Set<String> taken = new HashSet<>(LogColumns.DERIVED);
    List<String> columns = new ArrayList<>();
    for (String name : names) {
      String standard = ALIASES.getOrDefault(name, name);
      boolean standsIn = !names.contains(standard) && !(hasUtc && isLocal(name));
      String wanted = standsIn ? standard : name;
      String column = wanted;
      for (int copy = 2; !taken.add(column); copy++) {
        column = wanted + "_" + copy;
      }
      columns.add(column);
    }
    return new FieldList(written, List.copyOf(columns));
  }

  int size() {
    return written.size();
  }

  /** The position of the field that fills a column, or -1. */
  int indexOf(String column) {
    return columns.indexOf(column);
  }

  boolean hasTimeButNoDate() {
    return columns.contains(LogColumns.TIME) && !columns.contains(LogColumns.DATE);
  }

  /** Whether the date and time are Advanced Logging's local ones. */
  boolean hasLocalTime() {
    int field = Math.max(indexOf(LogColumns.DATE), indexOf(LogColumns.TIME));
    return field >= 0 && isLocal(snakeCase(written.get(field)));
  }

  /** CloudFront keeps to the W3C draft here, where IIS counts milliseconds. */
  boolean hasTimeTakenInSeconds() {
    return columns.contains("x_edge_location");
  }

  private static boolean isLocal(String name) {
    return name.equals("date_local") || name.equals("time_local");
  }

  private static String snakeCase(String field) {
    String name =
        PUNCTUATION
            .splitAsStream(field.toLowerCase(Locale.ROOT))
            .filter(word -> !word.isEmpty())
            .collect(Collectors.joining("_"));
    return name.isEmpty() ? "field" : name;
  }
}
