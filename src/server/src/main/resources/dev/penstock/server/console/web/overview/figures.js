// Draws the answers to the overview's questions.
import { numberOf, steps } from "../chart/axes.js";
import { barChart } from "../chart/bars.js";
import { lineChart } from "../chart/lines.js";
import { records } from "../common/api.js";
import { el } from "../common/dom.js";
import { bytes, duration, millisOf, number } from "../common/format.js";
import { emptyNotice } from "../common/notices.js";

/** @import { Panel } from "./panels.js" */

/** @param {Table} table */
export function totalsFigure(table) {
  const [row] = records(table);
  /** @param {number} errors */
  const share = (errors) => errors > 0 && `${number((100 * errors) / Number(row.requests))}%`;
  /** @type {(label: string, value: string, format: (value: number) => string, isShare?: boolean) => Child} */
  const tile = (label, value, format, isShare = false) =>
    Boolean(value) &&
    el(
      "div",
      {},
      el("dt", {}, label),
      el("dd", {}, format(Number(value)), isShare && el("small", {}, share(Number(value)))),
    );
  return el(
    "dl",
    { class: "tiles" },
    tile("Requests", row.requests, number),
    tile("Client errors (4xx)", row.client_errors, number, true),
    tile("Server errors (5xx)", row.server_errors, number, true),
    tile("Client addresses", row.clients === "0" ? "" : row.clients, number),
    tile("Mean time", row.mean_time, duration),
    tile("Sent", row.bytes_sent, bytes),
  );
}

/**
 * @param {Panel} panel
 * @param {Table} table
 * @param {number} bucketMillis
 * @param {(from: number, to: number) => void} zoomed
 */
export function panelFigure(panel, table, bucketMillis, zoomed) {
  const rows = table.rows.filter((row) => panel.kind === "bars" || row[0] !== null);
  if (!rows.some((row) => row[1] !== null)) {
    return emptyNotice(panel.isLatency ? "No times were logged" : "None in this period");
  }
  /** @param {(Values | undefined)[]} places */
  const seriesOf = (places) =>
    table.columns.slice(1, 1 + (panel.shown ?? table.columns.length)).map(({ name }, at) => ({
      name: name.replaceAll("_", " "),
      colour: panel.colours?.[at],
      values: places.map((row) => (row ? numberOf(row[at + 1]) : panel.isLatency ? null : 0)),
    }));
  const format = panel.isLatency ? duration : undefined;
  if (panel.kind === "bars") {
    return barChart(
      rows.map((row) => row[0] ?? "NULL"),
      seriesOf(rows),
      format,
    );
  }
  // A period without a request has no row.
  const byPeriod = new Map(rows.map((row) => [millisOf(row[0] ?? ""), row]));
  const positions = steps([...byPeriod.keys()], bucketMillis);
  return lineChart({
    positions,
    series: seriesOf(positions.map((at) => byPeriod.get(at))),
    isTime: true,
    format,
    zoomed,
  });
}
