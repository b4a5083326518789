package dev.penstock.cli;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.control.files.ScriptText;
import java.io.IOException;
import java.nio.file.Path;

/** SQL text that is given to the command itself. */
final class GivenSql {

  private GivenSql() {}

  static String readStandardInput() {
    try {
      return ScriptText.decode("standard input", System.in);
    } catch (IOException e) {
      throw Location.unreadable(Path.of("standard input"), e);
    }
  }

  /** Java decodes arguments by the locale, and silently replaces what that cannot hold. */
  static String checkArgument(String sql) {
    if (sql.indexOf('\uFFFD') >= 0) {
      throw ErrorCode.BAD_ENCODING.error(
          "the SQL has characters that this locale cannot pass to Java.",
          "Set LC_ALL=C.UTF-8, or give the SQL in a file or on standard input.");
    }
    return sql;
  }
}
