// Makes elements. Whatever is given as a string becomes text, never markup.
const SVG = "http://www.w3.org/2000/svg";
// These could hide text, or turn it around.
const UNSEEN = /[^\P{Cc}\n\r\t]|[\u2028-\u202e\u2066-\u2069]/gu;

const ICONS = {
  run: "M5 3l8 5-8 5z",
  stop: "M4 4h8v8H4z",
  flow: "M2.5 2.5h6v4h-6zM7.5 9.5h6v4h-6zM5 6.5v5h2.5",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  refresh: "M13 8a5 5 0 1 1-1.6-3.7M12 1.8v2.9H9.1",
  table: "M2.5 3h11v10h-11zM2.5 6.5h11M6.5 6.5V13",
  view: "M1.5 8S4 3.8 8 3.8 14.5 8 14.5 8 12 12.2 8 12.2 1.5 8 1.5 8zM8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3z",
  file: "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5",
  code: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  tick: "M3.5 8.5l3 3 6-7",
  cross: "M4 4l8 8M12 4l-8 8",
  dash: "M4 8h8",
  plus: "M4 8h8M8 4v8",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  clock: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM8 5v3l2 1.5",
  back: "M10 3.5L5.5 8l4.5 4.5",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {string} text */
export function visible(text) {
  return text.replace(UNSEEN, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(
    ...children.flatMap((child) =>
      child ? [typeof child === "string" ? visible(child) : child] : [],
    ),
  );
  return element;
}

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Attributes} attributes
 */
function having(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(having(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(having(document.createElementNS(SVG, tag), attributes), ...children);
}

/** @param {Icon} name */
export function icon(name) {
  return svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const made = el("button", { type: "button", ...attributes }, ...[label].flat());
  made.addEventListener("click", () => action());
  return made;
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  return button(icon(name), action, { class: "quiet square", title: label, "aria-label": label });
}

/**
 * A list to choose from, under its label.
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} action
 */
export function choice(label, options, chosen, action) {
  const select = el("select", {}, ...options.map(([value, text]) => el("option", { value }, text)));
  select.value = chosen;
  select.addEventListener("change", () => action(select.value));
  return el("label", { class: "choice" }, el("span", {}, label), select);
}

/**
 * Sets lengths in pixels.
 * @template {HTMLElement} Kind
 * @param {Kind} element
 * @param {Partial<Rectangle>} lengths
 */
export function place(element, lengths) {
  for (const [name, pixels] of Object.entries(lengths)) {
    element.style.setProperty(name, `${pixels}px`);
  }
  return element;
}

/**
 * Calls back with each pointer position until the button is let go.
 * @param {PointerEvent} start
 * @param {(moved: PointerEvent) => void} action
 */
export function drag(start, action) {
  start.preventDefault();
  const dragging = new AbortController();
  const options = { signal: dragging.signal };
  addEventListener("pointermove", action, options);
  addEventListener("pointerup", () => dragging.abort(), options);
  addEventListener("pointercancel", () => dragging.abort(), options);
}
