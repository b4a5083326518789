import { choice, el, fill } from "../common/dom.js";
import { emptyNotice } from "../common/notices.js";
import { FlowDiagram } from "./diagram.js";

/** The pane with the flow of the statement that runs, or of an earlier one of its script. */
export class FlowPane {
  #which = el("span", { class: "grow" });
  #body = el("div", { class: "flow-body" });
  #foot = el("p", { class: "foot" });
  #offered = "";
  #chooseStep;

  /**
   * @param {(part: Part) => void} pick
   * @param {(step: number) => void} chooseStep
   */
  constructor(pick, chooseStep) {
    this.diagram = new FlowDiagram(pick);
    this.#chooseStep = chooseStep;
    this.element = el(
      "section",
      { class: "flow", "aria-label": "Flow" },
      el("div", { class: "bar" }, el("h2", {}, "Flow"), this.#which, this.diagram.canvas.controls),
      this.#body,
      this.#foot,
    );
    this.show(undefined);
  }

  /** @param {State | undefined} state */
  show(state) {
    const flow = state?.timeline.flow;
    const { element, controls } = this.diagram.canvas;
    this.#offerSteps(state?.timeline);
    controls.hidden = !flow?.diagram;
    this.#foot.hidden = !flow?.diagram;
    if (!state || !flow?.diagram) {
      fill(this.#body, this.#excuse(state));
      return;
    }
    if (element.parentNode !== this.#body) {
      fill(this.#body, element);
    }
    const isRunning =
      state.status === "RUNNING" && flow.step === state.timeline.steps.at(-1)?.number;
    this.diagram.show(flow.diagram, flow.counts, isRunning);
    fill(
      this.#foot,
      flow.diagram.withInsides
        ? "Click a path to see its rows. A frame holds the components that share a buffer, and the orange line under each is its share of the time."
        : "This uses a view with its maker's rights, so only its components are shown.",
    );
  }

  /** @param {State | undefined} state */
  #excuse(state) {
    if (state?.timeline.flow) {
      return emptyNotice("Too large to draw", "`EXPLAIN` lists all its components.");
    }
    if (state?.status === "DONE") {
      return emptyNotice("No flow", "Queries and loads have one. This moved no rows.");
    }
    return emptyNotice(
      state?.status === "RUNNING" ? "Planning…" : "No flow yet",
      "`Plan` draws a statement without running it. `Run` adds the rows on each path and the time in each component.",
    );
  }

  /** @param {Timeline | undefined} timeline */
  #offerSteps(timeline) {
    const steps = timeline?.withFlows ?? [];
    const offered = `${steps} ${timeline?.flow?.step}`;
    if (offered !== this.#offered) {
      this.#offered = offered;
      const hadFocus = this.#which.contains(document.activeElement);
      const options = steps.map(
        (step) => /** @type {[string, string]} */ ([`${step}`, `statement ${step}`]),
      );
      fill(
        this.#which,
        steps.length > 1 &&
          choice("of", options, `${timeline?.flow?.step}`, (step) =>
            this.#chooseStep(Number(step)),
          ),
      );
      if (hadFocus) {
        this.#which.querySelector("select")?.focus();
      }
    }
  }
}
