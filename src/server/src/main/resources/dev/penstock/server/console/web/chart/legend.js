import { el } from "../common/dom.js";

/**
 * The name of the CSS variable with a series' colour.
 * @param {Series} series
 * @param {number} at its place among the others
 */
export function colourOf(series, at) {
  return `--${series.colour ?? `series-${at + 1}`}`;
}

/**
 * @param {Series} series
 * @param {number} at
 */
export function swatch(series, at) {
  const mark = el("i", { class: "swatch" });
  mark.style.background = `var(${colourOf(series, at)})`;
  return mark;
}

/** @param {Series[]} all */
export function legend(all) {
  return el(
    "div",
    { class: "legend" },
    ...all.map((series, at) => el("span", {}, swatch(series, at), el("bdi", {}, series.name))),
  );
}
