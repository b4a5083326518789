import { button, el, fill } from "../common/dom.js";
import { counted, duration, number } from "../common/format.js";
import { Canvas, labelPlace } from "../graph/canvas.js";
import { layOut } from "../graph/layout.js";

const BOX = { width: 208, height: 48 };
const FRAME = { side: 10, top: 24, bottom: 10 };
const STEP = 46;
const ERROR = { gap: 30, width: 112, height: 40 };

/** Draws a flow: a frame for each buffer, a box for each component, and an arrow for each path. */
export class FlowDiagram {
  canvas = new Canvas();
  #shape = "";
  /** @type {((counts: Counts[], isRunning: boolean) => void)[]} */
  #updates = [];
  /** @type {Map<string, Element[]>} */
  #parts = new Map();
  #picked = "";
  #pick;

  /** @param {(part: Part) => void} pick */
  constructor(pick) {
    this.#pick = pick;
  }

  /**
   * @param {Diagram} diagram
   * @param {Counts[]} counts none if it has not run
   * @param {boolean} isRunning
   */
  show(diagram, counts, isRunning) {
    const rejects = diagram.boxes.map((box, id) => box.expectsBadRows || counts[id]?.rejected > 0);
    const shape = JSON.stringify([diagram, rejects]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#draw(diagram, rejects);
      this.#highlight();
    }
    for (const update of this.#updates) {
      update(counts, isRunning);
    }
  }

  /** @param {Part | undefined} part */
  select(part) {
    this.#picked = JSON.stringify(part);
    this.#highlight();
  }

  #highlight() {
    for (const [key, elements] of this.#parts) {
      for (const element of elements) {
        element.classList.toggle("picked", key === this.#picked);
      }
    }
  }

  /**
   * @param {Diagram} diagram
   * @param {boolean[]} rejects for each box, whether its error output is drawn
   */
  #draw({ boxes, arrows }, rejects) {
    this.#updates = [];
    this.#parts.clear();
    // The components of a buffer follow one another, so it is laid out as one block.
    const buffers = [...Map.groupBy(boxes.keys(), (id) => boxes[id].buffer).values()];
    /** @param {number} id */
    const blockOf = (id) => buffers.findIndex((members) => members.includes(id));
    const width = BOX.width + 2 * FRAME.side;
    const blocks = buffers.map((members) => ({
      breadth:
        width + (members.some((id) => rejects[id]) ? ERROR.gap + ERROR.width - FRAME.side : 0),
      depth: FRAME.top + members.length * (BOX.height + STEP) - STEP + FRAME.bottom,
      anchor: width / 2,
    }));
    const between = arrows.filter(({ from, to }) => blockOf(from) !== blockOf(to));
    const links = between.map(({ from, to }) => ({ from: blockOf(from), to: blockOf(to) }));
    const layout = layOut(blocks, links, { gap: 44, spacing: 20, late: true });
    this.canvas.clear(layout.breadth, layout.depth);

    for (const [block, members] of buffers.entries()) {
      const { across: left, along: top } = layout.corners[block];
      const frame = el("div", { class: "buffer" }, `Buffer ${boxes[members[0]].buffer}`);
      this.canvas.put(frame, { left, top, width, height: blocks[block].depth });
      for (const [at, id] of members.entries()) {
        const corner = { x: left + FRAME.side, y: top + FRAME.top + at * (BOX.height + STEP) };
        this.#box(id, boxes[id], corner);
        if (rejects[id]) {
          this.#errorOutput(id, boxes[id], {
            x: corner.x + BOX.width,
            y: corner.y + BOX.height / 2,
          });
        }
        for (const arrow of arrows.filter(({ from }) => from === id)) {
          const start = { x: left + width / 2, y: corner.y + BOX.height };
          const route = layout.routes[between.indexOf(arrow)]?.map(({ across, along }) => ({
            x: across,
            y: along,
          }));
          if (route) {
            const end = route[route.length - 1];
            const points = [
              { x: route[0].x, y: start.y },
              ...route,
              { x: end.x, y: end.y + FRAME.top },
            ];
            this.#path(arrow, boxes, points, labelPlace(route));
          } else {
            const points = [start, { x: start.x, y: start.y + STEP }];
            this.#path(arrow, boxes, points, { left: start.x, top: start.y + STEP / 2 - 3 });
          }
        }
      }
    }
  }

  /**
   * @param {Part} part
   * @param {Attributes} attributes
   * @param {SVGElement} [arrow] which can be clicked too
   */
  #picker(part, attributes, arrow) {
    const made = button([], () => this.#pick(part), attributes);
    arrow?.addEventListener("click", () => this.#pick(part));
    this.#parts.set(JSON.stringify(part), arrow ? [made, arrow] : [made]);
    return made;
  }

  /**
   * @param {number} id
   * @param {Box} box
   * @param {Point} corner
   */
  #box(id, box, { x, y }) {
    const time = el("small");
    const share = el("i", { class: "share" });
    const detail = box.detail.replace(/^\((.*)\)$/s, "$1");
    const made = this.#picker(
      { kind: "box", from: id },
      { class: `box ${box.kind.toLowerCase()}`, title: detail },
    );
    fill(
      made,
      el("span", { class: "title" }, el("b", {}, box.name), time),
      detail && el("code", {}, detail),
      share,
    );
    this.canvas.put(made, { left: x, top: y, ...BOX });
    this.#updates.push((counts) => {
      const all = counts.reduce((sum, { nanos }) => sum + nanos, 0);
      fill(time, counts[id] && duration(counts[id].nanos / 1e6));
      share.style.width = `${all > 0 ? (100 * (counts[id]?.nanos ?? 0)) / all : 0}%`;
    });
  }

  /**
   * @param {Arrow} path
   * @param {Box[]} boxes
   * @param {Point[]} points
   * @param {Partial<Rectangle>} labelAt
   */
  #path(path, boxes, points, labelAt) {
    const arrow = this.canvas.arrow(points, "down", "clickable");
    const title = `Rows from ${boxes[path.from].name} to ${boxes[path.to].name}`;
    const label = this.canvas.put(
      this.#picker({ kind: "path", ...path }, { class: "path", title }, arrow),
      labelAt,
    );
    let before = 0;
    this.#updates.push((counts, isRunning) => {
      const rows = counts[path.from]?.rows;
      fill(label, rows === undefined ? "columns" : counted(rows));
      arrow.classList.toggle("moving", isRunning && rows > before);
      before = rows ?? 0;
    });
  }

  /**
   * @param {number} id
   * @param {Box} box
   * @param {Point} start
   */
  #errorOutput(id, box, start) {
    const end = { x: start.x + ERROR.gap, y: start.y };
    const arrow = this.canvas.arrow([start, end], "right", "clickable error dotted");
    const count = el("b");
    const title = `Bad rows of ${box.name}: ${box.badRowsGoTo}`;
    const made = this.#picker({ kind: "errors", from: id }, { class: "errors", title }, arrow);
    this.canvas.put(fill(made, count, el("code", {}, box.badRowsGoTo)), {
      left: end.x,
      top: end.y - ERROR.height / 2,
      width: ERROR.width,
      height: ERROR.height,
    });
    this.#updates.push((counts) => {
      fill(count, counts[id] ? `${number(counts[id].rejected)} rejected` : "bad rows");
      made.classList.toggle("taken", counts[id]?.rejected > 0);
    });
  }
}
