package dev.penstock.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Type;
import dev.penstock.api.guess.ColumnSet;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** The values in folder names such as {@code year=2026}, which the files under them leave out. */
final class Partitions {
  private static final Set<String> NULLS = Set.of("__HIVE_DEFAULT_PARTITION__", "NULL");
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,17}");
  private static final Pattern BARE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  private Partitions() {}

  /** The values for one file, by keys that match in any case. An empty one is NULL. */
  static Map<String, Optional<String>> of(Path file) {
    Map<String, Optional<String>> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    forEach(file, values::put);
    return values;
  }

  static Map<String, Type> types(List<Path> files) {
    ColumnSet keys = new ColumnSet();
    for (Path file : files) {
      forEach(file, (key, value) -> keys.add(key, value.map(Partitions::type)));
    }
    return keys.columns();
  }

  private static void forEach(Path file, BiConsumer<String, Optional<String>> action) {
    for (int at = 0; at < file.getNameCount() - 1; at++) {
      String[] pair = file.getName(at).toString().split("=", 2);
      if (pair.length == 2 && !pair[0].isEmpty()) {
        action.accept(
            unescape(pair[0]),
            NULLS.contains(pair[1]) ? Optional.empty() : Optional.of(unescape(pair[1])));
      }
    }
  }

  private static String unescape(String name) {
    return URLDecoder.decode(
        BARE_PERCENT.matcher(name).replaceAll("%25").replace("+", "%2B"), UTF_8);
  }

  private static Type type(String value) {
    if (INTEGER.matcher(value).matches()) {
      return Type.BIGINT;
    }
    try {
      int year = LocalDate.parse(value).getYear();
      return year >= 1 && year <= 9999 ? Type.DATE : Type.VARCHAR;
    } catch (DateTimeParseException e) {
      return Type.VARCHAR;
    }
  }
}
