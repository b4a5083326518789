// Finds a run's rejected rows, in whichever error tables have them.
import { hasColumns } from "../catalog/catalog.js";
import { literal } from "../common/sql.js";

/** @import { Catalog } from "../catalog/catalog.js" */

const SHOWN = [
  "error_code",
  "message",
  "column_name",
  "source",
  "line",
  "raw",
  "component",
  "load_committed",
];

/**
 * Empty if the user sees no error table.
 * @param {Catalog} catalog
 * @param {string} runId
 */
export async function rejectedQuery(catalog, runId) {
  const tables = (await catalog.everyTable()).filter(
    (table) => table.kind === "table" && hasColumns(table, "run_id", ...SHOWN),
  );
  return tables
    .map(
      (table) =>
        `SELECT ${SHOWN.join(", ")},\n       ${literal(table.sql)} AS error_table\nFROM ${table.sql}\nWHERE run_id = ${literal(runId)}`,
    )
    .join("\nUNION ALL\n");
}
