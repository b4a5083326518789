package dev.penstock.iis;

import java.util.Locale;
import java.util.function.Function;

/**
 * What the directives so far say about the lines that follow.
 *
 * @param quotes whether a value may be in quotes; to IIS itself a quote is data
 * @param saysLocalTime whether a directive says that times are not UTC
 */
record Header(FieldList fields, boolean quotes, boolean saysLocalTime) {
  static final Header NONE = new Header(Headerless.FIELDS, true, false);

  /** This header after one more directive, whose name is in lower case. */
  Header with(String name, String value, Function<String, FieldList> parser) {
    return switch (name) {
      case "fields" -> new Header(parser.apply(value), quotes, saysLocalTime);
      case "software" -> new Header(fields, !startsWith(value, "microsoft"), saysLocalTime);
      case "time format" -> new Header(fields, quotes, startsWith(value, "local"));
      case "gmt-offset" -> new Header(fields, quotes, !value.matches("[+-]?[0:]*"));
      default -> this;
    };
  }

  boolean isLocalTime() {
    return saysLocalTime || fields.hasLocalTime();
  }

  private static boolean startsWith(String value, String word) {
    return value.toLowerCase(Locale.ROOT).startsWith(word);
  }
}
