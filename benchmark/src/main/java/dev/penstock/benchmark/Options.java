package dev.penstock.benchmark;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The command line of the benchmark. */
record Options(
    int rows,
    int runs,
    int threads,
    List<Query> queries,
    Optional<Path> keep,
    boolean badRows,
    Optional<String> postgres) {
  static final String USAGE =
      """
      Usage: benchmark/run [options]
        --rows N      rows in the log (2000000); the loads take a quarter as many
        --runs N      timed runs of each query in each engine (11)
        --threads N   threads for each engine (all cores)
        --only TEXT   only the queries with this in their name; "bad rows" for the loads
        --postgres URL  load this database too, in a schema that is made and dropped
        --keep FILE   write the log to this new file and leave it there\
      """;

  static Options parse(String[] arguments) {
    Map<String, String> given = new HashMap<>();
    for (int at = 0; at < arguments.length; at += 2) {
      if (at + 1 == arguments.length) {
        throw new IllegalArgumentException(arguments[at] + " needs a value.");
      }
      given.put(arguments[at], arguments[at + 1]);
    }
    String only = take(given, "--only").orElse("");
    Options options =
        new Options(
            count(given, "--rows", 2_000_000),
            count(given, "--runs", 11),
            count(given, "--threads", Runtime.getRuntime().availableProcessors()),
            Query.ALL.stream().filter(query -> query.name().contains(only)).toList(),
            take(given, "--keep").map(Path::of),
            BadRows.NAME.contains(only),
            take(given, "--postgres"));
    if (!given.isEmpty()) {
      throw new IllegalArgumentException("Unknown: " + String.join(", ", given.keySet()) + ".");
    }
    if (options.queries().isEmpty() && !options.badRows()) {
      throw new IllegalArgumentException("No query has \"" + only + "\" in its name.");
    }
    return options;
  }

  int loadRows() {
    return rows / 4;
  }

  private static int count(Map<String, String> given, String name, int orElse) {
    String text = take(given, name).orElse(Integer.toString(orElse));
    if (!text.matches("[1-9][0-9]{0,8}")) {
      throw new IllegalArgumentException(name + " takes a positive number, not " + text + ".");
    }
    return Integer.parseInt(text);
  }

  private static Optional<String> take(Map<String, String> given, String name) {
    return Optional.ofNullable(given.remove(name));
  }
}
