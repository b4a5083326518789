import { drag, el, fill, place } from "../common/dom.js";
import { failureNotice } from "../common/notices.js";
import { showValue } from "./value.js";

const ROW = 26;
const HEAD = 42;
const LETTER = 7.3;
const PADDING = 22;
const NARROWEST = 56;
const WIDEST = 420;
const ROWS_MEASURED = 100;
const LONGEST_SHOWN = 400;
// Browsers cap the height of an element, so past this a pixel of scrolling passes several of rows.
const TALLEST = 8_000_000;

let grids = 0;

/** A table of any size. Only the cells that can be seen exist. */
export class Grid {
  #id = `grid-${++grids}`;
  #view = el("div", { class: "grid-view", role: "rowgroup" });
  #extent = el("div", { class: "grid-extent" }, this.#view);
  /** @type {RowSource | undefined} */
  #source;
  /** @type {number[]} */
  #widths = [];
  #isMeasured = false;
  #isFetching = false;
  #active = { row: 0, column: 0 };

  /** @param {string} label */
  constructor(label) {
    const element = el(
      "div",
      { class: "grid", role: "grid", tabindex: 0, "aria-label": label },
      this.#extent,
    );
    this.element = element;
    element.addEventListener("scroll", () => this.draw());
    element.addEventListener("keydown", (event) => this.#pressed(event));
    this.#view.addEventListener("pointerdown", (event) => this.#pointed(event));
    element.addEventListener("dblclick", (event) => {
      if (event.y - element.getBoundingClientRect().top > HEAD) {
        this.#withValue(showValue);
      }
    });
    new ResizeObserver(() => this.draw()).observe(element);
  }

  /**
   * @param {RowSource} source
   * @param {boolean} [isUpdate] whether it is a later state of the same rows, so that the place is kept
   */
  show(source, isUpdate = false) {
    this.#source = source;
    if (!isUpdate) {
      this.#isMeasured = false;
      this.#active = { row: 0, column: 0 };
      this.element.scrollTo(0, 0);
    }
    this.draw();
  }

  /** @param {RowSource} source */
  #measure(source) {
    const rows = Array.from({ length: Math.min(source.size, ROWS_MEASURED) }, (_, row) =>
      source.peek(row),
    );
    this.#isMeasured = rows[0] !== undefined;
    const widest = Math.max(WIDEST, this.element.clientWidth / source.columns.length - NARROWEST);
    this.#widths = source.columns.map((column, at) => {
      const letters = Math.max(
        column.name.length * 1.1,
        column.type.length * 0.85,
        ...rows.map((row) => row?.[at]?.length ?? 0),
      );
      return Math.min(widest, Math.max(NARROWEST, Math.ceil(letters * LETTER) + PADDING));
    });
  }

  /** Where the columns start, after that of the row numbers, and where the last ends. */
  #edges() {
    const edges = [Math.max(2, String(this.#source?.size).length) * LETTER + PADDING];
    for (const width of this.#widths) {
      edges.push(edges[edges.length - 1] + width);
    }
    return edges;
  }

  /** The pixels of rows that one pixel of scrolling passes. */
  #pace() {
    const full = HEAD + (this.#source?.size ?? 0) * ROW;
    const seen = this.element.clientHeight;
    return full > TALLEST ? (full - seen) / (TALLEST - seen) : 1;
  }

  draw() {
    const source = this.#source;
    const { element } = this;
    if (!source || element.clientHeight === 0) {
      return;
    }
    if (!this.#isMeasured) {
      this.#measure(source);
    }
    const edges = this.#edges();
    const height = Math.min(TALLEST, HEAD + source.size * ROW);
    place(this.#extent, { width: edges[edges.length - 1], height });
    place(this.#view, { height: Math.min(height, element.clientHeight) });
    const top = Math.round(element.scrollTop * this.#pace());
    const columns = [...this.#widths.keys()].filter(
      (at) =>
        edges[at + 1] > element.scrollLeft - WIDEST &&
        edges[at] < element.scrollLeft + element.clientWidth + WIDEST,
    );
    const first = Math.max(0, Math.floor(top / ROW));
    const count = Math.min(source.size - first, Math.ceil(element.clientHeight / ROW));
    const rows = Array.from({ length: count }, (_, at) => first + at);
    fill(
      this.#view,
      this.#head(source, columns, edges),
      ...rows.map((row) =>
        place(this.#row(source, row, columns, edges), { top: HEAD + row * ROW - top }),
      ),
    );
    element.ariaRowCount = String(source.size + 1);
    element.ariaColCount = String(source.columns.length + 1);
    element.setAttribute("aria-activedescendant", this.#id);
    const missing = rows.find((row) => !source.peek(row));
    if (missing !== undefined) {
      this.#fetch(source, missing);
    }
  }

  /**
   * One page at a time, so that a drag of the scroll bar asks only for where it stops.
   * @param {RowSource} source
   * @param {number} row
   */
  async #fetch(source, row) {
    if (this.#isFetching) {
      return;
    }
    this.#isFetching = true;
    const failure = await source.fetch(row).then(() => undefined, failureNotice);
    this.#isFetching = false;
    if (failure && source === this.#source) {
      fill(this.#view, failure);
    } else {
      this.draw();
    }
  }

  /**
   * @param {RowSource} source
   * @param {number[]} columns
   * @param {number[]} edges
   */
  #head(source, columns, edges) {
    const cells = columns.map((at) => {
      const { name, type, family } = source.columns[at];
      const cell = el(
        "div",
        { class: `cell ${family}`, role: "columnheader", "aria-colindex": at + 2, title: name },
        el("span", {}, name),
        el("small", {}, type.toLowerCase()),
        el("i", { class: "grip", "data-column": at }),
      );
      return place(cell, { left: edges[at], width: this.#widths[at] });
    });
    const corner = el("div", { class: "ordinal", role: "columnheader", "aria-label": "Row" });
    return el(
      "div",
      { class: "grid-head", role: "row", "aria-rowindex": 1 },
      place(corner, { width: edges[0] }),
      ...cells,
    );
  }

  /**
   * @param {RowSource} source
   * @param {number} row
   * @param {number[]} columns
   * @param {number[]} edges
   */
  #row(source, row, columns, edges) {
    const values = source.peek(row);
    const cells = columns.map((at) => {
      const value = values ? values[at] : "";
      const cell = el(
        "div",
        { class: `cell ${source.columns[at].family}`, role: "gridcell", "aria-colindex": at + 2 },
        value?.slice(0, LONGEST_SHOWN).replace(/\r?\n|\r/g, "↵") ?? "NULL",
      );
      cell.classList.toggle("null", value === null);
      if (row === this.#active.row && at === this.#active.column) {
        cell.id = this.#id;
        cell.classList.add("active");
      }
      return place(cell, { left: edges[at], width: this.#widths[at] });
    });
    const ordinal = el("div", { class: "ordinal", role: "rowheader" }, String(row + 1));
    return el(
      "div",
      { class: "grid-row", role: "row", "aria-rowindex": row + 2 },
      place(ordinal, { width: edges[0] }),
      ...cells,
    );
  }

  /** @param {PointerEvent} event */
  #pointed(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.dataset.column) {
      const at = Number(target.dataset.column);
      const from = this.#widths[at];
      drag(event, (now) => {
        this.#widths[at] = Math.max(NARROWEST, from + now.x - event.x);
        this.draw();
      });
    } else if (target.role === "gridcell") {
      // The cell stays, since a double click must land on the same element twice.
      this.#active = {
        row: Number(target.parentElement?.ariaRowIndex) - 2,
        column: Number(target.ariaColIndex) - 2,
      };
      const before = this.#view.querySelector(".active");
      before?.classList.remove("active");
      before?.removeAttribute("id");
      target.classList.add("active");
      target.id = this.#id;
    }
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const withControl = event.ctrlKey || event.metaKey;
    const page = Math.floor((this.element.clientHeight - HEAD) / ROW);
    const move = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: withControl ? [-Infinity, 0] : [0, -Infinity],
      End: withControl ? [Infinity, 0] : [0, Infinity],
    }[event.key];
    if (move) {
      this.#moveTo(this.#active.row + move[0], this.#active.column + move[1]);
    } else if (event.key === "Enter" && !withControl) {
      this.#withValue(showValue);
    } else if (event.key === "c" && withControl) {
      this.#withValue((_, value) => navigator.clipboard.writeText(value ?? ""));
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * @param {number} wantedRow
   * @param {number} wantedColumn
   */
  #moveTo(wantedRow, wantedColumn) {
    /** @type {(least: number, value: number, most: number) => number} */
    const within = (least, value, most) => Math.max(least, Math.min(value, most));
    const { element } = this;
    const row = within(0, wantedRow, (this.#source?.size ?? 0) - 1);
    const column = within(0, wantedColumn, this.#widths.length - 1);
    const edges = this.#edges();
    const pace = this.#pace();
    this.#active = { row, column };
    element.scrollTo(
      within(edges[column + 1] - element.clientWidth, element.scrollLeft, edges[column] - edges[0]),
      within(
        Math.ceil((HEAD + (row + 1) * ROW - element.clientHeight) / pace),
        element.scrollTop,
        Math.floor((row * ROW) / pace),
      ),
    );
    this.draw();
  }

  /** @param {(column: Field, value: string | null) => unknown} action */
  async #withValue(action) {
    const source = this.#source;
    const { row, column } = this.#active;
    const values = await source?.whole(row).catch(() => source.peek(row));
    if (source && values) {
      action(source.columns[column], values[column]);
    }
  }
}
