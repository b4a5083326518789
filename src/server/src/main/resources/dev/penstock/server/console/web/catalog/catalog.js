import { call, records } from "../common/api.js";
import { identifier } from "../common/sql.js";

const MAIN = "main";

/** What the user may see of the workspace. It sends "change" when that has been read anew. */
export class Catalog extends EventTarget {
  /** @type {Listed[]} */
  tables = [];
  /** @type {string[]} */
  databases = [];
  /** @type {Row[]} */
  functions = [];
  /** @type {unknown} */
  failure;
  /** @type {Map<string, Promise<Listed[]>>} */
  #attached = new Map();
  /** @type {Promise<void> | undefined} */
  #loading;

  /** @param {Facts} facts */
  constructor(facts) {
    super();
    this.facts = facts;
  }

  /** @param {string} grant */
  allows(grant) {
    return this.facts.allowed.includes(grant);
  }

  /** @param {string} name */
  quote(name) {
    return identifier(name, this.facts.reserved);
  }

  load() {
    this.#loading ??= this.#read().finally(() => {
      this.#loading = undefined;
    });
    return this.#loading;
  }

  async #read() {
    this.#attached.clear();
    try {
      const [tables, shown, catalogs, functions] = await Promise.all([
        this.#list(MAIN),
        call("query", { sql: "SHOW TABLES" }),
        call("list", { topic: "CATALOGS" }),
        call("list", { topic: "FUNCTIONS" }),
      ]);
      const kinds = new Map(records(shown).map((table) => [table.name, table.kind]));
      this.tables = tables.map((table) => ({
        ...table,
        kind: (table.schema === MAIN && kinds.get(table.name)) || table.kind,
      }));
      this.databases = records(catalogs)
        .map((row) => row.TABLE_CAT)
        .filter((name) => name !== MAIN);
      this.functions = records(functions);
      this.failure = undefined;
    } catch (error) {
      this.failure = error;
    }
    this.dispatchEvent(new Event("change"));
  }

  /**
   * An attached database is reached only when its tables are asked for.
   * @param {string} database
   */
  tablesOf(database) {
    const tables = this.#attached.get(database) ?? this.#list(database);
    this.#attached.set(database, tables);
    return tables;
  }

  /** Those of the workspace, and of the databases that answer. */
  async everyTable() {
    const attached = await Promise.allSettled(this.databases.map((name) => this.tablesOf(name)));
    return [...this.tables, ...attached.flatMap((one) => ("value" in one ? one.value : []))];
  }

  /** @param {string} database */
  async #list(database) {
    const [tables, columns] = await Promise.all(
      ["TABLES", "COLUMNS"].map((topic) =>
        call("list", { topic, names: [database] }).then(records),
      ),
    );
    /** @param {Row} row */
    const sqlOf = (row) =>
      [database, row.TABLE_SCHEM]
        .filter((part) => part && !(database === MAIN && part === MAIN))
        .concat(row.TABLE_NAME)
        .map((part) => this.quote(part))
        .join(".");
    const columnsOf = Map.groupBy(columns, sqlOf);
    return tables.map((row) => ({
      schema: row.TABLE_SCHEM,
      name: row.TABLE_NAME,
      sql: sqlOf(row),
      kind: row.TABLE_TYPE.toLowerCase(),
      remark: row.REMARKS,
      columns: (columnsOf.get(sqlOf(row)) ?? []).map((column) => ({
        name: column.COLUMN_NAME,
        type: column.TYPE_NAME,
        remark: column.REMARKS,
      })),
    }));
  }
}

/**
 * @param {Listed} table
 * @param {string[]} names
 */
export function hasColumns(table, ...names) {
  return names.every((name) => table.columns.some((column) => column.name.toLowerCase() === name));
}

/** @param {Listed} table */
export function isWebLog(table) {
  return hasColumns(table, "logged_at", "sc_status", "cs_uri_stem");
}
