package dev.penstock.control.config;

import dev.penstock.api.PenstockException;
import dev.penstock.control.files.ControlErrors;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads lines of name = value. Java's own reader would make "C:temp" with a tab out of a Windows
 * path, keep blanks at the end, and let the last of two lines win.
 */
final class PropertiesFile {
  private static final Pattern BLANK_ENDS =
      Pattern.compile("^[\\h\\s\\ufeff\\u200b]+|(?<![\\h\\s\\u200b\\x1a])[\\h\\s\\u200b\\x1a]++$");
  private static final Pattern ENTRY =
      Pattern.compile("(?s)(@?[\\p{L}\\p{N}_$.-]++)\\h*+[=:]\\h*+(.*)");
  private static final Pattern QUOTED =
      Pattern.compile("(?s)\"([^\"]*)\"|'([^']*)'|\u201c([^\u201d]*)\u201d");
  private static final Pattern WINDOWS_PATH =
      Pattern.compile("(?:[A-Za-z]:|\\.\\.?|\\\\)\\\\(?!\\\\)");
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|([\\\\:=#! ])|([tnrf]))");

  private PropertiesFile() {}

  static List<Setting> read(String file, String text) {
    List<String> lines = text.lines().toList();
    Map<String, Setting> settings = new LinkedHashMap<>();
    List<PenstockException> problems = new ArrayList<>();
    int at = 0;
    while (at < lines.size() && problems.size() < 20) {
      String origin = file + " line " + (at + 1);
      String first = lines.get(at++);
      if (trimmed(first).isEmpty() || trimmed(first).matches("(?s)[#!].*")) {
        continue;
      }
      StringBuilder entry = new StringBuilder(trimmed(first));
      // A path may end in a backslash too, so a line goes on only in one that is indented.
      while (entry.charAt(entry.length() - 1) == '\\'
          && at < lines.size()
          && indent(lines.get(at)) > indent(first)) {
        entry.replace(entry.length() - 1, entry.length(), trimmed(lines.get(at++)));
      }
      try {
        Setting.addOnce(settingOf(entry.toString(), origin), settings);
      } catch (PenstockException e) {
        problems.add(e);
      }
    }
    ControlErrors.throwIfAny(problems);
    return List.copyOf(settings.values());
  }

  private static String trimmed(String line) {
    return BLANK_ENDS.matcher(line).replaceAll("");
  }

  private static int indent(String line) {
    return trimmed(line).isEmpty() ? 0 : line.length() - line.stripLeading().length();
  }

  private static Setting settingOf(String line, String origin) {
    Matcher entry = ENTRY.matcher(line);
    if (!entry.matches()) {
      throw ControlErrors.BAD_CONFIGURATION
          .error(
              "this is not a setting.",
              "Write name = value, start a comment with #, and indent a line that goes on from a backslash.")
          .at(origin);
    }
    return Setting.of(entry.group(1), valueOf(entry.group(2), origin), Setting.Layer.FILE, origin);
  }

  /** Backslashes are Java's escapes only where every one of them can be. */
  private static String valueOf(String written, String origin) {
    if (QUOTED.matcher(written).matches()) {
      return written.substring(1, written.length() - 1);
    }
    if (WINDOWS_PATH.matcher(written).lookingAt()
        || ESCAPE.matcher(written).replaceAll("").contains("\\")) {
      return written;
    }
    return ESCAPE
        .matcher(written)
        .replaceAll(
            escape -> {
              if (escape.group(3) != null) {
                throw ControlErrors.BAD_CONFIGURATION
                    .error(
                        "\\"
                            + escape.group(3)
                            + " in this value may be a backslash and a letter, or a control character.",
                        "Put the value in quotes to have it as it is written. A tab is \\u0009, and a line break \\u000a.")
                    .at(origin);
              }
              return Matcher.quoteReplacement(
                  escape.group(1) == null
                      ? escape.group(2)
                      : Character.toString(Integer.parseInt(escape.group(1), 16)));
            });
  }
}
