package dev.penstock.iis;

import dev.penstock.api.PenstockException;
import java.util.List;
import java.util.regex.Pattern;

/** Recognises logs that are not read, so that the refusal names the cause. */
final class OtherFormats {
  private static final Pattern NATIVE =
      Pattern.compile("[^ ,]+, [^,]*, \\d+[/.-]\\d+[/.-]\\d+, \\d+:\\d+:\\d+,");
  private static final Pattern NCSA =
      Pattern.compile("\\S+ \\S+ [^\\[]+\\[\\d+/\\w+/\\d+:\\d+:\\d+:\\d+");
  private static final String CHOOSE_W3C =
      "Set the site's log format to W3C in IIS Manager, or leave this file out with a glob.";

  private OtherFormats() {}

  /** Throws if a line that comes before any {@code #Fields} is in one of IIS's other formats. */
  static void refuseLine(String line) {
    if (NATIVE.matcher(line).lookingAt()) {
      throw notRead("this log is in the native, comma-separated IIS format", CHOOSE_W3C);
    }
    if (NCSA.matcher(line).lookingAt()) {
      throw notRead("this log is in the NCSA format", CHOOSE_W3C);
    }
  }

  /** Throws if the names on a {@code #Fields} line are not separated by white space alone. */
  static void refuseFields(List<String> names) {
    if (names.stream().anyMatch(name -> name.contains(",") || name.contains(";"))) {
      throw notRead(
          "#Fields has commas or semicolons in it, as Exchange logs and spreadsheets' copies do",
          "Give the log as IIS wrote it, or leave this file out with a glob.");
    }
  }

  private static PenstockException notRead(String finding, String wayOut) {
    return IisErrors.OTHER_FORMAT.error(finding + ", and iis_log reads W3C logs only.", wayOut);
  }
}
