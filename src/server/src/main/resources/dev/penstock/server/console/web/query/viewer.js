import { call, problemOf } from "../common/api.js";
import { el, fill } from "../common/dom.js";
import { counted, duration, number } from "../common/format.js";
import { emptyNotice, failureNotice, serveCommand } from "../common/notices.js";
import { Grid } from "../grid/grid.js";
import { rowsAtHand } from "../grid/rows.js";

/** @import { Catalog } from "../catalog/catalog.js" */

const KINDS = {
  SOURCE: "A source, which starts a buffer",
  SYNCHRONOUS: "A synchronous transform, which works in the buffer that it is given",
  ASYNCHRONOUS: "An asynchronous transform, which starts a new buffer",
  DESTINATION: "A destination",
};

/** The data viewer: the columns and first rows of a path, or the facts of a component. */
export class Viewer {
  element = el("div", { class: "viewer" });
  #title = el("h3");
  #note = el("span", { class: "muted" });
  #grid = new Grid("Sample of rows");
  /** @type {Part | undefined} */
  #part;
  /** @type {Part | undefined} */
  #inGrid;
  #requests = 0;
  #catalog;

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#catalog = catalog;
    this.choose(undefined);
  }

  /** @param {Part | undefined} part */
  choose(part) {
    this.#part = part;
    this.#inGrid = undefined;
    this.#requests++;
    fill(
      this.element,
      !part &&
        emptyNotice(
          "No path chosen",
          "Click a path in the flow to see its columns and its first rows.",
        ),
    );
  }

  /** @param {Node} content */
  #frame(content) {
    fill(this.element, el("div", { class: "bar" }, this.#title, this.#note), content);
  }

  /**
   * @param {number} execution
   * @param {Flow | null | undefined} flow
   */
  async update(execution, flow) {
    const part = this.#part;
    const box = part && flow?.diagram?.boxes[part.from];
    if (!part || !box || !flow?.diagram) {
      return;
    }
    const counts = flow.counts.at(part.from);
    fill(
      this.#title,
      part.kind === "errors" ? `Bad rows of ${box.name}` : box.name,
      part.kind === "path" && ` → ${flow.diagram.boxes[part.to].name}`,
    );
    if (part.kind === "box") {
      fill(this.#note);
      this.#frame(facts(box, counts));
      return;
    }
    const request = ++this.#requests;
    try {
      const sample = await call("sample", { execution, step: flow.step, ...part });
      if (request === this.#requests) {
        this.#showRows(part, sample, part.kind === "path" ? counts?.rows : counts?.rejected);
      }
    } catch (error) {
      if (request === this.#requests) {
        fill(this.#note);
        this.#frame(this.#refusal(part, flow.diagram, error));
      }
    }
  }

  /**
   * @param {Part} part
   * @param {Table} sample
   * @param {number | undefined} all the rows that have passed, if it has run
   */
  #showRows(part, sample, all) {
    const shown = sample.rows.length;
    const rows =
      all === undefined
        ? "run it to see rows"
        : all > shown
          ? `the first ${shown} of ${counted(all)}`
          : counted(shown);
    fill(this.#note, `${counted(sample.columns.length, "column")} · ${rows}`);
    if (this.#inGrid !== part) {
      this.#frame(
        sample.columns.length > 0
          ? this.#grid.element
          : emptyNotice(
              "No columns",
              "What follows only counts these rows, so none of their values is read.",
            ),
      );
    }
    this.#grid.show(rowsAtHand(sample), this.#inGrid === part);
    this.#inGrid = part;
  }

  /**
   * @param {Part} part
   * @param {Diagram} diagram
   * @param {unknown} error
   */
  #refusal(part, diagram, error) {
    this.#inGrid = undefined;
    if (problemOf(error).code !== "NOT_ALLOWED") {
      return failureNotice(error);
    }
    return part.kind === "errors" && diagram.withInsides && !this.#catalog.allows("errors")
      ? emptyNotice(
          "Bad rows are hidden",
          "To see them, start the server with:",
          serveCommand(this.#catalog.facts, "errors"),
        )
      : emptyNotice(
          "These rows are hidden",
          "The statement uses a view or a virtual table with its maker's rights. One that is made here can be seen into.",
        );
  }
}

/**
 * @param {Box} box
 * @param {Counts | undefined} counts
 */
function facts(box, counts) {
  const entries = [
    ["Kind", KINDS[box.kind]],
    ["Buffer", String(box.buffer)],
    ["Properties", box.detail],
    ...box.notes.map((note) => [
      note[0].toUpperCase() + note.slice(1, note.indexOf(":")),
      note.slice(note.indexOf(":") + 2),
    ]),
    [box.kind === "DESTINATION" ? "Rows written" : "Rows out", counts && number(counts.rows)],
    ["Filtered", counts?.filtered ? number(counts.filtered) : ""],
    ["Rejected", counts?.rejected ? number(counts.rejected) : ""],
    ["Time", counts && `${duration(counts.nanos / 1e6)}, over all threads`],
  ];
  return el(
    "dl",
    { class: "facts", tabindex: 0 },
    ...entries.flatMap(([term, text]) => (text ? [el("dt", {}, term), el("dd", {}, text)] : [])),
  );
}
