import { button, el } from "../common/dom.js";
import { duration, millisOf } from "../common/format.js";
import { sign, timeOf, toneOf } from "./status.js";

const MOST_TASKS = 500;
const TICKS = 4;

/**
 * A bar for each task, under the task that holds it.
 * @param {Span} span of the run
 * @param {Row[]} tasks
 * @param {Row | undefined} picked
 * @param {(task: Row) => void} pick
 */
export function timeline(span, tasks, picked, pick) {
  const length = Math.max(1, span.to - span.from);
  const children = Map.groupBy(tasks, (task) => task.parent_id);
  /** @type {(parent: string, depth: number) => {task: Row, depth: number}[]} */
  const within = (parent, depth) =>
    (children.get(parent) ?? []).flatMap((task) => [
      { task, depth },
      ...within(task.task_id, depth + 1),
    ]);
  const rows = within("", 0)
    .slice(0, MOST_TASKS)
    .map(({ task, depth }) => {
      const start = millisOf(task.started_at);
      const end = task.ended_at ? millisOf(task.ended_at) : span.to;
      const bar = el("i", { class: toneOf(task) });
      bar.style.left = `${(100 * (start - span.from)) / length}%`;
      bar.style.width = `${(100 * (end - start)) / length}%`;
      const name = el("span", { class: "name" }, sign(task), el("span", {}, task.task));
      name.style.paddingLeft = `${Math.min(depth, 6) * 14}px`;
      return button(
        [
          name,
          el("span", { class: "track" }, task.tries !== "0" && bar),
          el("small", {}, timeOf(task) || task.status),
        ],
        () => pick(task),
        {
          class: task.task_id === picked?.task_id ? "picked" : "",
          title: task.task,
          "data-key": `bar ${task.task_id}`,
        },
      );
    });
  const ticks = Array.from({ length: TICKS + 1 }, (_, at) =>
    el("span", {}, at > 0 ? duration((length * at) / TICKS) : "0"),
  );
  return el(
    "div",
    { class: "timeline" },
    el("div", { class: "ticks", "aria-hidden": "true" }, el("div", {}, ...ticks)),
    ...rows,
    tasks.length > MOST_TASKS &&
      el(
        "p",
        { class: "muted" },
        `Only the first ${MOST_TASKS} tasks are drawn. sys.tasks has them all.`,
      ),
  );
}
