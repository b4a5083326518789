// What the statements of a script have said.
import { el } from "../common/dom.js";
import { duration, sentence } from "../common/format.js";
import { emptyNotice } from "../common/notices.js";

/** @param {State | undefined} state */
export function messages(state) {
  if (!state?.timeline.steps.length) {
    return emptyNotice(
      "No messages",
      "What each statement did, and its warnings, are listed here.",
    );
  }
  const unfinished = state.error ? `${state.error.code}: ${state.error.problem}` : "Running…";
  const items = state.timeline.steps.map((step) =>
    el(
      "li",
      { class: !step.summary && state.error ? "failed" : "" },
      el("span", { class: "muted" }, sentence(step.place.replace(/,.*/, ""))),
      el(
        "div",
        {},
        el(
          "p",
          {},
          step.summary || (state.status === "PAUSED" ? "Paused after the first rows." : unfinished),
        ),
        ...step.warnings.map((warning) => el("p", { class: "warning" }, warning)),
      ),
      el("span", { class: "muted" }, duration(step.millis)),
    ),
  );
  return el("ol", { class: "messages", tabindex: 0 }, ...items);
}

/** @param {State} state */
export function warningsOf(state) {
  return state.timeline.steps.flatMap((step) => step.warnings);
}
