package dev.penstock.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;

/** The SQL with which each engine reads the generated files. */
final class Tables {
  /** The log's fields, with their types. */
  static final String COLUMNS =
      "date DATE, time TIME, s_ip VARCHAR, cs_method VARCHAR, cs_uri_stem VARCHAR,"
          + " cs_uri_query VARCHAR, s_port INTEGER, cs_username VARCHAR, c_ip VARCHAR,"
          + " cs_user_agent VARCHAR, cs_referer VARCHAR, sc_status INTEGER, sc_substatus INTEGER,"
          + " sc_win32_status BIGINT, time_taken BIGINT";

  static final String FIELDS = COLUMNS.replaceAll(" [A-Z]+", "");

  // Nothing is left for DuckDB to detect. The buffer is the size at which it ran fastest, of those
  // from 2 MiB to its default.
  private static final String READ_CSV =
      "read_csv(%s, auto_detect = false, buffer_size = 8388608, %s, columns = {"
          + COLUMNS.replaceAll("(\\w+) (\\w+)", "'$1': '$2'")
          + "})";

  private Tables() {}

  static String penstockLog(Path log) {
    return "iis_log(" + literal(log) + ")";
  }

  /** DuckDB need not look for quotes or comments. */
  static String duckDbLog(Path log) {
    String dialect =
        "header = false, skip = "
            + LogGenerator.HEADER.size()
            + ", delim = ' ', new_line = '\\r\\n', quote = '', escape = '', nullstr = '-'";
    return withMoment(
        READ_CSV.formatted(literal(Files.isDirectory(log) ? log.resolve("*") : log), dialect));
  }

  /** Penstock is told nothing, and works out the dialect and the types in every run. */
  static String penstockCsv(Path csv) {
    return withMoment("csv(" + literal(csv) + ")");
  }

  static String duckDbCsv(Path csv) {
    return withMoment(
        READ_CSV.formatted(
            literal(csv), "header = true, delim = ',', quote = '\"', escape = '\"'"));
  }

  private static String withMoment(String table) {
    return "(SELECT *, \"date\" + \"time\" AS logged_at FROM " + table + ")";
  }

  static String literal(Object text) {
    return "'" + text.toString().replace("'", "''") + "'";
  }
}
