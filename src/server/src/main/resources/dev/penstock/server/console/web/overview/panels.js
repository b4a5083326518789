// The questions that the overview asks of a web server's log.
import { hasColumns } from "../catalog/catalog.js";
import { bucketFor } from "../chart/axes.js";
import { timestamp } from "../common/format.js";

/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {"time" | "bars"} kind
 * @property {string} sql empty if the table has no time_taken
 * @property {number} [shown] how many of the columns after the first are drawn
 * @property {boolean} [isLatency] its values are milliseconds, and a period without any is a gap
 * @property {string[]} [colours]
 */

/** @param {Listed} table */
export function extentQuery(table) {
  return `SELECT min(logged_at) AS first, max(logged_at) AS last FROM ${table.sql}`;
}

/**
 * @param {Listed} table
 * @param {Span} span
 * @param {boolean} isWhole whether that is all that the table has
 */
export function questions(table, span, isWhole) {
  const bucket = bucketFor(span.to - span.from);
  const range = isWhole
    ? []
    : [
        `logged_at >= TIMESTAMP '${timestamp(span.from)}'`,
        `logged_at < TIMESTAMP '${timestamp(span.to)}'`,
      ];
  /** @type {(items: string[], conditions: string[], ...rest: string[]) => string} */
  const select = (items, conditions, ...rest) =>
    [
      `SELECT ${items.join(",\n       ")}`,
      `FROM ${table.sql}`,
      ...(conditions.length > 0 ? [`WHERE ${conditions.join("\n  AND ")}`] : []),
      ...rest,
    ].join("\n");
  /** @param {string[]} items */
  const overTime = (...items) =>
    select(
      [`time_bucket(INTERVAL '${bucket.text}', logged_at) AS period`, ...items],
      range,
      "GROUP BY 1",
      "ORDER BY 1",
    );
  /** @type {(items: string[], ...conditions: string[]) => string} */
  const byUrl = (items, ...conditions) =>
    select(
      ["cs_uri_stem AS url", ...items],
      [...range, ...conditions],
      "GROUP BY 1",
      "ORDER BY 2 DESC, 1",
      "LIMIT 10",
    );
  /** @type {(column: string, item: string) => string[]} */
  const given = (column, item) => (hasColumns(table, column) ? [item] : []);
  const isTimed = hasColumns(table, "time_taken");
  const errors = [
    "count(*) FILTER (WHERE sc_status BETWEEN 400 AND 499) AS client_errors",
    "count(*) FILTER (WHERE sc_status >= 500) AS server_errors",
  ];
  /** @param {number} percent */
  const percentile = (percent) => `quantile_disc(time_taken, ${percent / 100}) AS p${percent}`;
  /** @type {Panel[]} */
  const panels = [
    { title: "Traffic", kind: "time", sql: overTime("count(*) AS requests") },
    { title: "Errors", kind: "time", sql: overTime(...errors), colours: ["series-2", "bad"] },
    {
      title: "Latency percentiles",
      kind: "time",
      sql: isTimed ? overTime(...[50, 95, 99].map(percentile)) : "",
      isLatency: true,
    },
    { title: "Top URLs", kind: "bars", sql: byUrl(["count(*) AS requests"]) },
    {
      title: "Slowest URLs",
      kind: "bars",
      sql: isTimed
        ? byUrl(
            ["round(avg(time_taken), 1) AS mean_time", "count(*) AS requests"],
            "time_taken IS NOT NULL",
          )
        : "",
      shown: 1,
      isLatency: true,
      colours: ["series-3"],
    },
    {
      title: "Failing URLs",
      kind: "bars",
      sql: byUrl(["count(*) AS errors"], "sc_status >= 400"),
      colours: ["bad"],
    },
  ];
  const totals = [
    "count(*) AS requests",
    ...errors,
    ...given("c_ip", "count(DISTINCT c_ip) AS clients"),
    ...given("time_taken", "round(avg(time_taken), 1) AS mean_time"),
    ...given("sc_bytes", "sum(sc_bytes) AS bytes_sent"),
  ];
  return { bucket, panels, totals: select(totals, range) };
}
