import { el } from "../common/dom.js";
import { number } from "../common/format.js";
import { colourOf, legend } from "./legend.js";

/**
 * Bars that lie on their side, so that labels as long as URLs can be read.
 * @param {string[]} labels
 * @param {Series[]} all
 * @param {(value: number) => string} [format]
 */
export function barChart(labels, all, format = number) {
  const values = all.flatMap((series) => series.values.map((value) => value ?? 0));
  const least = Math.min(0, ...values);
  const range = Math.max(0, ...values) - least || 1;
  /** @type {(series: Series, at: number, value: number | null) => Node[]} */
  const bar = (series, at, value) => {
    const filled = el("i");
    filled.style.marginLeft = `${((Math.min(0, value ?? 0) - least) / range) * 100}%`;
    filled.style.width = `${(Math.abs(value ?? 0) / range) * 100}%`;
    filled.style.background = `var(${colourOf(series, at)})`;
    return [
      el("span", { class: "track", title: series.name }, Boolean(value) && filled),
      el("span", { class: "amount" }, value === null ? "" : format(value)),
    ];
  };
  const rows = labels.map((label, row) =>
    el(
      "li",
      {},
      el("span", { class: "label", title: label }, label),
      el(
        "span",
        { class: "amounts" },
        ...all.flatMap((series, at) => bar(series, at, series.values[row])),
      ),
    ),
  );
  return el("figure", { class: "chart bars" }, legend(all), el("ol", {}, ...rows));
}
