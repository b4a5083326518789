import { call } from "../common/api.js";
import { el, fill } from "../common/dom.js";
import { sentence } from "../common/format.js";
import { completer } from "./completion.js";
import { keywordsOf, sqlMode } from "./language.js";

/** @import { Catalog } from "../catalog/catalog.js" */

const DRAFT = "penstock.draft";
const LONGEST_DRAFT = 1_000_000;
const QUIET_MILLIS = 900;
const PLACE = /^line (\d+), column (\d+)/;

/** The SQL editor, which marks errors where they stand. */
export class Editor {
  #remark = el("div", { class: "editor-remark", role: "status" });
  #ace;
  #unmark = () => {};
  #timer = 0;
  #lastOpened = "";
  #version = 0;

  /**
   * @param {Catalog} catalog
   * @param {{run: () => void, plan: () => void, recent: () => Field[]}} actions
   */
  constructor(catalog, actions) {
    const area = el("div", { class: "editor-text" });
    this.element = el(
      "section",
      { class: "editor", "aria-label": "SQL editor" },
      area,
      this.#remark,
    );
    const keywords = keywordsOf(catalog.facts);
    ace.config.set("useStrictCSP", true);
    this.#ace = ace.edit(area, { value: sessionStorage.getItem(DRAFT) ?? "" });
    this.#ace.setOptions({
      fontSize: 13,
      tabSize: 2,
      wrap: true,
      showPrintMargin: false,
      showFoldWidgets: false,
      displayIndentGuides: false,
      enableKeyboardAccessibility: true,
      enableBasicAutocompletion: [completer(catalog, keywords, actions.recent)],
      enableLiveAutocompletion: true,
      placeholder: "SELECT …",
    });
    this.#ace.renderer.setScrollMargin(8, 8, 0, 0);
    this.#ace.session.setMode(sqlMode(keywords));
    for (const [name, keys] of /** @type {const} */ ([
      ["run", "Enter"],
      ["plan", "Shift-Enter"],
    ])) {
      const bindKey = { win: `Ctrl-${keys}`, mac: `Command-${keys}|Ctrl-${keys}` };
      this.#ace.commands.addCommand({ name, bindKey, exec: actions[name] });
    }
    // These would load parts of Ace that are not in the jar.
    for (const name of [
      "showSettingsMenu",
      "openCommandPallete",
      "gotoline",
      "goToNextError",
      "goToPreviousError",
    ]) {
      this.#ace.commands.removeCommand(name);
    }
    // Ace's own trigger characters do nothing while the list for the word before is still open.
    this.#ace.commands.on("afterExec", (/** @type {{args: unknown}} */ { args }) => {
      if (args === ".") {
        setTimeout(() => this.#ace.execCommand("startAutocomplete"));
      }
    });
    this.#ace.on("change", () => this.#changed());
    new ResizeObserver(() => this.#ace.resize()).observe(area);
  }

  #changed() {
    this.#version++;
    this.clearMark();
    this.#timer = setTimeout(async () => {
      const version = this.#version;
      const problems = await call("check", { sql: this.#ace.getValue() }).catch(() => []);
      if (problems.length > 0) {
        this.mark(problems[0], "", version);
      }
    }, QUIET_MILLIS);
    const text = this.#ace.getValue();
    sessionStorage.setItem(DRAFT, text.length > LONGEST_DRAFT ? "" : text);
  }

  /** The selection, or else everything. Blanks stand for what precedes it, so that places hold. */
  chosenText() {
    const { row, column } = this.#ace.getSelectionRange().start;
    const selected = this.#ace.getSelectedText();
    return selected.trim()
      ? "\n".repeat(row) + " ".repeat(column) + selected
      : this.#ace.getValue();
  }

  cursor() {
    const { row, column } = this.#ace.getCursorPosition();
    return { line: row + 1, column: column + 1 };
  }

  /** A number that is another once the text has changed. */
  version() {
    return this.#version;
  }

  /** @param {string} text */
  insert(text) {
    this.#ace.insert(text);
    this.focus();
  }

  /**
   * Makes a statement the one to run. What the user has typed stays, above it.
   * @param {string} sql
   */
  open(sql) {
    const text = this.#ace.getValue();
    const kept = (
      text.endsWith(this.#lastOpened) ? text.slice(0, text.length - this.#lastOpened.length) : text
    ).trimEnd();
    const end = kept.endsWith(";") ? "" : /--.*$/.test(kept) ? "\n;" : ";";
    const before = kept && `${kept}${end}\n\n`;
    this.#lastOpened = sql;
    this.#ace.setValue(before + sql, 1);
    if (before) {
      this.#ace.selection.selectTo(before.split("\n").length - 1, 0);
    }
    this.#ace.resize(true);
    this.#ace.renderer.scrollCursorIntoView(this.#ace.getCursorPosition(), 0.2);
  }

  focus() {
    this.#ace.focus();
  }

  clearMark() {
    clearTimeout(this.#timer);
    this.#unmark();
    this.#unmark = () => {};
    fill(this.#remark);
  }

  /**
   * Underlines the word that an error names, unless the text has changed since.
   * @param {Problem} told
   * @param {string} statement its place, for an error that has none of its own
   * @param {number} version
   */
  mark(told, statement, version) {
    const found = PLACE.exec(told.problem) ?? PLACE.exec(statement);
    if (!found || version !== this.#version) {
      return;
    }
    this.clearMark();
    const { session } = this.#ace;
    const row = Number(found[1]) - 1;
    const column = Number(found[2]) - 1;
    const word = /^(?:'[^']*'|"[^"]*"|@?[\p{L}\p{N}_]+)/u.exec(session.getLine(row).slice(column));
    const range = new ace.Range(row, column, row, column + (word?.[0].length ?? 1));
    const marker = session.addMarker(range, "error-mark", "text", true);
    session.addGutterDecoration(row, "error-line");
    this.#unmark = () => {
      session.removeMarker(marker);
      session.removeGutterDecoration(row, "error-line");
    };
    if (statement) {
      this.#ace.scrollToLine(row, true, false, () => {});
    } else {
      fill(this.#remark, `${sentence(told.problem)} ${told.wayOut}`);
    }
  }
}
