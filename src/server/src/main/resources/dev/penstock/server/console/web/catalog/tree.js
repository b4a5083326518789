import { button, el, fill, icon, iconButton } from "../common/dom.js";
import { failureNotice, paragraph, waitingNotice } from "../common/notices.js";
import { isWebLog } from "./catalog.js";

/** @import { Catalog } from "./catalog.js" */

const MOST_LISTED = 500;
const COMPONENTS = {
  source: "Sources",
  transform: "Transforms",
  destination: "Formats of COPY",
  procedure: "Procedures",
};

/** The tables with their columns, and the components with their properties. */
export class CatalogTree {
  #filter = el("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter the catalog",
  });
  #body = el("div", { class: "tree" }, waitingNotice());
  #opened = new Set(["Tables", "Sources"]);
  #catalog;
  #actions;

  /**
   * @param {Catalog} catalog
   * @param {{insert: (text: string) => void, open: (sql: string) => void}} actions
   */
  constructor(catalog, actions) {
    this.#catalog = catalog;
    this.#actions = actions;
    const reload = iconButton("refresh", "Read the catalog again", () => catalog.load());
    this.element = el(
      "aside",
      { class: "catalog", "aria-label": "Catalog" },
      el("div", { class: "bar" }, this.#filter, reload),
      this.#body,
    );
    this.#filter.addEventListener("input", () => this.#draw());
    catalog.addEventListener("change", () => this.#draw());
  }

  /** @param {string} name */
  #matches(name) {
    return name.toLowerCase().includes(this.#filter.value.trim().toLowerCase());
  }

  #draw() {
    const catalog = this.#catalog;
    const own = catalog.tables.filter((table) => table.schema === "main");
    const system = catalog.tables.filter((table) => table.schema !== "main");
    const none = paragraph("None yet. `CREATE VIRTUAL TABLE` gives a name to logs or files.");
    fill(
      this.#body,
      catalog.failure !== undefined && failureNotice(catalog.failure),
      own.length > 0 ? this.#section("Tables", this.#tables(own)) : this.#section("Tables", [none]),
      ...catalog.databases.map((name) => this.#database(name)),
      ...Object.entries(COMPONENTS).map(([kind, title]) =>
        this.#section(
          title,
          catalog.facts.components
            .filter((component) => component.kind === kind && this.#matches(component.name))
            .map((component) => this.#component(component)),
        ),
      ),
      this.#section("System", this.#tables(system)),
    );
    if (!this.#body.firstChild) {
      fill(this.#body, paragraph("Nothing has such a name."));
    }
  }

  /**
   * @param {string} title
   * @param {Node[]} items
   */
  #section(title, items) {
    const section = this.#branch(title, "section", [title], () => items, this.#filter.value !== "");
    return items.length > 0 && section;
  }

  /**
   * Its contents are made when it is first opened.
   * @param {string} key
   * @param {string} kind
   * @param {Child[]} summary
   * @param {() => Child[]} contents
   * @param {boolean} [forced] open for as long as the filter stands
   */
  #branch(key, kind, summary, contents, forced = false) {
    const head = el("summary", {}, ...summary);
    const branch = el("details", { class: kind }, head);
    const grow = () =>
      branch.childElementCount === 1 && branch.append(el("div", {}, ...contents()));
    head.addEventListener("click", () => {
      this.#opened[branch.open ? "delete" : "add"](key);
      grow();
    });
    branch.open = forced || this.#opened.has(key);
    if (branch.open) {
      grow();
    }
    return branch;
  }

  /** @param {string} name */
  #database(name) {
    return this.#branch(`database ${name}`, "section", [`Database ${name}`], () => {
      const tables = el("div", {}, waitingNotice());
      this.#catalog.tablesOf(name).then(
        (listed) => fill(tables, ...this.#tables(listed)),
        (error) => fill(tables, failureNotice(error)),
      );
      return [tables];
    });
  }

  /** @param {Listed[]} tables */
  #tables(tables) {
    const wanted = tables.filter(
      (table) => this.#matches(table.sql) || table.columns.some(({ name }) => this.#matches(name)),
    );
    const more = wanted.length - MOST_LISTED;
    return [
      ...wanted.slice(0, MOST_LISTED).map((table) => this.#table(table)),
      ...(more > 0 ? [paragraph(`And ${more} more, which the filter finds.`)] : []),
    ];
  }

  /** @param {Listed} table */
  #table(table) {
    const byColumn = !this.#matches(table.sql);
    const name = table.schema === "main" ? table.name : `${table.schema}.${table.name}`;
    const shape =
      table.kind === "view" ? "view" : table.kind.startsWith("virtual") ? "file" : "table";
    const contents = () => [
      table.remark && el("p", {}, table.remark),
      el(
        "div",
        { class: "links" },
        button("First rows", () => this.#actions.open(`SELECT * FROM ${table.sql} LIMIT 1000`), {
          class: "link",
        }),
        isWebLog(table) &&
          el("a", { href: `#/overview/${encodeURIComponent(table.sql)}` }, "Overview"),
      ),
      ...table.columns
        .filter((column) => !byColumn || this.#matches(column.name))
        .map((column) =>
          this.#leaf(
            column.name,
            column.type.toLowerCase(),
            this.#catalog.quote(column.name),
            column.remark,
          ),
        ),
    ];
    const summary = [
      icon(shape),
      el("span", { title: `${name} (${table.kind})` }, name.replace(/^\./, "")),
    ];
    return this.#branch(`table ${table.sql}`, "item", summary, contents, byColumn);
  }

  /** @param {Offer} component */
  #component(component) {
    const isCalled = component.kind !== "destination";
    const summary = [
      icon("code"),
      el("span", {}, component.name),
      component.lacks && el("small", {}, `needs ${component.lacks}`),
    ];
    return this.#branch(`${component.kind} ${component.name}`, "item", summary, () => [
      el("p", {}, component.doc),
      component.lacks &&
        paragraph(`Start the server with \`--allow ${component.lacks}\` to use it.`),
      ...component.arguments.flatMap(({ name, doc, required, orElse }) => [
        this.#leaf(
          name,
          required ? "required" : (orElse ?? ""),
          isCalled ? `${name} => ` : `${name} `,
          "",
        ),
        doc && el("p", { class: "doc" }, doc),
      ]),
    ]);
  }

  /**
   * @param {string} name
   * @param {string} aside
   * @param {string} inserted what a click puts into the editor
   * @param {string} remark
   */
  #leaf(name, aside, inserted, remark) {
    return button(
      [el("span", {}, name), el("small", {}, aside)],
      () => this.#actions.insert(inserted),
      {
        class: "leaf",
        title: remark || name,
      },
    );
  }
}
