package dev.penstock.transforms;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an argument that lists columns, such as {@code a, "b, c"} or {@code a = b, c}. */
final class ColumnList {
  private static final String NAME = "(\"(?:[^\"]|\"\")++\"|\\[[^\\]]++]|[^\\s,=\"\\[][^,=\"]*?)";
  private static final Pattern NAMES = item("(?!)");
  private static final Pattern EQUALITIES = item("\\s*=\\s*");
  private static final Pattern RENAMINGS = item("\\s+(?i:AS)\\s+");

  /** The two names of an item. They are the same where only one was written. */
  record Pair(String left, String right) {}

  private ColumnList() {}

  static List<String> names(String argument, String text) {
    return read(argument, text, NAMES, "'a, b'").stream().map(Pair::left).toList();
  }

  static List<Pair> equalities(String argument, String text) {
    return read(argument, text, EQUALITIES, "'a = b, c = d', or 'a' where both have that name");
  }

  static List<Pair> renamings(String argument, String text) {
    return read(argument, text, RENAMINGS, "'a, b AS c'");
  }

  private static Pattern item(String between) {
    return Pattern.compile("\\G\\s*" + NAME + "(?:" + between + NAME + ")?\\s*(,|\\z)");
  }

  private static List<Pair> read(String argument, String text, Pattern item, String example) {
    List<Pair> pairs = new ArrayList<>();
    Matcher found = item.matcher(text);
    while (found.find()) {
      String left = found.group(1);
      pairs.add(new Pair(unquoted(left), unquoted(requireNonNullElse(found.group(2), left))));
      if (found.group(3).isEmpty()) {
        return pairs;
      }
    }
    throw ErrorCode.BAD_ARGUMENT.error(
        PenstockException.quote(text) + " is not a value for " + argument + ".",
        "List columns with commas between them: " + example + ".");
  }

  private static String unquoted(String name) {
    return switch (name.charAt(0)) {
      case '"' -> name.substring(1, name.length() - 1).replace("\"\"", "\"");
      case '[' -> name.substring(1, name.length() - 1);
      default -> name;
    };
  }
}
