package dev.penstock.tasks;

import dev.penstock.api.ErrorCode;
import java.io.File;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Sees to it that a program gets each argument as it was given, or is not started. */
final class Arguments {
  private static final boolean WINDOWS = File.separatorChar == '\\';

  // Windows drops dots and spaces from the end of a name.
  private static final Pattern BATCH_FILE = Pattern.compile("(?is).*\\.(bat|cmd)[. ]*");
  private static final Pattern READ_BY_CMD = Pattern.compile("[\"%!^&|<>\\r\\n]");
  private static final Pattern SPLIT_BY_CMD = Pattern.compile("[\\s(),;=]");

  private Arguments() {}

  static List<String> command(String program, List<String> arguments) {
    List<String> command = new ArrayList<>(List.of(program));
    for (String argument : arguments) {
      passable(argument, "argument " + command.size());
      command.add(WINDOWS ? forWindows(program, argument, command.size()) : argument);
    }
    return command;
  }

  /** Java would put a question mark for what the locale lacks, as cron's lacks all but ASCII. */
  static String passable(String text, String meaning) {
    if (text.indexOf('\0') >= 0) {
      throw ErrorCode.BAD_ARGUMENT.error(
          meaning + " holds a NUL, which no program can be given.", "");
    }
    if (!WINDOWS
        && !Charset.forName(System.getProperty("native.encoding")).newEncoder().canEncode(text)) {
      throw ErrorCode.BAD_ENCODING.error(
          meaning + " has characters that this locale cannot pass to a program.",
          "Set LC_ALL=C.UTF-8.");
    }
    return text;
  }

  /**
   * There a program splits its own command line. Java escapes no quote in it, but leaves alone an
   * argument that is already in quotes.
   */
  static String forWindows(String program, String argument, int position) {
    if (!BATCH_FILE.matcher(program).matches()) {
      return argument.contains("\"")
          ? '"'
              + argument.replaceAll("(\\\\*+)\"", "$1$1\\\\\"").replaceFirst("(\\\\++)\\z", "$1$1")
              + '"'
          : argument;
    }
    if (READ_BY_CMD.matcher(argument).find()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "argument "
              + position
              + " holds a line break or one of \" % ! ^ & | < >, which a batch file would take for commands.",
          "Call the program that the batch file runs, or write the text to a file for it.");
    }
    return SPLIT_BY_CMD.matcher(argument).find() ? '"' + argument + '"' : argument;
  }
}
