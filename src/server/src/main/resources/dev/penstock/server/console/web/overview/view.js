import { isWebLog } from "../catalog/catalog.js";
import { bucketFor } from "../chart/axes.js";
import { call, records } from "../common/api.js";
import { button, choice, el, fill, icon, iconButton } from "../common/dom.js";
import { millisOf, timestamp } from "../common/format.js";
import {
  codeBlock,
  emptyNotice,
  failureNotice,
  serveCommand,
  waitingNotice,
} from "../common/notices.js";
import { panelFigure, totalsFigure } from "./figures.js";
import { extentQuery, questions } from "./panels.js";

/** @import { Catalog } from "../catalog/catalog.js" */

const HOUR = 3_600_000;
const ALL = "Everything";
const CHOSEN = "Chosen on a chart";
/** Each ends with the log, which may be an old one. */
const PERIODS = new Map([
  [ALL, Number.POSITIVE_INFINITY],
  ["Last 30 days logged", 720 * HOUR],
  ["Last 7 days logged", 168 * HOUR],
  ["Last 24 hours logged", 24 * HOUR],
  ["Last hour logged", HOUR],
]);

/** Traffic, errors and latency of any table that has the columns of a web server's log. */
export class OverviewView {
  element = el("div", { class: "overview" });
  #controls = el("div", { class: "bar" });
  #periodPlace = el("span");
  #remark = el("span", { class: "muted grow" });
  #body = el("div", { class: "scroll" });
  #work = new AbortController();
  /** @type {Listed | undefined} */
  #table;
  #catalog;
  #open;

  /**
   * @param {Catalog} catalog
   * @param {(sql: string) => void} open
   */
  constructor(catalog, open) {
    this.#catalog = catalog;
    this.#open = open;
    fill(this.element, waitingNotice());
  }

  /** @param {string} wanted the table's name, as an address has it */
  async enter(wanted) {
    await this.#catalog.load();
    const logs = (await this.#catalog.everyTable()).filter(isWebLog);
    const named = logs.find((log) => encodeURIComponent(log.sql) === wanted);
    const table = named ?? logs.find((log) => log.sql === this.#table?.sql) ?? logs.at(0);
    if (!table) {
      this.#table = undefined;
      fill(
        this.element,
        this.#catalog.failure ? failureNotice(this.#catalog.failure) : this.#noLogs(),
      );
      return;
    }
    fill(
      this.#controls,
      choice(
        "Table",
        logs.map((log) => [log.sql, log.sql]),
        table.sql,
        (name) => {
          location.hash = `#/overview/${encodeURIComponent(name)}`;
        },
      ),
      this.#periodPlace,
      this.#remark,
      iconButton("refresh", "Read the table again", () => this.#load(table)),
    );
    if (table.sql !== this.#table?.sql) {
      this.#table = table;
      fill(this.element, this.#controls, this.#body);
      this.#load(table);
    }
  }

  #noLogs() {
    const { facts } = this.#catalog;
    const canMake = this.#catalog.allows("files") && this.#catalog.allows("write");
    return emptyNotice(
      "No table of web logs",
      "Any table or view with the columns `logged_at`, `sc_status` and `cs_uri_stem` gets an overview. This gives a folder of IIS logs a name:",
      codeBlock("CREATE VIRTUAL TABLE hits USING iis_log('path/to/logs')"),
      !canMake && "Run it with `penstock sql`, or here after starting the server with:",
      !canMake && serveCommand(facts, "files", "write"),
    );
  }

  /** Stops the queries for what was shown before. */
  #restart() {
    this.#work.abort();
    this.#work = new AbortController();
    return this.#work.signal;
  }

  /** @param {Listed} table */
  async #load(table) {
    const signal = this.#restart();
    fill(this.#body, waitingNotice());
    fill(this.#remark);
    try {
      const [{ first, last }] = records(await call("query", { sql: extentQuery(table) }, signal));
      if (first) {
        this.#show(table, { from: millisOf(first), to: millisOf(last) + 1000 });
      } else {
        fill(this.#periodPlace);
        fill(this.#body, emptyNotice("No requests", "The table has no row with a time."));
      }
    } catch (error) {
      if (!signal.aborted) {
        fill(this.#body, failureNotice(error));
      }
    }
  }

  /**
   * @param {Listed} table
   * @param {Span} extent of the whole table
   * @param {Span} [chosen] on a chart
   */
  #show(table, extent, chosen) {
    const names = [...PERIODS.keys(), ...(chosen ? [CHOSEN] : [])];
    /** @param {string} name */
    const draw = (name) => {
      const length = PERIODS.get(name);
      const span = length
        ? { from: Math.max(extent.from, extent.to - length), to: extent.to }
        : chosen;
      this.#draw(table, extent, span ?? extent, name === ALL);
    };
    fill(
      this.#periodPlace,
      choice(
        "Period",
        names.map((name) => [name, name]),
        chosen ? CHOSEN : ALL,
        draw,
      ),
    );
    draw(chosen ? CHOSEN : ALL);
  }

  /**
   * @param {Listed} table
   * @param {Span} extent
   * @param {Span} span
   * @param {boolean} isWhole
   */
  async #draw(table, extent, span, isWhole) {
    const signal = this.#restart();
    const { bucket, panels, totals } = questions(table, span, isWhole);
    /** @type {(from: number, to: number) => void} */
    const zoomed = (from, to) => {
      // Whole steps, so that the first and the last are not cut short.
      const { millis } = bucketFor(to - from);
      this.#show(table, extent, {
        from: Math.floor(from / millis) * millis,
        to: Math.ceil(to / millis) * millis,
      });
    };
    const cards = [
      this.#card("Totals", "totals", totals, totalsFigure),
      ...panels.map((panel) =>
        this.#card(panel.title, panel.kind, panel.sql, (rows) =>
          panelFigure(panel, rows, bucket.millis, zoomed),
        ),
      ),
    ];
    fill(
      this.#remark,
      `${timestamp(span.from)} to ${timestamp(span.to - 1000)}, in steps of ${bucket.text}. Drag across a chart to look closer.`,
    );
    fill(this.#body, el("div", { class: "cards" }, ...cards.map((card) => card.element)));
    // In turn, since each query can use every core.
    for (const card of cards) {
      await card.load(signal);
    }
  }

  /**
   * @param {string} title
   * @param {string} kind
   * @param {string} sql
   * @param {(rows: Table) => Node} figure
   */
  #card(title, kind, sql, figure) {
    const body = el(
      "div",
      { class: "figure" },
      sql ? waitingNotice() : emptyNotice("The table has no time_taken"),
    );
    const opener = button([icon("code"), "Open query"], () => this.#open(sql), {
      class: "quiet",
      "aria-label": `Open the query of ${title}`,
    });
    return {
      element: el(
        "section",
        { class: `card ${kind}-card` },
        el("div", { class: "bar" }, el("h2", { class: "grow" }, title), sql && opener),
        body,
      ),
      /** @param {AbortSignal} signal */
      async load(signal) {
        if (sql && !signal.aborted) {
          fill(body, await call("query", { sql }, signal).then(figure).catch(failureNotice));
        }
      },
    };
  }
}
