import { call, records } from "../common/api.js";
import { button, el, fill, icon } from "../common/dom.js";
import { millisOf, number } from "../common/format.js";
import {
  emptyNotice,
  failureNotice,
  problemNotice,
  serveCommand,
  waitingNotice,
} from "../common/notices.js";
import { literal } from "../common/sql.js";
import { Tabs } from "../common/tabs.js";
import { Grid } from "../grid/grid.js";
import { rowsAtHand } from "../grid/rows.js";
import { rejectedQuery } from "./rejected.js";
import { timeOf, toneOf } from "./status.js";
import { TaskGraph } from "./tasks.js";
import { timeline } from "./timeline.js";

/** @import { Catalog } from "../catalog/catalog.js" */

const MOST_ROWS = 5000;
const EVENTS = "Events";
const REJECTED = "Rejected rows";

/** @param {Row} run */
export function addressOf(run) {
  return `#/runs/${encodeURIComponent(run.run_id)}/${run.attempt}`;
}

/** @param {string} error a code, a colon and the words */
function errorNotice(error) {
  const colon = error.indexOf(": ");
  return problemNotice({
    code: error.slice(0, colon),
    problem: error.slice(colon + 2),
    wayOut: "",
  });
}

/** One attempt of a run: its tasks, timeline, events and rejected rows. */
export class RunDetail {
  element = el("div", { class: "run" }, waitingNotice());
  /** Whether there is more to come. */
  isRunning = true;
  #head = el("header");
  #graph = new TaskGraph((task) => this.#pick(task));
  #taskFacts = el("div", { class: "task-facts" });
  #timeline = el("section", { class: "card" });
  #lists = {
    [EVENTS]: { sql: "", grid: new Grid(EVENTS), place: el("div", { class: "rows" }) },
    [REJECTED]: { sql: "", grid: new Grid(REJECTED), place: el("div", { class: "rows" }) },
  };
  #tabs = new Tabs({
    [EVENTS]: this.#lists[EVENTS].place,
    [REJECTED]: this.#lists[REJECTED].place,
  });
  /** @type {Row[]} */
  #tasks = [];
  #span = { from: 0, to: 0 };
  #picked = "";
  #catalog;
  #runId;
  #attempt;
  #logs;

  /**
   * @param {Catalog} catalog
   * @param {(sql: string) => void} open
   * @param {string} runId
   * @param {number} attempt
   */
  constructor(catalog, open, runId, attempt) {
    this.#catalog = catalog;
    this.#runId = runId;
    this.#attempt = attempt;
    const openChosen = () => {
      const { sql } = this.#lists[this.#tabs.chosen === EVENTS ? EVENTS : REJECTED];
      return sql && open(sql);
    };
    const opener = button([icon("code"), "Open query"], openChosen, { class: "quiet" });
    this.#logs = el(
      "section",
      { class: "card logs" },
      el("div", { class: "bar" }, this.#tabs.list, opener),
      this.#tabs.panes,
    );
  }

  #where() {
    return `WHERE run_id = ${literal(this.#runId)} AND attempt = ${this.#attempt}`;
  }

  async refresh() {
    try {
      const [attempts, tasks, [{ last }]] = await Promise.all(
        [
          `SELECT * FROM sys.runs WHERE run_id = ${literal(this.#runId)} ORDER BY attempt`,
          `SELECT * FROM sys.tasks ${this.#where()} ORDER BY task_id LIMIT ${MOST_ROWS}`,
          `SELECT max(logged_at) AS last FROM sys.events ${this.#where()}`,
        ].map((sql) => call("query", { sql }).then(records)),
      );
      const run = attempts.find((one) => Number(one.attempt) === this.#attempt);
      this.isRunning = run?.status === "running";
      if (!run) {
        fill(this.element, emptyNotice("No such run", "The history may have been purged."));
        return;
      }
      const end = this.isRunning ? Date.now() : millisOf(run.ended_at || last || run.started_at);
      this.#span = { from: millisOf(run.started_at), to: end };
      this.#tasks = tasks;
      this.#drawHead(run, attempts);
      if (!this.#head.isConnected) {
        this.#graph.element.append(this.#taskFacts);
        fill(this.element, this.#head, this.#graph.element, this.#timeline, this.#logs);
      }
      this.#drawTasks();
      await Promise.all([this.#loadEvents(), this.#loadRejected()]);
    } catch (error) {
      fill(this.element, failureNotice(error));
    }
  }

  /**
   * @param {Row} run
   * @param {Row[]} attempts
   */
  #drawHead(run, attempts) {
    const facts = [
      ["Started (UTC)", run.started_at.slice(0, 19)],
      ["Took", timeOf(run) || "–"],
      ["Rows read", number(Number(run.rows_read))],
      ["Written", number(Number(run.rows_written))],
      ["Rejected", number(Number(run.rows_rejected))],
    ];
    const links = attempts.map((one) =>
      el(
        "a",
        { href: addressOf(one), "aria-current": String(one === run) },
        `Attempt ${one.attempt}`,
      ),
    );
    fill(
      this.#head,
      el(
        "div",
        { class: "run-title" },
        el("a", { class: "back", href: "#/runs/", "aria-label": "All runs" }, icon("back")),
        el("h1", {}, run.package),
        el("span", { class: `pill ${toneOf(run)}` }, run.status),
        attempts.length > 1 && el("nav", { "aria-label": "Attempts" }, ...links),
      ),
      el("p", { class: "muted" }, `${run.path} on ${run.machine} · ${run.run_id}`),
      el(
        "dl",
        { class: "tiles" },
        ...facts.map(([term, text]) => el("div", {}, el("dt", {}, term), el("dd", {}, text))),
      ),
      run.error && errorNotice(run.error),
    );
  }

  #drawTasks() {
    const focused = document.activeElement?.getAttribute("data-key");
    const picked = this.#tasks.find((task) => task.task_id === this.#picked);
    const scrolled = this.#timeline.lastElementChild?.scrollTop ?? 0;
    const bars = timeline(this.#span, this.#tasks, picked, (task) => this.#pick(task));
    this.#graph.show(this.#tasks, picked);
    this.#timeline.hidden = this.#tasks.length === 0;
    fill(this.#timeline, el("div", { class: "bar" }, el("h2", {}, "Timeline")), bars);
    bars.scrollTop = scrolled;
    const about = picked && [
      picked.status,
      picked.runs_after && `after ${picked.runs_after}`,
      `read ${number(Number(picked.rows_read))}, wrote ${number(Number(picked.rows_written))}, rejected ${number(Number(picked.rows_rejected))}`,
    ];
    fill(
      this.#taskFacts,
      picked &&
        el(
          "p",
          {},
          el("b", {}, picked.task),
          ` ${about?.filter(Boolean).join(" · ")}. Only its events are listed below. `,
          button("Show all", () => this.#pick(picked), { class: "link" }),
        ),
      picked?.error && errorNotice(picked.error),
    );
    if (focused) {
      /** @type {HTMLElement | null} */ (
        this.element.querySelector(`[data-key="${focused}"]`)
      )?.focus({ preventScroll: true });
    }
  }

  /**
   * Picking it again lets go of it.
   * @param {Row} task
   */
  #pick(task) {
    this.#picked = task.task_id === this.#picked ? "" : task.task_id;
    this.#drawTasks();
    this.#tabs.choose(EVENTS);
    this.#loadEvents();
  }

  #loadEvents() {
    const ids = new Set([this.#picked]);
    for (const task of this.#tasks.filter(() => this.#picked)) {
      if (ids.has(task.parent_id)) {
        ids.add(task.task_id);
      }
    }
    const only = this.#picked ? ` AND task_id IN (${[...ids].map(Number).join(", ")})` : "";
    return this.#loadRows(
      EVENTS,
      `SELECT logged_at, task, event, code, message, row_count, milliseconds\nFROM sys.events\n${this.#where()}${only}\nORDER BY event_id`,
      () => emptyNotice("No events"),
    );
  }

  async #loadRejected() {
    if (!this.#catalog.allows("errors")) {
      const command = serveCommand(this.#catalog.facts, "errors");
      fill(
        this.#lists[REJECTED].place,
        emptyNotice("Rejected rows are hidden", "To see them, start the server with:", command),
      );
      return;
    }
    await this.#catalog.load();
    await this.#loadRows(REJECTED, await rejectedQuery(this.#catalog, this.#runId), () =>
      emptyNotice(
        "No rejected rows",
        "No error table has a row of this run. A load keeps its bad rows with `LOG ERRORS INTO`.",
      ),
    );
  }

  /**
   * @param {typeof EVENTS | typeof REJECTED} title
   * @param {string} sql
   * @param {() => Node} ifNone
   */
  async #loadRows(title, sql, ifNone) {
    const list = this.#lists[title];
    const isUpdate = list.sql === sql && list.grid.element.isConnected;
    list.sql = sql;
    try {
      const table = sql ? await call("query", { sql: `${sql}\nLIMIT ${MOST_ROWS}` }) : undefined;
      if (list.sql !== sql) {
        return;
      }
      const count = table?.rows.length ?? 0;
      this.#tabs.setBadge(
        title,
        count === MOST_ROWS || table?.more ? `first ${number(count)}` : number(count),
      );
      if (!table || count === 0) {
        fill(list.place, ifNone());
        return;
      }
      if (!isUpdate) {
        fill(list.place, list.grid.element);
      }
      list.grid.show(rowsAtHand(table), isUpdate);
    } catch (error) {
      fill(list.place, failureNotice(error));
    }
  }
}
