import { el, fill, iconButton, place, svg } from "../common/dom.js";

const MARGIN = 20;
const SMALLEST_FIT = 0.62;
const ZOOM_STEP = 1.2;
const HEAD = 7;

/** A sheet of boxes and arrows that can be scrolled and zoomed. */
export class Canvas {
  #arrows = svg("svg", { class: "arrows", "aria-hidden": "true" });
  #sheet = el("div", { class: "sheet" });
  #frame = el("div", { class: "sheet-frame" }, this.#sheet);
  element = el("div", { class: "canvas" }, this.#frame);
  controls = el(
    "span",
    { class: "zoom" },
    iconButton("dash", "Zoom out", () => this.#zoom(this.#scale() / ZOOM_STEP)),
    iconButton("plus", "Zoom in", () => this.#zoom(this.#scale() * ZOOM_STEP)),
    iconButton("fit", "Fit", () => this.#zoom(undefined)),
  );
  #width = 1;
  #height = 1;
  /** @type {number | undefined} */
  #chosenScale;

  constructor() {
    new ResizeObserver(() => this.#zoom(this.#chosenScale)).observe(this.element);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  clear(width, height) {
    this.#width = width;
    this.#height = height;
    fill(place(this.#sheet, { width, height }), fill(this.#arrows));
    this.#zoom(this.#chosenScale);
  }

  /** The width that shows all of it at full size, with room for a scroll bar. */
  wantedWidth() {
    return this.#width + 3 * MARGIN;
  }

  #scale() {
    const fitting = (this.element.clientWidth - 2 * MARGIN) / this.#width;
    return this.#chosenScale ?? Math.max(SMALLEST_FIT, Math.min(1, fitting));
  }

  /** @param {number | undefined} scale none to fit the width */
  #zoom(scale) {
    this.#chosenScale = scale && Math.max(0.15, Math.min(2, scale));
    const now = this.#scale();
    this.#sheet.style.scale = String(now);
    place(this.#frame, {
      width: Math.floor(this.#width * now),
      height: Math.floor(this.#height * now),
    });
  }

  /**
   * @template {HTMLElement} Kind
   * @param {Kind} element
   * @param {Partial<Rectangle>} where
   */
  put(element, where) {
    this.#sheet.append(place(element, where));
    return element;
  }

  /**
   * Draws an arrow through these points, leaving and entering each the same way.
   * @param {Point[]} points
   * @param {"down" | "right"} way
   * @param {string} kind its classes
   */
  arrow(points, way, kind) {
    const tip = points[points.length - 1];
    const [dx, dy] = way === "down" ? [0, HEAD] : [HEAD, 0];
    const base = { x: tip.x - dx, y: tip.y - dy };
    const stops = [
      ...points.filter(({ x, y }) => (way === "down" ? y < base.y : x < base.x)),
      base,
    ];
    const line = stops.map(({ x, y }, at) => {
      const from = stops[at - 1];
      if (!from) {
        return `M${x} ${y}`;
      }
      const middle = { x: (from.x + x) / 2, y: (from.y + y) / 2 };
      return way === "down"
        ? `C${from.x} ${middle.y} ${x} ${middle.y} ${x} ${y}`
        : `C${middle.x} ${from.y} ${middle.x} ${y} ${x} ${y}`;
    });
    const [wx, wy] = [dy * 0.6, dx * 0.6];
    const arrow = svg(
      "g",
      { class: `arrow ${kind}` },
      svg("path", { class: "reach", d: line.join("") }),
      svg("path", { class: "line", d: line.join("") }),
      svg("path", {
        class: "head",
        d: `M${tip.x} ${tip.y}L${base.x + wx} ${base.y + wy}L${base.x - wx} ${base.y - wy}z`,
      }),
    );
    this.#arrows.append(arrow);
    return arrow;
  }
}

/**
 * Where a route's label goes: halfway through its last gap between layers.
 * @param {Point[]} route
 */
export function labelPlace(route) {
  const [from, to] = route.slice(-3);
  return { left: (from.x + to.x) / 2, top: (from.y + to.y) / 2 };
}
