import { CatalogTree } from "../catalog/tree.js";
import { call } from "../common/api.js";
import { button, el, fill, icon, iconButton } from "../common/dom.js";
import { counted, duration } from "../common/format.js";
import { waitingNotice } from "../common/notices.js";
import { splitter } from "../common/splitter.js";
import { Editor } from "../editor/editor.js";
import { Execution } from "./execution.js";
import { FlowPane } from "./flow.js";
import { Output } from "./output.js";
import { Viewer } from "./viewer.js";
import { welcome } from "./welcome.js";

/** @import { Catalog } from "../catalog/catalog.js" */

const WIDE = matchMedia("(min-width: 1100px)");
const WORDS = {
  RUNNING: "Running",
  PAUSED: "Paused",
  DONE: "Done",
  FAILED: "Failed",
  CANCELLED: "Cancelled",
};

/** The catalog, the editor, and all that comes of running its text. */
export class QueryView {
  #run = button([icon("run"), "Run"], () => this.#start(false), {
    class: "primary",
    title: "Ctrl+Enter",
  });
  #plan = button([icon("flow"), "Plan"], () => this.#start(true), {
    title: "Draw the flow of the statement at the cursor, without running it (Ctrl+Shift+Enter)",
  });
  #cancel = button([icon("stop"), "Cancel"], () => this.#follow("cancel"), { disabled: "" });
  #status = el("span", { class: "status", role: "status" });
  #transaction = el(
    "span",
    { class: "pill warn", hidden: "", title: "End it with COMMIT or ROLLBACK" },
    "In a transaction",
  );
  #side = el("div", { class: "side" });
  #flow = new FlowPane(
    (part) => this.#pick(part),
    (step) => this.#chooseStep(step),
  );
  /** @type {Execution | undefined} */
  #execution;
  #isBusy = false;
  #hasRun = false;
  /** @type {number | undefined} */
  #shownStep;
  #catalog;
  #editor;
  #viewer;
  #output;

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#catalog = catalog;
    this.#viewer = new Viewer(catalog);
    this.#output = new Output(this.#viewer.element);
    this.#editor = new Editor(catalog, {
      run: () => this.#start(false),
      plan: () => this.#start(true),
      recent: () => this.#output.rows?.columns ?? [],
    });
    const tree = new CatalogTree(catalog, {
      insert: (text) => this.#editor.insert(text),
      open: (sql) => this.open(sql),
    });
    const drawer = iconButton("menu", "Catalog", () =>
      this.element.classList.toggle("with-drawer"),
    );
    drawer.classList.add("drawer-button");
    const work = el(
      "div",
      { class: "work" },
      el(
        "div",
        { class: "bar" },
        drawer,
        this.#run,
        this.#plan,
        this.#cancel,
        this.#status,
        this.#transaction,
      ),
      this.#editor.element,
      splitter("Height of the editor", this.#editor.element, "above"),
      this.#output.element,
    );
    this.element = el(
      "div",
      { class: "query" },
      tree.element,
      splitter("Width of the catalog", tree.element, "left"),
      work,
      splitter("Width of the flow", this.#side, "right"),
      this.#side,
    );
    work.addEventListener(
      "focusin",
      (event) => event.target !== drawer && this.element.classList.remove("with-drawer"),
    );
    this.#output.reset(waitingNotice());
    catalog.addEventListener(
      "change",
      () => this.#hasRun || this.#output.reset(welcome(catalog, (sql) => this.open(sql))),
    );
    WIDE.addEventListener("change", () => this.#placeFlow());
    this.#placeFlow();
    // Leaving the page cancels its statement and undoes its transaction.
    addEventListener("beforeunload", (event) => {
      if (this.element.isConnected && (this.#isBusy || !this.#transaction.hidden)) {
        event.preventDefault();
      }
    });
  }

  enter() {
    if (WIDE.matches) {
      this.#editor.focus();
    }
  }

  /**
   * Puts a query into the editor, and runs it unless something else is running.
   * @param {string} sql
   */
  open(sql) {
    this.element.classList.remove("with-drawer");
    this.#editor.open(sql);
    this.#start(false);
  }

  #placeFlow() {
    (WIDE.matches ? this.#side : this.#output.flowPlace).append(this.#flow.element);
    this.#output.tabs.offer("Flow", !WIDE.matches);
  }

  /** @param {boolean} onlyPlans */
  async #start(onlyPlans) {
    const sql = this.#editor.chosenText();
    if (this.#isBusy || !sql.trim()) {
      return;
    }
    const version = this.#editor.version();
    const { tabs } = this.#output;
    this.#hasRun = true;
    this.#execution = undefined;
    this.#setBusy(true, false);
    this.#editor.clearMark();
    this.#pick(undefined);
    this.#output.reset(waitingNotice());
    if (onlyPlans || tabs.chosen === "Data viewer") {
      tabs.choose(onlyPlans && !WIDE.matches ? "Flow" : "Result");
    }
    try {
      const planAt = onlyPlans ? this.#editor.cursor() : undefined;
      const { execution: id } = await call("run", {
        sql,
        planAt,
        inTransaction: !this.#transaction.hidden,
      });
      const execution = new Execution(
        id,
        (state) => this.#execution === execution && this.#show(execution, state, onlyPlans),
      );
      this.#execution = execution;
      this.#setBusy(true, true);
      await execution.follow();
      this.#ended(execution.state, version);
    } catch (error) {
      this.#fail(error);
    }
  }

  /**
   * @param {State | undefined} state
   * @param {number} version that of the text which was run
   */
  #ended(state, version) {
    if (state?.status === "FAILED" && state.error) {
      const failed = state.timeline.steps.findLast((step) => !step.summary);
      this.#editor.mark(state.error, failed?.place ?? state.error.problem, version);
      this.#output.tabs.choose("Result");
    }
    // Anything but a lone query may have changed the tables.
    if (
      state &&
      (!state.result || state.timeline.steps.length > 1) &&
      this.#catalog.facts.allowed.length > 0
    ) {
      this.#catalog.load();
    }
  }

  /** @param {"state" | "cancel"} request */
  #follow(request) {
    const execution = this.#execution;
    execution?.follow(request).catch((error) => execution === this.#execution && this.#fail(error));
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#setBusy(false, false);
    fill(this.#status);
    this.#output.fail(error);
  }

  /**
   * @param {boolean} isBusy
   * @param {boolean} canCancel
   */
  #setBusy(isBusy, canCancel) {
    this.#isBusy = isBusy;
    this.#status.ariaBusy = String(isBusy);
    this.#run.ariaDisabled = String(isBusy);
    this.#plan.ariaDisabled = String(isBusy);
    this.#cancel.disabled = !canCancel;
  }

  /**
   * @param {Execution} execution
   * @param {State} state
   * @param {boolean} onlyPlans
   */
  #show(execution, state, onlyPlans) {
    const { status, timeline } = state;
    const { rows = 0, percent = 0 } = timeline.progress ?? {};
    const isRunning = status === "RUNNING";
    this.#setBusy(isRunning, isRunning || status === "PAUSED");
    this.#transaction.hidden = !state.inTransaction;
    const details = [
      duration(timeline.millis),
      isRunning && rows > 0 && `${counted(rows)} read`,
      isRunning && percent > 0 && `${percent}%`,
    ];
    fill(
      this.#status,
      el(
        "b",
        { class: status.toLowerCase() },
        onlyPlans && status === "DONE" ? "Planned" : WORDS[status],
      ),
      el("span", {}, details.filter(Boolean).join(" · ")),
    );
    this.#output.show(execution, state);
    if (timeline.flow?.step !== this.#shownStep) {
      this.#shownStep = timeline.flow?.step;
      this.#pick(undefined);
    }
    this.#flow.show(state);
    this.#side.style.setProperty("--wanted", `${this.#flow.diagram.canvas.wantedWidth()}px`);
    this.#viewer.update(execution.id, timeline.flow);
  }

  /** @param {Part | undefined} part */
  #pick(part) {
    this.#flow.diagram.select(part);
    this.#viewer.choose(part);
    if (part && this.#execution) {
      // The script may go on to its next statement, and the viewer stays with this one.
      this.#execution.step = this.#shownStep ?? 0;
      this.#viewer.update(this.#execution.id, this.#execution.state?.timeline.flow);
      this.#output.tabs.choose("Data viewer");
    }
  }

  /** @param {number} step */
  #chooseStep(step) {
    if (this.#execution) {
      this.#execution.step = step;
      this.#follow("state");
    }
  }
}
