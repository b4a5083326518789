package dev.penstock.rss;

import java.time.DayOfWeek;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The words in dates, all in lower case. */
final class DateNames {
  /**
   * RFC 822's names, which settle CST and its like as American, and others with one meaning in
   * common use. IST, AST and the military letters have several, so they are left out.
   */
  private static final Map<String, ZoneOffset> ZONES =
      zones(
          "-10:00 hst",
          "-09:00 akst",
          "-08:00 pst akdt",
          "-07:00 mst pdt",
          "-06:00 cst mdt",
          "-05:00 est cdt",
          "-04:00 edt",
          "-03:00 brt",
          "+00:00 z ut utc gmt wet",
          "+01:00 bst cet mez met west wat",
          "+02:00 cest mesz mest eet sast",
          "+03:00 eest msk eat",
          "+05:00 pkt",
          "+07:00 wib",
          "+08:00 awst hkt sgt",
          "+09:00 jst kst",
          "+09:30 acst",
          "+10:00 aest",
          "+10:30 acdt",
          "+11:00 aedt",
          "+12:00 nzst",
          "+13:00 nzdt");

  private static final DateNames ENGLISH = new DateNames("en");

  /** Loaded at the first name that is not English. */
  private static final class Other {
    // Not Polish, Czech or Croatian: "listopad" is November in two of them and October in one.
    static final DateNames LANGUAGES =
        new DateNames("da", "de", "es", "fr", "it", "nl", "pt", "sv");
  }

  private final Map<String, Set<Month>> months = new HashMap<>();
  private final Set<String> weekdays = new HashSet<>();

  private DateNames(String... languages) {
    for (String language : languages) {
      Locale locale = Locale.forLanguageTag(language);
      for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
        for (Month month : Month.values()) {
          for (String name : beginnings(month.getDisplayName(style, locale), 3)) {
            months.computeIfAbsent(name, unused -> new HashSet<>()).add(month);
          }
        }
        for (DayOfWeek day : DayOfWeek.values()) {
          weekdays.addAll(beginnings(day.getDisplayName(style, locale), 2));
        }
      }
    }
  }

  /** The month's number, unless the name is unknown or begins the names of two months. */
  static @Nullable Integer month(String name) {
    Set<Month> meanings = ENGLISH.months.get(name);
    if (meanings == null) {
      meanings = Other.LANGUAGES.months.getOrDefault(name, Set.of());
    }
    return meanings.size() == 1 ? meanings.iterator().next().getValue() : null;
  }

  static boolean isWeekday(String name) {
    return ENGLISH.weekdays.contains(name) || Other.LANGUAGES.weekdays.contains(name);
  }

  static @Nullable ZoneOffset zone(String name) {
    return ZONES.get(name);
  }

  private static Set<String> beginnings(String word, int shortest) {
    String lower = word.toLowerCase(Locale.ROOT);
    Set<String> beginnings = new HashSet<>();
    for (int length = shortest; length <= lower.length(); length++) {
      beginnings.add(lower.substring(0, length));
    }
    return beginnings;
  }

  private static Map<String, ZoneOffset> zones(String... lines) {
    Map<String, ZoneOffset> zones = new HashMap<>();
    for (String line : lines) {
      List<String> words = List.of(line.split(" ", -1));
      words.stream().skip(1).forEach(name -> zones.put(name, ZoneOffset.of(words.get(0))));
    }
    return Map.copyOf(zones);
  }
}
