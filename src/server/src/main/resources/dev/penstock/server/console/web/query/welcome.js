import { isWebLog } from "../catalog/catalog.js";
import { button, el } from "../common/dom.js";
import { codeBlock, emptyNotice, serveCommand } from "../common/notices.js";

/** @import { Catalog } from "../catalog/catalog.js" */

const AT_OWN_DESK = {
  files: "read files",
  write: "load tables",
  history: "see runs",
  errors: "see rejected rows",
};

/**
 * What stands in place of a result until something has been run.
 * @param {Catalog} catalog
 * @param {(sql: string) => void} open
 */
export function welcome(catalog, open) {
  const own = catalog.tables.filter((table) => table.schema === "main");
  const log = own.find(isWebLog);
  const example = log
    ? `SELECT date_trunc('hour', logged_at) AS period, count(*) AS requests\nFROM ${log.sql}\nGROUP BY period\nORDER BY period`
    : own[0] && `SELECT * FROM ${own[0].sql} LIMIT 1000`;
  const lacking = Object.entries(AT_OWN_DESK).filter(([grant]) => !catalog.allows(grant));
  const deeds = new Intl.ListFormat("en-GB").format(lacking.map(([, deed]) => deed));
  return emptyNotice(
    "Run a query",
    "`Ctrl+Enter` runs the selection, or else everything. `Ctrl+Space` completes.",
    example
      ? el(
          "p",
          {},
          button("Try an example", () => open(example)),
        )
      : catalog.allows("files") && codeBlock("SELECT * FROM iis_log('path/to/logs')"),
    lacking.length > 0 && `To ${deeds} at your own desk, start the server with:`,
    lacking.length > 0 && serveCommand(catalog.facts, ...lacking.map(([grant]) => grant)),
  );
}
