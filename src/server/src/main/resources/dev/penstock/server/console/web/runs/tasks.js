import { button, el, fill } from "../common/dom.js";
import { counted } from "../common/format.js";
import { emptyNotice } from "../common/notices.js";
import { Canvas, labelPlace } from "../graph/canvas.js";
import { layOut } from "../graph/layout.js";
import { constraints } from "./constraints.js";
import { sign, timeOf, toneOf } from "./status.js";

const BOX = { width: 188, height: 50 };
const MOST_TASKS = 200;
const WIDE = matchMedia("(min-width: 760px)");

/** The tasks of a run, one level at a time, coloured by their outcome. */
export class TaskGraph {
  #canvas = new Canvas();
  #trail = el("span", { class: "trail grow" });
  #body = el("div");
  element = el(
    "section",
    { class: "card task-graph" },
    el("div", { class: "bar" }, el("h2", {}, "Tasks"), this.#trail, this.#canvas.controls),
    this.#body,
  );
  /** @type {Row[]} */
  #all = [];
  #parent = "";
  #picked = "";
  #pick;

  /** @param {(task: Row) => void} pick */
  constructor(pick) {
    this.#pick = pick;
    let wasWide = WIDE.matches;
    new ResizeObserver(() => {
      if (wasWide !== WIDE.matches) {
        wasWide = WIDE.matches;
        requestAnimationFrame(() => this.#draw());
      }
    }).observe(this.#trail);
  }

  /**
   * @param {Row[]} all
   * @param {Row | undefined} picked
   */
  show(all, picked) {
    this.#all = all;
    if (picked && picked.task_id !== this.#picked) {
      this.#parent = picked.parent_id;
    }
    this.#picked = picked?.task_id ?? "";
    this.#draw();
  }

  /** @param {string} parent */
  #enter(parent) {
    this.#parent = parent;
    this.#draw();
  }

  #draw() {
    const level = this.#all.filter((task) => task.parent_id === this.#parent);
    const container = this.#all.find((task) => task.task_id === this.#parent);
    fill(
      this.#trail,
      container && button("Up", () => this.#enter(container.parent_id), { class: "link" }),
      container && `inside ${container.task}`,
      level.length > MOST_TASKS && ` (the first ${MOST_TASKS} of ${level.length})`,
    );
    this.#canvas.controls.hidden = level.length === 0;
    if (level.length === 0) {
      fill(
        this.#body,
        emptyNotice("No tasks", "Its statements ran one after another. The events list them."),
      );
      return;
    }
    if (this.#canvas.element.parentNode !== this.#body) {
      fill(this.#body, this.#canvas.element);
    }
    this.#drawLevel(level.slice(0, MOST_TASKS));
  }

  /** @param {Row[]} tasks */
  #drawLevel(tasks) {
    const links = constraints(tasks);
    const sideways = WIDE.matches;
    const [breadth, depth] = sideways ? [BOX.height, BOX.width] : [BOX.width, BOX.height];
    const blocks = tasks.map(() => ({ breadth, depth, anchor: breadth / 2 }));
    const layout = layOut(blocks, links, { gap: sideways ? 76 : 56, spacing: 16, late: false });
    /** @param {Position} position */
    const point = ({ across, along }) =>
      sideways ? { x: along, y: across } : { x: across, y: along };
    const size = point({ across: layout.breadth, along: layout.depth });
    this.#canvas.clear(size.x, size.y);
    for (const [at, { ending, isAlternative }] of links.entries()) {
      const route = layout.routes[at].map(point);
      // As in SSIS, the lines of an OR are dotted.
      const kind = `${ending === "fails" ? "error" : ""} ${isAlternative ? "dotted" : ""}`;
      this.#canvas.arrow(route, sideways ? "right" : "down", kind);
      if (ending) {
        this.#canvas.put(el("span", { class: `path ${ending}` }, ending), labelPlace(route));
      }
    }
    for (const [at, task] of tasks.entries()) {
      const { x, y } = point(layout.corners[at]);
      this.#canvas.put(this.#box(task), { left: x, top: y, ...BOX });
    }
  }

  /** @param {Row} task */
  #box(task) {
    const inner = this.#all.filter((other) => other.parent_id === task.task_id).length;
    const written = Number(task.rows_written);
    const about = [
      timeOf(task) || task.status,
      written > 0 && counted(written),
      Number(task.tries) > 1 && `${task.tries} tries`,
    ];
    return el(
      "div",
      { class: `task ${toneOf(task)}${task.task_id === this.#picked ? " picked" : ""}` },
      button(
        [sign(task), el("b", {}, task.task), el("small", {}, about.filter(Boolean).join(" · "))],
        () => this.#pick(task),
        {
          title: task.runs_after ? `${task.task}, after ${task.runs_after}` : task.task,
          "data-key": `box ${task.task_id}`,
        },
      ),
      inner > 0 &&
        button(`${inner} ›`, () => this.#enter(task.task_id), {
          class: "inner",
          title: `Show the ${counted(inner, "task")} inside`,
          "aria-label": `Show the ${counted(inner, "task")} inside ${task.task}`,
        }),
    );
  }
}
