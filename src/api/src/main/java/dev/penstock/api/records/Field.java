package dev.penstock.api.records;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One value of a record.
 *
 * @param key tells it from the other fields of its record, and is the same in every record
 * @param name what to call its column; fields that never meet share one if their names match
 * @param text the value, or null for NULL
 */
public record Field(String key, String name, @Nullable String text, Form form) {
  private static final Pattern ISO =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?)?"
              + "|\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?");

  /** Whether a {@link Form#STRING} may be read as something other than text. */
  public static boolean isIsoDateOrTime(String text) {
    return mayBeIsoDateOrTime(text) && ISO.matcher(text).matches();
  }

  /** A quick test that passes all of those, and little else. */
  public static boolean mayBeIsoDateOrTime(String text) {
    return text.length() >= "00:00:00".length() && (text.charAt(4) == '-' || text.charAt(2) == ':');
  }

  /** What the file itself says of a value's type. */
  public enum Form {
    /** Nothing, so the text decides. */
    UNTYPED,
    /** It is text, unless it is an ISO date or time. */
    STRING,
    NUMBER,
    BOOLEAN,
    /** It is text whatever it looks like, as that of a list or a structure is. */
    TEXT
  }
}
