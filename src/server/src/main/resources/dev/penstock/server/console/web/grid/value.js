import { button, el } from "../common/dom.js";

/**
 * Shows all of a value that its cell has no room for.
 * @param {Field} column
 * @param {string | null} value
 */
export function showValue(column, value) {
  const dialog = el("dialog", { class: "value", "aria-label": column.name });
  dialog.append(
    el(
      "div",
      { class: "bar" },
      el("h2", {}, column.name),
      el("span", { class: "muted grow" }, column.type),
      button("Copy", () => navigator.clipboard.writeText(value ?? "")),
      button("Close", () => dialog.close(), { autofocus: "" }),
    ),
    el("pre", { class: value === null ? "null" : "", tabindex: 0 }, value ?? "NULL"),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
