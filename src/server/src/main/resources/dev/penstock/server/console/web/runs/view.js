import { call, records } from "../common/api.js";
import { choice, el, fill } from "../common/dom.js";
import {
  codeBlock,
  emptyNotice,
  failureNotice,
  serveCommand,
  waitingNotice,
} from "../common/notices.js";
import { literal } from "../common/sql.js";
import { addressOf, RunDetail } from "./detail.js";
import { sign, timeOf } from "./status.js";

/** @import { Catalog } from "../catalog/catalog.js" */

const MOST_RUNS = 200;
const REFRESH_MILLIS = 2000;
const OUTCOMES = ["failed", "succeeded", "running", "cancelled", "interrupted"];

/** The history of packages, whichever process ran them. */
export class RunsView {
  element = el("div", { class: "runs" }, waitingNotice());
  #filter = el("input", {
    type: "search",
    placeholder: "Package",
    "aria-label": "Filter by package",
  });
  #outcome = "";
  #list = el("nav", { class: "run-list", "aria-label": "Runs" });
  #place = el("div", { class: "scroll" });
  #listed = "";
  #address = "";
  #isRefreshing = false;
  /** @type {RunDetail | undefined} */
  #detail;
  #aside;
  #catalog;
  #open;

  /**
   * @param {Catalog} catalog
   * @param {(sql: string) => void} open
   */
  constructor(catalog, open) {
    this.#catalog = catalog;
    this.#open = open;
    const outcomes = OUTCOMES.map((word) => /** @type {[string, string]} */ ([word, word]));
    const outcome = choice("Outcome", [["", "any outcome"], ...outcomes], "", (word) => {
      this.#outcome = word;
      this.#readList();
    });
    this.#aside = el("aside", {}, el("div", { class: "bar" }, this.#filter, outcome), this.#list);
    this.#filter.addEventListener("input", () => this.#readList());
    if (catalog.allows("history")) {
      setInterval(
        () => this.element.checkVisibility() && !document.hidden && this.#refresh(),
        REFRESH_MILLIS,
      );
    } else {
      const notice = emptyNotice(
        "Runs are hidden",
        "`history` shows the runs of packages, and `errors` their rejected rows. Start the server with:",
        serveCommand(catalog.facts, "history", "errors"),
      );
      fill(this.element, notice);
    }
  }

  /** @param {string} wanted a run's id and attempt, as an address has them */
  enter(wanted) {
    if (this.#catalog.allows("history")) {
      this.element.classList.toggle("with-run", wanted !== "");
      if (wanted) {
        this.#choose(`#/runs/${wanted}`);
      }
      this.#readList();
    }
  }

  /** @param {string} address */
  #choose(address) {
    if (address !== this.#address) {
      const [, , runId, attempt] = address.split("/");
      this.#address = address;
      this.#detail = new RunDetail(
        this.#catalog,
        this.#open,
        runId,
        Number.parseInt(attempt, 10) || 1,
      );
      fill(this.#place, this.#detail.element);
      this.#detail.refresh();
    }
    this.#markChosen();
  }

  #markChosen() {
    for (const link of this.#list.querySelectorAll("a")) {
      link.ariaCurrent = String(link.hash === this.#address);
    }
  }

  async #refresh() {
    if (!this.#isRefreshing) {
      this.#isRefreshing = true;
      await Promise.all([this.#readList(), this.#detail?.isRunning && this.#detail.refresh()]);
      this.#isRefreshing = false;
    }
  }

  #conditions() {
    const name = this.#filter.value.trim().toLowerCase();
    return [
      name && `contains(lower(package), ${literal(name)})`,
      this.#outcome && `status = ${literal(this.#outcome)}`,
    ]
      .filter(Boolean)
      .join(" AND ");
  }

  async #readList() {
    const conditions = this.#conditions();
    const sql = `SELECT run_id, attempt, status, package, started_at, ended_at FROM sys.runs
      WHERE ${conditions || "TRUE"} ORDER BY started_at DESC LIMIT ${MOST_RUNS}`;
    try {
      const runs = records(await call("query", { sql }));
      const listed = JSON.stringify([conditions, runs]);
      if (conditions === this.#conditions() && listed !== this.#listed) {
        this.#listed = listed;
        this.#drawList(runs, conditions !== "");
      }
    } catch (error) {
      this.#listed = "";
      fill(this.#aside.isConnected ? this.#list : this.element, failureNotice(error));
    }
  }

  /**
   * @param {Row[]} runs
   * @param {boolean} isFiltered
   */
  #drawList(runs, isFiltered) {
    if (runs.length === 0 && !isFiltered) {
      const notice = emptyNotice(
        "No runs yet",
        "Each run of a package in this workspace appears here while it runs, whichever process starts it:",
        codeBlock("penstock run nightly.sql"),
      );
      fill(this.element, notice);
      return;
    }
    if (!this.#aside.isConnected) {
      fill(this.element, this.#aside, this.#place);
    }
    const links = runs.map((run) =>
      el(
        "a",
        { href: addressOf(run), title: run.package },
        sign(run),
        el("b", {}, run.package),
        el("small", {}, run.status === "running" ? "running" : timeOf(run)),
        el(
          "small",
          { class: "when" },
          run.started_at.slice(0, 19),
          run.attempt !== "1" && ` · attempt ${run.attempt}`,
        ),
      ),
    );
    fill(
      this.#list,
      ...links,
      runs.length === 0 && emptyNotice("No such runs"),
      runs.length === MOST_RUNS &&
        el("p", { class: "foot" }, `The latest ${MOST_RUNS}. The filters find older ones.`),
    );
    if (runs.length > 0) {
      this.#choose(this.#address || addressOf(runs[0]));
    }
  }
}
