import { chooseAxes, MOST_SERIES, plot, ROWS } from "../chart/axes.js";
import { barChart } from "../chart/bars.js";
import { lineChart } from "../chart/lines.js";
import { button, choice, el, fill } from "../common/dom.js";
import { counted } from "../common/format.js";
import { emptyNotice, failureNotice, waitingNotice } from "../common/notices.js";

/** @import { KeptRows } from "../grid/rows.js" */

const MOST_ROWS = 20_000;

/** A chart of the result, with the means to change its axes. */
export class ChartPane {
  element = el("div", { class: "chart-pane" });
  #measures = el("span", { class: "chips", role: "group", "aria-label": "Values" });
  #figure = el("div", { class: "figure" });
  #note = el("p", { class: "foot" });
  /** @type {KeptRows | undefined} */
  #rows;
  #rowsRead = -1;

  /** While the query runs. */
  wait() {
    this.#rows = undefined;
    if (!this.element.querySelector(".waiting")) {
      fill(this.element, waitingNotice());
    }
  }

  /**
   * @param {KeptRows | undefined} rows
   * @param {boolean} isComplete whether they are all that the query has
   */
  async show(rows, isComplete) {
    if (rows && rows === this.#rows && Math.min(rows.size, MOST_ROWS) === this.#rowsRead) {
      return;
    }
    this.#rows = rows;
    this.#rowsRead = Math.min(rows?.size ?? 0, MOST_ROWS);
    if (!rows?.size) {
      fill(
        this.element,
        emptyNotice(
          "Nothing to chart",
          "A result with a time gets a line, and one with categories gets bars.",
        ),
      );
      return;
    }
    try {
      const table = await rows.read(0, MOST_ROWS);
      if (rows === this.#rows) {
        this.#offer({ ...table, more: table.more || !isComplete });
      }
    } catch (error) {
      this.#rowsRead = -1;
      fill(this.element, failureNotice(error));
    }
  }

  /** @param {Table} table */
  #offer(table) {
    const axes = chooseAxes(table);
    const columns = table.columns.map(
      ({ name }, at) => /** @type {[string, string]} */ ([`${at}`, name]),
    );
    const axis = choice("By", columns, `${axes.x}`, (at) =>
      this.#draw(table, chooseAxes(table, Number(at))),
    );
    fill(this.element, el("div", { class: "bar" }, axis, this.#measures), this.#figure, this.#note);
    this.#draw(table, axes);
  }

  /**
   * @param {Table} table
   * @param {Axes} axes
   * @param {number} [focused] the measure that was just pressed
   */
  #draw(table, axes, focused) {
    const numbers = [...table.columns.keys()].filter(
      (at) => table.columns[at].family === "number" && at !== axes.x,
    );
    const offered = [ROWS, ...numbers];
    const chips = offered.map((at) => {
      const isOn = axes.y.includes(at);
      const others =
        axes.by === undefined ? axes.y.filter((other) => other !== at).slice(1 - MOST_SERIES) : [];
      const y = isOn && others.length > 0 ? others : [...others, at];
      return button(
        table.columns[at]?.name ?? "number of rows",
        () => this.#draw(table, { ...axes, y }, at),
        {
          "aria-pressed": String(isOn),
        },
      );
    });
    fill(this.#measures, ...chips);
    if (focused !== undefined) {
      chips[offered.indexOf(focused)].focus();
    }
    const drawn = plot(table, axes);
    fill(
      this.#figure,
      drawn.kind === "bars"
        ? barChart(drawn.labels, drawn.series)
        : lineChart({ ...drawn, isTime: drawn.kind === "time" }),
    );
    fill(
      this.#note,
      `${table.more ? `Of the first ${counted(table.rows.length)} only. ` : ""}${drawn.note}`,
    );
  }
}
