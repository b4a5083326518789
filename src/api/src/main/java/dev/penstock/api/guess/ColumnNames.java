package dev.penstock.api.guess;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the cells of a header into names that SQL can tell apart. */
public final class ColumnNames {
  private static final Pattern SPACE = Pattern.compile("(?U)[\\s\\uFEFF\\u200B]+");

  private ColumnNames() {}

  /**
   * Trims each name, makes each run of white space in it one space, and makes them {@link
   * #distinct}.
   */
  public static List<String> usable(List<? extends @Nullable String> header) {
    List<String> written = new ArrayList<>();
    for (String cell : header) {
      written.add(cell == null ? "" : SPACE.matcher(cell).replaceAll(" ").strip());
    }
    return distinct(written);
  }

  /**
   * An empty third name becomes {@code column3}; a name met before, in any case, gets {@code _2},
   * {@code _3} and so on.
   */
  public static List<String> distinct(List<String> written) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    taken.addAll(written);
    Map<String, Integer> lastNumber = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    List<String> names = new ArrayList<>();
    for (String cell : written) {
      String stem = cell.isEmpty() ? "column" + (names.size() + 1) : cell;
      String name = stem;
      // A name that the header really has is never given to another column.
      if (cell.isEmpty() || lastNumber.putIfAbsent(stem, 1) != null) {
        while (!taken.add(name)) {
          int number = lastNumber.getOrDefault(stem, 1) + 1;
          lastNumber.put(stem, number);
          name = stem + "_" + number;
        }
      }
      names.add(name);
    }
    return names;
  }
}
