package dev.penstock.engine;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Matches names as SQL does, and suggests the one that a mistyped name probably meant. */
public final class Names {
  private static final int MOST_LISTED = 12;

  private Names() {}

  /** The form under which names that differ only in case are equal. */
  public static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** The known name with the fewest edits from this one, if it is close enough to be a slip. */
  public static Optional<String> nearest(String name, Collection<String> known) {
    String typed = key(name);
    int allowed = typed.length() <= 3 ? 1 : Math.max(2, typed.length() / 3);
    LevenshteinDistance edits = new LevenshteinDistance(allowed);
    return known.stream()
        .filter(candidate -> edits.apply(typed, key(candidate)) >= 0)
        .min(Comparator.comparing(candidate -> edits.apply(typed, key(candidate))))
        .or(
            () ->
                known.stream()
                    .filter(candidate -> typed.length() > 2 && key(candidate).contains(typed))
                    .min(Comparator.comparing(String::length)));
  }

  /** A sentence that offers the nearest name, or else lists the known ones. */
  public static String suggestion(String name, Collection<String> known) {
    if (known.isEmpty()) {
      return "";
    }
    String listed = known.stream().limit(MOST_LISTED).collect(joining(", "));
    return nearest(name, known)
        .map(near -> "Did you mean " + near + "?")
        .orElse("Choose from: " + listed + (known.size() > MOST_LISTED ? ", and more." : "."));
  }

  /** How SQL spells a Java name. */
  public static String snakeCase(String camelCase) {
    return key(camelCase.replaceAll("(?=[A-Z])", "_"));
  }
}
