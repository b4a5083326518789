package dev.penstock.benchmark;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What synchronous transforms cost in a flow that carries every field of the log past them. */
final class Transforms {
  private static final Query COUNTS =
      new Query(
          "transforms", "SELECT " + Tables.FIELDS.replaceAll("\\w+", "count($0)") + " FROM {log}");

  private Transforms() {}

  static void compare(Options options, Inputs inputs) throws Exception {
    String log = Tables.penstockLog(inputs.log(options.rows()));
    Report.table("Transforms in a row", "With none", "One adds", "Five add");
    try (Engine engine = Engine.penstock(options.threads())) {
      race(
          options,
          engine,
          log,
          "character_map",
          input -> "character_map(" + input + ", 'cs_user_agent', 'upper')");
      race(options, engine, log, "row_count", input -> "row_count(" + input + ", 'rows')");
    }
  }

  private static void race(
      Options options, Engine engine, String log, String name, UnaryOperator<String> transform)
      throws Exception {
    List<String> chains = Stream.iterate(log, transform).limit(6).toList();
    double[] times =
        options
            .sprint()
            .medians(
                name,
                engine.running(COUNTS, chains.get(0)),
                engine.running(COUNTS, chains.get(1)),
                engine.running(COUNTS, chains.get(5)));
    Report.line(
        "| %s | %.3f s | %.3f s | %.3f s |",
        name, times[0], times[1] - times[0], times[2] - times[0]);
  }
}
