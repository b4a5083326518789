package dev.penstock.benchmark;

import java.util.List;

/**
 * A query that both engines run. To add one, add it to {@link #ALL}.
 *
 * @param sql reads from {@code {log}}, and orders its rows fully so that answers can be compared
 */
record Query(String name, String sql) {
  /** The small table that a query may join. */
  static final String STATUSES =
      """
      CREATE TABLE statuses (code INTEGER, outcome VARCHAR);
      INSERT INTO statuses VALUES (200, 'served'), (301, 'moved'), (302, 'moved'), (304, 'cached'),
        (401, 'refused'), (403, 'refused'), (404, 'missing'), (500, 'failed'), (503, 'failed')
      """;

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
              """),
          new Query(
              "ten busiest clients",
              "SELECT c_ip, count(*) AS hits FROM {log} GROUP BY c_ip ORDER BY hits DESC, c_ip LIMIT 10"),
          new Query(
              "distinct clients per day",
              "SELECT \"date\", count(DISTINCT c_ip) FROM {log} GROUP BY 1 ORDER BY 1"),
          new Query(
              "LIKE on the user agent",
              "SELECT count(*), sum(time_taken) FROM {log} WHERE cs_user_agent LIKE '%Bot/%'"),
          new Query(
              "hourly buckets",
              """
              SELECT date_trunc('hour', logged_at), count(*), avg(time_taken) FROM {log}
              GROUP BY 1 ORDER BY 1
              """),
          new Query(
              "percentiles by method",
              """
              SELECT cs_method, percentile_cont(0.5) WITHIN GROUP (ORDER BY time_taken),
                percentile_cont(0.99) WITHIN GROUP (ORDER BY time_taken)
              FROM {log} GROUP BY 1 ORDER BY 1
              """),
          new Query(
              "CASE and text functions",
              """
              SELECT upper(split_part(cs_uri_stem, '/', 2)),
                CASE WHEN sc_status >= 500 THEN 'failed' WHEN sc_status >= 400 THEN 'refused' ELSE 'fine' END,
                count(*), max(length(cs_uri_stem))
              FROM {log} GROUP BY 1, 2 ORDER BY 1, 2
              """),
          new Query(
              "join to a small table",
              """
              SELECT s.outcome, count(*), sum(l.time_taken)
              FROM {log} AS l JOIN statuses AS s ON s.code = l.sc_status GROUP BY 1 ORDER BY 1
              """),
          new Query(
              "errors by URL",
              """
              SELECT cs_uri_stem, count(*) AS errors FROM {log} WHERE sc_status >= 500
              GROUP BY 1 ORDER BY errors DESC, 1 LIMIT 20
              """),
          new Query(
              "twenty slowest requests",
              """
              SELECT time_taken, logged_at, c_ip, cs_uri_stem FROM {log}
              ORDER BY time_taken DESC, logged_at, c_ip, cs_uri_stem LIMIT 20
              """));
}
