import { button, el, fill, icon } from "../common/dom.js";
import { counted, number } from "../common/format.js";
import { failureNotice, problemNotice, waitingNotice } from "../common/notices.js";
import { Tabs } from "../common/tabs.js";
import { Grid } from "../grid/grid.js";
import { KeptRows } from "../grid/rows.js";
import { ChartPane } from "./chart.js";
import { messages, warningsOf } from "./messages.js";

/** @import { Execution } from "./execution.js" */

/** The tabs under the editor: the result, its chart, the data viewer and the messages. */
export class Output {
  /** Where the flow stands when the window has no room for it at the side. */
  flowPlace = el("div", { class: "flow-place" });
  /** @type {KeptRows | undefined} */
  rows;
  #notice = el("div", { class: "notice" });
  #grid = new Grid("Result");
  #instead = el("div", { class: "instead" });
  #foot = el("div", { class: "foot" });
  #chart = new ChartPane();
  #messages = el("div", { class: "instead" }, messages(undefined));
  #downloads;
  /** @type {Execution | undefined} */
  #execution;

  /** @param {HTMLElement} viewer */
  constructor(viewer) {
    this.tabs = new Tabs(
      {
        Result: el(
          "div",
          { class: "result" },
          this.#notice,
          this.#grid.element,
          this.#instead,
          this.#foot,
        ),
        Chart: this.#chart.element,
        Flow: this.flowPlace,
        "Data viewer": viewer,
        Messages: this.#messages,
      },
      () => this.#drawChart(),
    );
    this.#downloads = ["csv", "xlsx"].map((format) =>
      button([icon("download"), format.toUpperCase()], () => this.#download(format), {
        class: "quiet",
        disabled: "",
        "aria-label": `Download as ${format}`,
      }),
    );
    this.element = el(
      "section",
      { class: "output", "aria-label": "Output" },
      el(
        "div",
        { class: "bar" },
        this.tabs.list,
        el("span", { class: "downloads" }, ...this.#downloads),
      ),
      this.tabs.panes,
    );
  }

  /**
   * Forgets the last result, and shows something in its place.
   * @param {Node} content
   */
  reset(content) {
    this.#execution = undefined;
    this.rows = undefined;
    this.#grid.element.hidden = true;
    this.#instead.hidden = false;
    fill(this.#instead, content);
    fill(this.#notice);
    fill(this.#foot);
    this.tabs.setBadge("Result", "");
    this.tabs.setBadge("Messages", "");
    this.#allowDownloads(false);
    this.#drawChart();
  }

  /**
   * @param {Execution} execution
   * @param {State} state
   */
  show(execution, state) {
    const { result, status, error } = state;
    const warnings = warningsOf(state);
    this.#execution = execution;

    if (result) {
      const isUpdate = this.rows !== undefined;
      this.rows ??= new KeptRows(execution.id, result.columns);
      this.rows.size = result.rows;
      this.#grid.element.hidden = false;
      this.#grid.show(this.rows, isUpdate);
      this.tabs.setBadge("Result", number(result.rows) + (result.complete ? "" : "+"));
    } else if (status !== "RUNNING" || state.timeline.steps.length > 1) {
      fill(
        this.#instead,
        status !== "FAILED" || state.timeline.steps.length > 1 ? messages(state) : undefined,
      );
    } else if (!this.#instead.querySelector(".waiting")) {
      fill(this.#instead, waitingNotice());
    }
    this.#instead.hidden = result !== null;
    fill(
      this.#notice,
      error && status === "FAILED" && problemNotice(error),
      result && warnings.length > 0 && el("p", { class: "warning" }, warnings[warnings.length - 1]),
    );
    fill(this.#foot, ...this.#footOf(execution, state));
    fill(this.#messages, messages(state));
    this.tabs.setBadge("Messages", warnings.length > 0 ? String(warnings.length) : "");
    this.#allowDownloads(status === "PAUSED" || (result?.complete ?? false));
    this.#drawChart();
  }

  /**
   * @param {Execution} execution
   * @param {State} state
   * @returns {Child[]}
   */
  #footOf(execution, { result, status }) {
    if (result && status === "PAUSED") {
      const readAll = () => execution.follow("read-all").catch((error) => this.fail(error));
      return [
        `The first ${counted(result.rows)} are here.`,
        button("Read them all", readAll, { class: "link" }),
      ];
    }
    if (result && !result.complete && status !== "RUNNING") {
      return ["The query did not reach its end, so these are not all its rows."];
    }
    return [result?.complete && result.rows === 0 && "The query gave no rows."];
  }

  /** @param {unknown} error */
  fail(error) {
    this.#instead.querySelector(".waiting")?.remove();
    fill(this.#notice, failureNotice(error));
    this.tabs.choose("Result");
  }

  #drawChart() {
    const state = this.#execution?.state;
    if (state?.status === "RUNNING") {
      this.#chart.wait();
    } else if (this.tabs.chosen === "Chart") {
      this.#chart.show(this.rows, state?.result?.complete ?? false);
    }
  }

  /** @param {boolean} allowed */
  #allowDownloads(allowed) {
    for (const download of this.#downloads) {
      download.disabled = !allowed;
    }
  }

  /** @param {string} format */
  async #download(format) {
    const execution = this.#execution;
    this.#allowDownloads(false);
    this.element.ariaBusy = "true";
    try {
      const warning = await execution?.download(format);
      if (warning) {
        fill(this.#notice, el("p", { class: "warning" }, warning));
      }
    } catch (error) {
      if (execution === this.#execution && execution?.state?.result?.complete) {
        this.fail(error);
      }
    }
    this.element.ariaBusy = null;
    this.#allowDownloads(this.#execution?.state?.result?.complete ?? false);
  }
}
