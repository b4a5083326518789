import { button, el, fill } from "./dom.js";

/** A row of tabs, and the pane of the chosen one. */
export class Tabs {
  list = el("div", { class: "tabs", role: "tablist" });
  panes = el("div", { class: "panes" });
  chosen = "";
  /** @type {Map<string, {tab: HTMLElement, pane: HTMLElement, badge: HTMLElement}>} */
  #all = new Map();
  #changed;

  /**
   * @param {Record<string, Node>} contents by their titles
   * @param {(title: string) => void} [changed]
   */
  constructor(contents, changed = () => {}) {
    for (const [title, content] of Object.entries(contents)) {
      const badge = el("span", { class: "badge" });
      const tab = button([title, badge], () => this.choose(title), { role: "tab", name: title });
      const pane = el("div", { class: "pane", role: "tabpanel", "aria-label": title }, content);
      this.#all.set(title, { tab, pane, badge });
      this.list.append(tab);
      this.panes.append(pane);
    }
    this.list.addEventListener("keydown", (event) => this.#step(event));
    this.#mark(Object.keys(contents)[0]);
    this.#changed = changed;
  }

  /** @param {string} title */
  choose(title) {
    this.#mark(title);
    this.#changed(title);
  }

  /** @param {string} chosen */
  #mark(chosen) {
    this.chosen = chosen;
    for (const [title, { tab, pane }] of this.#all) {
      tab.ariaSelected = String(title === chosen);
      tab.tabIndex = title === chosen ? 0 : -1;
      pane.hidden = title !== chosen;
    }
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) {
      const shown = [...this.#all].filter(([, { tab }]) => !tab.hidden);
      const at = shown.findIndex(([title]) => title === this.chosen);
      const [title, { tab }] = shown[(at + by + shown.length) % shown.length];
      this.choose(title);
      tab.focus();
    }
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  setBadge(title, text) {
    const found = this.#all.get(title);
    if (found) {
      fill(found.badge, text);
    }
  }

  /**
   * @param {string} title
   * @param {boolean} offered
   */
  offer(title, offered) {
    const found = this.#all.get(title);
    if (found) {
      found.tab.hidden = !offered;
    }
    if (!offered && this.chosen === title) {
      this.choose([...this.#all.keys()][0]);
    }
  }
}
