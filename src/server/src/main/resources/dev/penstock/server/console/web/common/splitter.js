import { drag, el } from "./dom.js";

const SMALLEST = 90;
const KEY_STEP = 24;

/**
 * A bar that resizes the pane next to it, by pointer or by arrow keys.
 * @param {string} label
 * @param {HTMLElement} pane
 * @param {"left" | "right" | "above"} side where the pane is
 */
export function splitter(label, pane, side) {
  const isUpright = side !== "above";
  const bar = el("div", {
    class: `splitter ${side}`,
    role: "separator",
    tabindex: 0,
    "aria-label": label,
    "aria-orientation": isUpright ? "vertical" : "horizontal",
  });
  const size = () => (isUpright ? pane.offsetWidth : pane.offsetHeight);
  /** @type {(from: number, by: number) => void} */
  const resize = (from, by) => {
    const pixels = Math.max(SMALLEST, from + (side === "right" ? -by : by));
    pane.style.setProperty("--size", `${pixels}px`);
  };
  bar.addEventListener("pointerdown", (start) => {
    const from = size();
    drag(start, (now) => resize(from, isUpright ? now.x - start.x : now.y - start.y));
  });
  bar.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (by) {
      resize(size(), by * KEY_STEP);
    }
  });
  return bar;
}
