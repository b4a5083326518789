// What stands in a view that has nothing else to show.
import { problemOf } from "./api.js";
import { el } from "./dom.js";
import { sentence } from "./format.js";

/**
 * @param {string} title
 * @param {(string | Node | false)[]} parts a string is a paragraph, with `code` in backticks
 */
export function emptyNotice(title, ...parts) {
  return el(
    "div",
    { class: "empty" },
    el("h3", {}, title),
    ...parts.map((part) => (typeof part === "string" ? paragraph(part) : part)),
  );
}

/** @param {string} text */
export function paragraph(text) {
  return el(
    "p",
    {},
    ...text.split("`").map((piece, at) => (at % 2 ? el("code", {}, piece) : piece)),
  );
}

/** @param {string} text */
export function codeBlock(text) {
  return el("pre", {}, text);
}

/**
 * The command that would allow these too.
 * @param {Facts} facts
 * @param {string[]} grants
 */
export function serveCommand(facts, ...grants) {
  return codeBlock(
    `penstock serve --allow ${[...new Set([...facts.allowed, ...grants])].join(",")}`,
  );
}

/** @param {Problem} told */
export function problemNotice(told) {
  return el(
    "div",
    { class: "problem", role: "alert" },
    el("strong", {}, told.code),
    el("p", {}, sentence(told.problem)),
    told.wayOut && el("p", { class: "muted" }, told.wayOut),
  );
}

/** @param {unknown} error */
export function failureNotice(error) {
  return problemNotice(problemOf(error));
}

export function waitingNotice() {
  return el("div", { class: "waiting", role: "status", "aria-label": "Loading" });
}
