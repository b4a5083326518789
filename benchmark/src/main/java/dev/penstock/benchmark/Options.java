package dev.penstock.benchmark;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The command line of the benchmark. */
record Options(
    Set<String> sections,
    int rows,
    int runs,
    int threads,
    List<Query> queries,
    Optional<Path> keep,
    Optional<String> postgres) {

  static String usage(Set<String> sections) {
    return """
        Usage: benchmark/run [options] [sections]
          Sections: %s (all of them)
          --rows N        rows in the log (2000000); loads and the server take a quarter as many
          --runs N        timed runs of each side (7); work that takes seconds gets fewer
          --threads N     threads for each engine (all cores)
          --only TEXT     only the queries with this in their name
          --sql QUERY     your own query, over {log}, in their place
          --postgres URL  the JDBC URL of a database to load, in a schema that is made and dropped
          --keep DIR      leave the generated files in this folder, and use any that are there"""
        .formatted(String.join(" ", sections));
  }

  static Options parse(List<String> arguments, Set<String> known) {
    Set<String> sections = new HashSet<>();
    Map<String, String> given = new HashMap<>();
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (known.contains(word)) {
        sections.add(word);
      } else if (word.startsWith("--") && rest.hasNext()) {
        given.put(word, rest.next());
      } else {
        throw new IllegalArgumentException(word + " is no section, nor an option with a value.");
      }
    }
    String only = take(given, "--only").orElse("");
    Options options =
        new Options(
            sections.isEmpty() ? known : sections,
            count(given, "--rows", 2_000_000),
            count(given, "--runs", 7),
            count(given, "--threads", Runtime.getRuntime().availableProcessors()),
            take(given, "--sql")
                .map(sql -> List.of(new Query("your query", sql)))
                .orElse(Query.ALL.stream().filter(query -> query.name().contains(only)).toList()),
            take(given, "--keep").map(Path::of),
            take(given, "--postgres"));
    if (!given.isEmpty()) {
      throw new IllegalArgumentException("Unknown: " + String.join(", ", given.keySet()) + ".");
    }
    if (options.queries().isEmpty()) {
      throw new IllegalArgumentException("No query has \"" + only + "\" in its name.");
    }
    return options;
  }

  int loadRows() {
    return rows / 4;
  }

  /** For work that takes less than a second or so. */
  Race sprint() {
    return new Race(3, runs);
  }

  /** For work that takes seconds. */
  Race longRace() {
    return new Race(2, (runs + 3) / 2);
  }

  private static int count(Map<String, String> given, String name, int orElse) {
    String text = take(given, name).orElse(Integer.toString(orElse));
    if (!text.matches("[1-9][0-9]{0,7}")) {
      throw new IllegalArgumentException(name + " takes a positive number, not " + text + ".");
    }
    return Integer.parseInt(text);
  }

  private static Optional<String> take(Map<String, String> given, String name) {
    return Optional.ofNullable(given.remove(name));
  }
}
