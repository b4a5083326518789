package dev.penstock.iis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a {@code #Fields} line names.
 *
 * @param written the fields as the log spells them
 * @param columns the column that each fills; no two are the same
 */
record FieldList(List<String> written, List<String> columns, Layout layout) {
  static final int MOST_FIELDS = 1000;

  /** What Exchange's logs call the field that holds both date and time. */
  private static final List<String> STAMPS = List.of("date_time", "datetime", "timestamp");

  private static final Pattern COMMA = Pattern.compile(",");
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
    Layout layout = text.contains(",") ? Layout.COMMAS : Layout.BLANKS;
    List<String> written =
        layout == Layout.COMMAS
            ? Stream.of(COMMA.split(text, -1)).map(String::strip).toList()
            : BLANKS.splitAsStream(text).filter(name -> !name.isEmpty()).toList();
    if (written.size() > MOST_FIELDS) {
      throw IisErrors.PAST_LIMIT.error(
          "#Fields names " + written.size() + " fields, and the limit is " + MOST_FIELDS + ".",
          "Check that the line ends where it should.");
    }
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
    FieldList fields = new FieldList(written, List.copyOf(columns), layout);
    // A spreadsheet gives "#Fields:" a cell of its own, which moves each name one column along.
    if (text.contains(";")
        || (layout == Layout.COMMAS && (fields.indexOfStamp() < 0 || written.get(0).isEmpty()))) {
      throw IisErrors.OTHER_FORMAT.error(
          "#Fields has semicolons, or commas but no date-time field, as a spreadsheet's copy does.",
          "Give the log as its server wrote it, or leave this file out with a glob.");
    }
    return fields;
  }

  int size() {
    return written.size();
  }

  /** The position of the field that fills a column, or -1. */
  int indexOf(String column) {
    return columns.indexOf(column);
  }

  /** The position of the field that holds both date and time, or -1. */
  int indexOfStamp() {
    return STAMPS.stream().mapToInt(columns::indexOf).filter(at -> at >= 0).findFirst().orElse(-1);
  }

  boolean hasTimeButNoDate() {
    return columns.contains(LogColumns.TIME) && !columns.contains(LogColumns.DATE);
  }

  /** Whether the date and time are the native format's or Advanced Logging's local ones. */
  boolean hasLocalTime() {
    if (layout == Layout.HEADERLESS) {
      return true;
    }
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
