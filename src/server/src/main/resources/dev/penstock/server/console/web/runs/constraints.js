// Reads sys.tasks.runs_after, which is a task's AFTER clause.
const TOKEN = /"(?:[^"]|"")*"|[()]|[^\s()]+/g;

/** @typedef {{name: string, ending: string, isAlternative: boolean}} Demand */

/**
 * Takes tokens up to the end of their bracket.
 * @param {string[]} tokens
 * @returns {Demand[]}
 */
function demands(tokens) {
  /** @type {Demand[]} */
  const found = [];
  let hasOr = false;
  for (let token = tokens.shift(); token && token !== ")"; token = tokens.shift()) {
    if (token === "(") {
      found.push(...demands(tokens));
    } else if (token === "OR") {
      hasOr = true;
    } else if (token !== "AND") {
      const name = token.startsWith('"') ? token.slice(1, -1).replaceAll('""', '"') : token;
      const ending = ["FAILS", "ENDS"].includes(tokens[0]) ? tokens.shift() : "";
      found.push({ name, ending: ending?.toLowerCase() ?? "", isAlternative: false });
    }
  }
  return hasOr ? found.map((demand) => ({ ...demand, isAlternative: true })) : found;
}

/**
 * A link to each task from those that it runs after. In a loop names come again, and the nth
 * follows the nth.
 * @param {Row[]} tasks
 */
export function constraints(tasks) {
  const named = Map.groupBy(tasks.keys(), (at) => tasks[at].task.toLowerCase());
  return tasks.flatMap((task, to) => {
    const turn = named.get(task.task.toLowerCase())?.indexOf(to) ?? 0;
    return demands(task.runs_after.match(TOKEN) ?? []).flatMap((demand) => {
      const from = named.get(demand.name.toLowerCase())?.[turn];
      return from === undefined || from === to ? [] : [{ ...demand, from, to }];
    });
  });
}
