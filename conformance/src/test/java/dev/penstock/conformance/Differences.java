package dev.penstock.conformance;

import java.util.Optional;

/** The cases of sqllogictest that rest on something that Penstock does otherwise on purpose. */
final class Differences {
  private Differences() {}

  static Optional<String> explain(String file, String sql, String problem) {
    if (problem.startsWith("OUT_OF_RANGE") && problem.contains("for INTEGER")) {
      return Optional.of("INTEGER has 32 bits");
    }

    if (sql.matches("(?s)(CREATE|DROP) TRIGGER.*|REINDEX.*")
        || file.endsWith("slt_lang_replace.test")) {
      return Optional.of("SQLite's own statements");
    }
    if (sql.endsWith("IN ()")) {
      return Optional.of("empty IN list");
    }
    if (sql.matches("SELECT x'\\w+' (NOT )?IN .*")) {
      return Optional.of("bytes compared with numbers");
    }
    // The two queries count what that UPDATE would have set.
    if (file.endsWith("slt_lang_update.test")
        && sql.matches("UPDATE t1 SET x=3, x=4, x=5|SELECT count\\(\\*\\) FROM t1 WHERE x=[45]")) {
      return Optional.of("a column set twice");
    }
    return Optional.empty();
  }
}
