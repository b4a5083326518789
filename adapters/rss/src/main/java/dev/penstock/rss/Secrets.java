package dev.penstock.rss;

import dev.penstock.api.ErrorCode;
import java.util.regex.Pattern;

/** Tells what is a secret, and reads secrets from the environment. No error here shows one. */
final class Secrets {
  private static final Pattern VARIABLE_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
  private static final Pattern ONE_LINE = Pattern.compile("[ -~]+");
  private static final Pattern PARAMETER =
      Pattern.compile(
          "(?i)([?&;#](?![\\w.-]{0,40}(?:page|next|continuation)[_-]?token=)"
              + "(?:[\\w.-]{0,40}(?:password|passwd|pwd|token|secret|signature|credential"
              + "|(?:api|access|auth|pass|private|rss|feed|[_.-])key|[_.-]auth|sessionid)"
              + "|pass|auth|authorization|sig|key|jwt)=)[^&#\\s]+");
  private static final Pattern HEADER_NAME =
      Pattern.compile("(?i)auth|cookie|token|secret|key|pass|pwd|session|signature|credential|jwt");
  private static final Pattern HEADER_VALUE =
      Pattern.compile("(?i)^(?:bearer|basic|token) |://[^/?#\\s]*@");

  private Secrets() {}

  static boolean isInQuery(String url) {
    return PARAMETER.matcher(url).find();
  }

  static boolean isHeader(String name, String value) {
    return HEADER_NAME.matcher(name).find()
        || HEADER_VALUE.matcher(value).find()
        || isInQuery(value);
  }

  /** A URL for rows and messages, with the values of tokens and keys hidden. */
  static String hidden(String url) {
    return PARAMETER.matcher(url).replaceAll("$1***");
  }

  static void checkVariableName(String property, String name) {
    if (!VARIABLE_NAME.matcher(name).matches()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          property + " is not the name of an environment variable.",
          "Put the secret in a variable and give that variable's name, such as 'FEED_SECRET'.");
    }
  }

  static String read(String variable) {
    String value = System.getenv().getOrDefault(variable, "").strip();
    if (!ONE_LINE.matcher(value).matches()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the environment variable "
              + variable
              + (value.isEmpty() ? " is not set." : " is not one line of ASCII."),
          "Set it for the process that runs the statement.");
    }
    return value;
  }
}
