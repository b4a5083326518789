import { call, post, problemOf, UNREACHABLE } from "../common/api.js";

const RETRY_MILLIS = 1000;
const MOST_RETRIES = 10;

/** A script in the server, followed until it ends or pauses. */
export class Execution {
  /** @type {State | undefined} */
  state;
  /** The statement whose flow is wanted, or 0 for the latest. */
  step = 0;
  #changed;
  #latest = Promise.resolve();

  /**
   * @param {number} id
   * @param {(state: State) => void} changed
   */
  constructor(id, changed) {
    this.id = id;
    this.#changed = changed;
  }

  /**
   * The server answers each request after a moment, so no timer is needed, which a tab in the
   * background would be denied.
   * @param {"state" | "cancel" | "read-all"} [first]
   */
  async follow(first = "state") {
    if (first !== "state") {
      await call(first, { execution: this.id });
    }
    this.#latest = this.#latest.catch(() => {}).then(() => this.#poll());
    await this.#latest;
  }

  async #poll() {
    for (let failures = 0; ; ) {
      try {
        this.state = await call("state", { execution: this.id, step: this.step });
      } catch (error) {
        if (problemOf(error).code !== UNREACHABLE || ++failures > MOST_RETRIES) {
          throw error;
        }
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS));
        continue;
      }
      failures = 0;
      this.#changed(this.state);
      if (this.state.status !== "RUNNING") {
        return;
      }
    }
  }

  /**
   * Saves all the rows of the result, and gives the writer's warnings.
   * @param {string} format
   */
  async download(format) {
    if (this.state?.status === "PAUSED") {
      await this.follow("read-all");
    }
    const response = await post("download", { execution: this.id, format });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await response.blob());
    link.download = `result.${format}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    return decodeURIComponent(
      (response.headers.get("X-Penstock-Warnings") ?? "").replaceAll("+", " "),
    );
  }
}
