package dev.penstock.xml;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which elements are rows. Names are compared without their prefixes.
 *
 * @param fromRoot whether the steps start at the outermost element, and not at any depth
 */
record RowPath(List<String> steps, boolean fromRoot, boolean guessed) {
  /** For documents with nothing in them. */
  static final RowPath UNKNOWN = new RowPath(List.of("*", "*"), true, true);

  private static final Pattern SYNTAX =
      Pattern.compile("/{0,2}[^/\\[\\]@()|\\s]++(?:/[^/\\[\\]@()|\\s]++)*+/?");

  static RowPath parse(String argument) {
    String text = argument.strip();
    if (!SYNTAX.matcher(text).matches()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "rows is " + PenstockException.quote(text) + ", which is not a path of elements.",
          "Give one such as '/orders/order', or '//order' for any depth. Conditions go in WHERE.");
    }
    List<String> steps =
        Stream.of(text.split("/")).filter(step -> !step.isEmpty()).map(XmlNames::local).toList();
    return new RowPath(steps, text.startsWith("/") && !text.startsWith("//"), false);
  }

  /** Whether the innermost of these open elements is a row. */
  boolean matches(List<String> open) {
    int above = open.size() - steps.size();
    return (fromRoot ? above == 0 : above >= 0) && startsWith(open.subList(above, open.size()));
  }

  /** Whether the innermost of these open elements is one that would hold the rows. */
  boolean leadsThrough(List<String> open) {
    return fromRoot ? (open.size() < steps.size() && startsWith(open)) : open.size() == 1;
  }

  private boolean startsWith(List<String> names) {
    for (int at = 0; at < names.size(); at++) {
      if (!steps.get(at).equals("*") && !steps.get(at).equals(names.get(at))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public String toString() {
    return (fromRoot ? "/" : "//") + String.join("/", steps);
  }
}
