// What the editor offers for the word at the cursor.
import { visible } from "../common/dom.js";

/**
 * @import { Ace } from "ace"
 * @import { Catalog } from "../catalog/catalog.js"
 */

/**
 * @param {Catalog} catalog
 * @param {string[]} keywords
 * @param {() => Field[]} recent the columns of the last result, which may be those of a file
 * @returns {Ace.Completer}
 */
export function completer(catalog, keywords, recent) {
  return {
    async getCompletions(_editor, session, cursor, typed, answer) {
      if (
        /string|comment|constant/.test(session.getTokenAt(cursor.row, cursor.column)?.type ?? "")
      ) {
        answer(null, []);
        return;
      }
      const before = session.getLine(cursor.row).slice(0, cursor.column - typed.length);
      const qualifier = /(\w+)\.$/.exec(before)?.[1].toLowerCase();
      const text = session.getValue().toLowerCase();
      const offers = qualifier
        ? await members(catalog, qualifier, text)
        : /\b(?:from|join|into|update|using|describe)\s+$/i.test(before)
          ? tablesAndCalls(catalog)
          : anything(
              catalog,
              text,
              recent(),
              /^[a-z]/.test(typed) ? keywords.map(lower) : keywords,
            );
      answer(
        null,
        offers.filter(({ value }) => lower(value).includes(lower(typed))),
      );
    },
  };
}

/** @param {string} text */
function lower(text) {
  return text.toLowerCase();
}

/**
 * @param {string} value
 * @param {string} meta
 * @param {number} score
 * @param {string} [docText]
 * @returns {Ace.ValueCompletion}
 */
function offer(value, meta, score, docText) {
  return { value, caption: visible(value), meta, score, docText: docText || undefined };
}

/**
 * @param {Catalog} catalog
 * @param {{name: string, type: string}[]} columns
 */
function ofColumns(catalog, columns) {
  return columns.map((column) => offer(catalog.quote(column.name), lower(column.type), 5));
}

/**
 * What may follow a dot: the tables of a schema or a database, or the columns of a table or alias.
 * @param {Catalog} catalog
 * @param {string} qualifier
 * @param {string} text
 */
async function members(catalog, qualifier, text) {
  const database = catalog.databases.find((name) => lower(name) === qualifier);
  if (database) {
    const tables = await catalog.tablesOf(database).catch(() => []);
    return tables.map((table) =>
      offer(table.sql.slice(catalog.quote(database).length + 1), table.kind, 4),
    );
  }
  const aliased = [
    ...text.matchAll(new RegExp(`(\\w+)"?\\s+(?:as\\s+)?${qualifier}\\b(?!\\.)`, "g")),
  ];
  const names = [qualifier, ...aliased.map((found) => found[1])];
  return catalog.tables.flatMap((table) => {
    if (table.schema === qualifier) {
      return [offer(catalog.quote(table.name), table.kind, 4)];
    }
    return names.includes(lower(table.name)) ? ofColumns(catalog, table.columns) : [];
  });
}

/** @param {Catalog} catalog */
function tablesAndCalls(catalog) {
  return [
    ...catalog.tables.map((table) => offer(table.sql, table.kind, table.schema === "main" ? 4 : 0)),
    ...catalog.databases.map((name) => offer(catalog.quote(name), "database", 4)),
    ...catalog.facts.components
      .filter(({ kind, lacks }) => kind !== "destination" && !lacks)
      .map(({ name, kind, doc }) => offer(name, kind, 2, doc)),
  ];
}

/**
 * @param {Catalog} catalog
 * @param {string} text
 * @param {Field[]} recent
 * @param {string[]} keywords
 */
function anything(catalog, text, recent, keywords) {
  const named = catalog.tables.filter((table) => text.includes(lower(table.sql)));
  // A select list is typed before its FROM.
  const tables =
    named.length > 0 ? named : catalog.tables.filter(({ schema }) => schema === "main");
  return [
    ...ofColumns(catalog, [...tables.flatMap((table) => table.columns), ...recent]),
    ...catalog.facts.components
      .filter(({ name, kind }) => kind !== "destination" && text.includes(`${name}(`))
      .flatMap((component) => component.arguments)
      .map(({ name, doc }) => offer(`${name} => `, "argument", 3, doc)),
    ...tablesAndCalls(catalog),
    ...keywords.map((word) => offer(word, "keyword", 3)),
    ...catalog.functions.map((row) => offer(row.FUNCTION_NAME, "function", 1, row.REMARKS)),
  ];
}
