import { el, fill, place } from "../common/dom.js";
import { number, short, timestamp } from "../common/format.js";
import { colourOf, legend, swatch } from "./legend.js";

const DAY = 86_400_000;
const MOST_DOTS = 40;
const WHOLE_STEPS = Array.from(
  { length: 120 },
  (_, at) => [1, 2, 5][at % 3] * 10 ** Math.floor(at / 3),
);
const DARK = matchMedia("(prefers-color-scheme: dark)");

/** Lines over time, or over any rising numbers. It fills its parent, and draws while in the page. */
class LineChart extends HTMLElement {
  /** @type {Lines} */
  lines = { positions: [], series: [], isTime: true };
  #area = el("div", { class: "plot" });
  #tip = el("div", { class: "tip", hidden: "" });
  /** @type {uPlot | undefined} */
  #plot;
  #resizing = new ResizeObserver(() => this.#plot?.setSize(this.#size()));
  #repaint = () => this.#plot?.redraw(false, true);

  connectedCallback() {
    const { positions, series } = this.lines;
    fill(this, legend(series), this.#area, this.#tip);
    this.#plot = new uPlot(
      this.#options(),
      [positions, ...series.map((one) => one.values)],
      this.#area,
    );
    this.#resizing.observe(this.#area);
    DARK.addEventListener("change", this.#repaint);
  }

  disconnectedCallback() {
    this.#plot?.destroy();
    this.#resizing.disconnect();
    DARK.removeEventListener("change", this.#repaint);
  }

  #size() {
    return {
      width: Math.max(100, this.#area.clientWidth),
      height: Math.max(80, this.#area.clientHeight),
    };
  }

  /** @returns {uPlot.Options} */
  #options() {
    const { positions, series, isTime, zoomed, format } = this.lines;
    const style = getComputedStyle(this);
    const areWhole = series.every((one) =>
      one.values.every((value) => Number.isInteger(value ?? 0)),
    );
    /** @type {(name: string, opacity?: string) => () => string} */
    const colour =
      (name, opacity = "") =>
      () =>
        style.getPropertyValue(name) + opacity;
    const axis = {
      stroke: colour("--muted"),
      font: `11px ${style.fontFamily}`,
      ticks: { show: false },
    };
    return {
      ...this.#size(),
      ms: 1,
      tzDate: (millis) => uPlot.tzDate(new Date(millis), "Etc/UTC"),
      legend: { show: false },
      padding: [10, 32, 0, 0],
      cursor: { y: false, drag: { setScale: !zoomed }, points: { size: 7 } },
      scales: {
        x: {
          time: isTime,
          ...(positions.length === 1 && { range: () => [positions[0] - DAY, positions[0] + DAY] }),
        },
        y: {
          range: (_, least, most) =>
            uPlot.rangeNum(Math.min(0, least), Math.max(most, 0) || 1, 0.08, true),
        },
      },
      axes: [
        {
          ...axis,
          size: isTime ? 42 : 28,
          gap: 9,
          space: 84,
          grid: { show: false },
          values: (_, ticks, _axis, _space, step) =>
            isTime ? timeLabels(ticks, step) : ticks.map(number),
        },
        {
          ...axis,
          size: 54,
          space: 30,
          incrs: areWhole ? WHOLE_STEPS : undefined,
          grid: { stroke: colour("--line-soft"), width: 1 },
          values: (_, ticks) => ticks.map(format ?? short),
        },
      ],
      series: [
        {},
        ...series.map((one, at) => ({
          stroke: colour(colourOf(one, at)),
          fill: series.length === 1 ? colour(colourOf(one, at), "1f") : undefined,
          width: 1.6,
          points: {
            show: positions.length <= MOST_DOTS,
            size: 5,
            fill: colour(colourOf(one, at)),
            filter: () => (positions.length <= MOST_DOTS ? null : alone(one.values)),
          },
        })),
      ],
      hooks: {
        setCursor: [(plot) => this.#point(plot)],
        setSelect: [
          (plot) => {
            const { left, width } = plot.select;
            if (width > 8) {
              const [from, to] = [left, left + width].map((at) => plot.posToVal(at, "x"));
              // uPlot must finish with the drag before it is destroyed, or it goes on listening.
              setTimeout(() => zoomed?.(from, to));
            }
          },
        ],
      },
    };
  }

  /** @param {uPlot} plot */
  #point(plot) {
    const { positions, series, isTime, format = number } = this.lines;
    const at = plot.cursor.idx;
    this.#tip.hidden = typeof at !== "number";
    if (typeof at === "number") {
      fill(
        this.#tip,
        el(
          "strong",
          {},
          isTime ? timestamp(positions[at]).replace(" 00:00:00", "") : number(positions[at]),
        ),
        ...series.map((one, order) => {
          const value = one.values[at];
          return el(
            "div",
            {},
            swatch(one, order),
            el("bdi", {}, one.name),
            el("b", {}, value === null ? "–" : format(value)),
          );
        }),
      );
      const x = plot.over.offsetLeft + (plot.cursor.left ?? 0);
      const left = x > this.clientWidth / 2 ? x - this.#tip.offsetWidth - 12 : x + 12;
      place(this.#tip, { left: Math.max(0, left) });
    }
  }
}

/**
 * The places of values with a gap on both sides, which no line would show.
 * @param {(number | null)[]} values
 */
function alone(values) {
  return [...values.keys()].filter(
    (at) => values[at] !== null && (values[at - 1] ?? values[at + 1] ?? null) === null,
  );
}

/**
 * A day or a year stands under the first tick that falls in it.
 * @param {number[]} ticks
 * @param {number} step
 */
function timeLabels(ticks, step) {
  const [from, to] = step >= DAY ? [5, 10] : [11, step >= 60_000 ? 16 : 19];
  const texts = ticks.map(timestamp);
  return texts.map((text, at) => {
    const larger = text.slice(0, from - 1);
    return text.slice(from, to) + (texts[at - 1]?.startsWith(larger) ? "" : `\n${larger}`);
  });
}

customElements.define("line-chart", LineChart);

/** @param {Lines} lines */
export function lineChart(lines) {
  const chart = new LineChart();
  chart.lines = lines;
  chart.className = "chart";
  chart.role = "img";
  chart.ariaLabel = `Line chart of ${lines.series.map((series) => series.name).join(", ")}`;
  return chart;
}
