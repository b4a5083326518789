package dev.penstock.benchmark;

import java.util.List;

/**
 * A query that both engines run. To add one, add it to {@link #ALL}.
 *
 * @param sql reads from {@code {log}}, and orders its rows fully so that answers can be compared
 */
record Query(String name, String sql) {
  static final List<Query> ALL =
      List.of(
          new Query(
              "count by status",
              "SELECT sc_status, count(*) FROM {log} GROUP BY sc_status ORDER BY sc_status"),
          new Query(
              "ten slowest URLs",
              """
              SELECT cs_uri_stem, avg(time_taken) AS mean FROM {log}
              GROUP BY cs_uri_stem ORDER BY mean DESC, cs_uri_stem LIMIT 10
              """));
}
