// Chooses what to draw from a table, and works out the values for that.
import { millisOf } from "../common/format.js";

/** In place of a column: the number of rows. */
export const ROWS = -1;
export const MOST_SERIES = 8;
const MOST_BARS = 60;
const MOST_BUCKETS = 200;
/** Numbers that name something and measure nothing. */
const LABEL =
  /(?:^|_)(?:id|key|no|code|zip|port|line|status|substatus|year|month|week|day|hour|minute)$/i;
const BUCKETS = /** @type {const} */ ([
  [1, "second"],
  [10, "second"],
  [1, "minute"],
  [5, "minute"],
  [15, "minute"],
  [1, "hour"],
  [3, "hour"],
  [6, "hour"],
  [1, "day"],
  [7, "day"],
  [28, "day"],
  [364, "day"],
]);
const MILLIS = { second: 1000, minute: 60_000, hour: 3_600_000, day: 86_400_000 };

/**
 * A round length of time that cuts a span into a readable number of points.
 * @param {number} spanMillis
 */
export function bucketFor(spanMillis) {
  const [count, unit] =
    BUCKETS.find(([count, unit]) => spanMillis / (count * MILLIS[unit]) <= MOST_BUCKETS) ??
    BUCKETS[BUCKETS.length - 1];
  return { millis: count * MILLIS[unit], text: `${count} ${unit}${count > 1 ? "s" : ""}` };
}

/**
 * @param {Table} table
 * @param {number[]} columns
 */
function distinct(table, ...columns) {
  return new Set(table.rows.map((row) => JSON.stringify(columns.map((at) => row[at])))).size;
}

/**
 * Time goes along the bottom if there is any, and else the first column that labels the rows.
 * @param {Table} table
 * @param {number} [wanted] the user's choice for that
 * @returns {Axes}
 */
export function chooseAxes(table, wanted) {
  const { columns, rows } = table;
  const all = [...columns.keys()];
  const measures = all.filter(
    (at) => columns[at].family === "number" && !LABEL.test(columns[at].name),
  );
  const labels = all.filter((at) => !measures.includes(at));
  const x =
    wanted ??
    labels.find((at) => columns[at].family === "time") ??
    labels.find((at) => distinct(table, at) > 1) ??
    labels[0] ??
    0;
  if (labels.length === 0 && rows.length === 1) {
    return { x, y: measures };
  }
  const values = measures.filter((at) => at !== x && rows.some((row) => row[at] !== null));
  if (distinct(table, x) === rows.length) {
    return { x, y: values.length > 0 ? alike(table, values) : [ROWS] };
  }
  // A result that is grouped by two columns has a series for each value of the second.
  const others = labels.filter((at) => at !== x);
  return values.length > 0 && others.length === 1 && distinct(table, x, others[0]) === rows.length
    ? { x, y: [values[0]], by: others[0] }
    : { x, y: [ROWS] };
}

/**
 * The first measure, and those that can share its scale.
 * @param {Table} table
 * @param {number[]} measures
 */
function alike(table, measures) {
  /** @param {number} at */
  const peak = (at) => Math.max(...table.rows.map((row) => Math.abs(numberOf(row[at]) ?? 0)));
  const first = peak(measures[0]);
  return measures.filter((at) => peak(at) <= first * 20 && peak(at) >= first / 20).slice(0, 4);
}

/** @param {string | null} text */
export function numberOf(text) {
  return text !== null && Number.isFinite(Number(text)) ? Number(text) : null;
}

/**
 * Rows that share a place on the axis are added up.
 * @param {Table} table
 * @param {Axes} axes
 * @returns {Plot}
 */
export function plot(table, axes) {
  const { name, family, type } = table.columns[axes.x];
  // One row of totals has nothing but its columns' names to go by.
  if (axes.y.includes(axes.x)) {
    const series = [{ name: "value", values: axes.y.map((at) => total(table.rows, at)) }];
    return {
      kind: "bars",
      labels: axes.y.map((at) => table.columns[at]?.name ?? "rows"),
      series,
      note: "",
    };
  }
  const places = distinct(table, axes.x);
  const adds = distinct(table, axes.x, axes.by ?? axes.x) < table.rows.length;
  if (family === "text" || (family === "number" && places <= MOST_BARS)) {
    const groups = [...Map.groupBy(table.rows, (row) => row[axes.x])];
    if (adds) {
      /** @param {Values[]} rows */
      const size = (rows) => total(rows, axes.y[0]) ?? 0;
      groups.sort((a, b) => size(b[1]) - size(a[1]));
    }
    const shown = groups.slice(0, MOST_BARS);
    return {
      kind: "bars",
      labels: shown.map(([label]) => label ?? "NULL"),
      ...seriesOf(
        table,
        axes,
        adds,
        shown.map(([, rows]) => rows),
        [
          places > MOST_BARS &&
            `The ${adds ? "largest" : "first"} ${MOST_BARS} of ${places} values of ${name}.`,
        ],
      ),
    };
  }
  /** @param {Values} row */
  const placeOf = (row) =>
    family === "time" ? millisOf(row[axes.x] ?? "") : (numberOf(row[axes.x]) ?? Number.NaN);
  const rows = table.rows
    .filter((row) => !Number.isNaN(placeOf(row)))
    .sort((a, b) => placeOf(a) - placeOf(b));
  const counts = family === "time" && rows.length > 0 && axes.y.includes(ROWS);
  const shortest = type === "DATE" ? MOST_BUCKETS * MILLIS.day : 0;
  const bucket = counts
    ? bucketFor(Math.max(shortest, placeOf(rows[rows.length - 1]) - placeOf(rows[0])))
    : undefined;
  const groups = Map.groupBy(rows, (row) =>
    bucket ? Math.floor(placeOf(row) / bucket.millis) * bucket.millis : placeOf(row),
  );
  const positions = bucket ? steps([...groups.keys()], bucket.millis) : [...groups.keys()];
  return {
    kind: family === "time" ? "time" : "line",
    positions,
    ...seriesOf(
      table,
      axes,
      adds || counts,
      positions.map((at) => groups.get(at) ?? []),
      [bucket && `Each point covers ${bucket.text}.`],
    ),
  };
}

/**
 * Every step from the first of some rising places to the last.
 * @param {number[]} places
 * @param {number} step
 */
export function steps(places, step) {
  const count = places.length && Math.round((places[places.length - 1] - places[0]) / step) + 1;
  return Array.from({ length: count }, (_, at) => places[0] + at * step);
}

/**
 * @param {Values[]} rows
 * @param {number} column
 */
function total(rows, column) {
  if (column === ROWS) {
    return rows.length;
  }
  const values = rows.flatMap((row) => numberOf(row[column]) ?? []);
  return values.length > 0 ? values.reduce((sum, value) => sum + value) : null;
}

/**
 * @param {Table} table
 * @param {Axes} axes
 * @param {boolean} adds
 * @param {Values[][]} groups the rows at each place
 * @param {(string | false | undefined)[]} notes
 * @returns {{series: Series[], note: string}}
 */
function seriesOf(table, { y, by }, adds, groups, notes) {
  /** @param {number} at */
  const nameOf = (at) =>
    at === ROWS ? "rows" : `${adds ? "sum of " : ""}${table.columns[at].name}`;
  if (by === undefined) {
    return {
      series: y.map((at) => ({ name: nameOf(at), values: groups.map((rows) => total(rows, at)) })),
      note: notes.filter(Boolean).join(" "),
    };
  }
  const kinds = [...Map.groupBy(table.rows, (row) => row[by])]
    .map(([kind, rows]) => ({ kind, size: total(rows, y[0]) ?? 0 }))
    .sort((a, b) => b.size - a.size);
  const which =
    kinds.length > MOST_SERIES
      ? `the largest ${MOST_SERIES} of ${kinds.length} values`
      : "each value";
  return {
    series: kinds.slice(0, MOST_SERIES).map(({ kind }) => ({
      name: kind ?? "NULL",
      values: groups.map((rows) =>
        total(
          rows.filter((row) => row[by] === kind),
          y[0],
        ),
      ),
    })),
    note: [...notes, `A series for ${which} of ${table.columns[by].name}.`]
      .filter(Boolean)
      .join(" "),
  };
}
