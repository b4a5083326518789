// How the outcome of a run or a task is shown: by a sign and a word, not by colour alone.
import { el, icon } from "../common/dom.js";
import { duration, millisOf } from "../common/format.js";

/** @type {Record<string, [tone: string, icon: import("../common/dom.js").Icon]>} */
const LOOKS = {
  succeeded: ["good", "tick"],
  "done earlier": ["past", "tick"],
  failed: ["bad", "cross"],
  running: ["busy", "clock"],
  cancelled: ["warn", "stop"],
  interrupted: ["warn", "stop"],
  skipped: ["idle", "dash"],
};

/** @param {Row} of */
export function toneOf(of) {
  return (LOOKS[of.status] ?? LOOKS.skipped)[0];
}

/** @param {Row} of */
export function sign(of) {
  const [tone, shape] = LOOKS[of.status] ?? LOOKS.skipped;
  return el(
    "span",
    { class: `sign ${tone}`, role: "img", "aria-label": of.status, title: of.status },
    icon(shape),
  );
}

/**
 * Empty for what never started, or whose end nobody saw.
 * @param {Row} of
 */
export function timeOf(of) {
  const end = of.status === "running" ? Date.now() : millisOf(of.ended_at);
  return of.tries === "0" || Number.isNaN(end)
    ? ""
    : duration(Math.max(0, end - millisOf(of.started_at)));
}
