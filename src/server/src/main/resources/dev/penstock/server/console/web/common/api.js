// Requests to the server.
const TOKEN = "penstock.token";
const PING_MILLIS = 30_000;
export const UNREACHABLE = "CONNECTION_LOST";

// Each page has connections of its own, which end when it is left.
const tab = crypto.randomUUID();
let signedOut = () => {};

class Failure extends Error {
  /** @param {Problem} told */
  constructor(told) {
    super(told.problem);
    this.told = told;
  }
}

/**
 * @param {unknown} error
 * @returns {Problem}
 */
export function problemOf(error) {
  return error instanceof Failure
    ? error.told
    : { code: "CONSOLE_FAILED", problem: String(error), wayOut: "Load the page again." };
}

/**
 * @param {string} name
 * @param {object} asked
 * @param {RequestInit} [options]
 */
export async function post(name, asked, options) {
  const lost = () =>
    new Failure({
      code: UNREACHABLE,
      problem: "the server does not answer.",
      wayOut: "Check that penstock serve is still running.",
    });
  const token = localStorage.getItem(TOKEN) ?? "";
  const response = await fetch(`/console/api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Penstock-Token": token },
    body: JSON.stringify({ tab, ...asked }),
    ...options,
  }).catch(() => Promise.reject(lost()));
  if (response.ok) {
    return response;
  }
  if (response.status === 401) {
    if (localStorage.getItem(TOKEN) === token) {
      localStorage.removeItem(TOKEN);
    }
    signedOut();
  }
  throw await response.json().then((told) => new Failure(told), lost);
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} [asked]
 * @param {AbortSignal} [signal] stops the work in the server too
 * @returns {Promise<Answers[Name]>}
 */
export async function call(name, asked = {}, signal) {
  return (await post(name, asked, { signal })).json();
}

/**
 * The rows as objects, by their columns' names.
 * @param {Table} table
 * @returns {Row[]}
 */
export function records(table) {
  return table.rows.map((row) =>
    Object.fromEntries(table.columns.map((column, at) => [column.name, row[at] ?? ""])),
  );
}

export function isSignedIn() {
  return localStorage.getItem(TOKEN) !== null;
}

/** @param {string} password */
export async function signIn(password) {
  localStorage.setItem(TOKEN, (await call("sign-in", { password })).token);
}

export async function signOut() {
  await post("sign-out", {}).catch(() => {});
  localStorage.removeItem(TOKEN);
  sessionStorage.clear();
  signedOut();
}

/** @param {() => void} action */
export function whenSignedOut(action) {
  signedOut = action;
}

/** The server keeps a page's result for as long as it hears from it. */
export function stayInTouch() {
  /** @param {string} name */
  const tell = (name) => isSignedIn() && post(name, {}, { keepalive: true }).catch(() => {});
  setInterval(() => tell("ping"), PING_MILLIS);
  addEventListener("pagehide", () => tell("leave"));
}
