// Where a grid's rows come from.
import { call } from "../common/api.js";

const PAGE_ROWS = 200;
const MOST_PAGES = 40;

/**
 * @param {Table} table
 * @returns {RowSource}
 */
export function rowsAtHand(table) {
  return {
    columns: table.columns,
    size: table.rows.length,
    peek: (row) => table.rows[row],
    fetch: async () => {},
    whole: async (row) => table.rows[row],
  };
}

/**
 * A result that the server keeps, read a page at a time. It may still be growing.
 * @implements {RowSource}
 */
export class KeptRows {
  size = 0;
  /** @type {Map<number, Values[]>} */
  #pages = new Map();
  #execution;
  #pageRows;

  /**
   * @param {number} execution
   * @param {Field[]} columns
   */
  constructor(execution, columns) {
    this.#execution = execution;
    this.columns = columns;
    this.#pageRows = columns.length > 200 ? 10 : PAGE_ROWS;
  }

  /** @param {number} row */
  peek(row) {
    return this.#pages.get(Math.floor(row / this.#pageRows))?.[row % this.#pageRows];
  }

  /** @param {number} row */
  async fetch(row) {
    const page = Math.floor(row / this.#pageRows);
    const { rows } = await this.read(page * this.#pageRows, this.#pageRows);
    this.#pages.delete(page);
    this.#pages.set(page, rows);
    for (const oldest of [...this.#pages.keys()].slice(0, -MOST_PAGES)) {
      this.#pages.delete(oldest);
    }
  }

  /** @param {number} row */
  async whole(row) {
    return (await this.read(row, 1)).rows[0];
  }

  /**
   * @param {number} from
   * @param {number} count
   */
  read(from, count) {
    return call("rows", { execution: this.#execution, from, count });
  }
}
