// Every node is made here, from text nodes and attributes, so no input is ever parsed as markup.

/**
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const node = html("button", { type: "button", class: "rd-button", ...attributes }, label);
  node.addEventListener("click", action);
  return node;
}

/** @param {{text: string}[]} marks */
export const flags = (marks) => marks.flatMap(({ text }) => [" ", html("span", { class: "rd-flag" }, text)]);

/** @param {string} id An element that the page's template always has. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A screen reader repeats a live region whenever it is touched, so it is touched only on a change.
 * @param {HTMLElement} region
 * @param {Child[]} content
 */
export function announce(region, content) {
  const next = html("div", {}, ...content);
  if (next.textContent !== region.textContent) region.replaceChildren(...next.childNodes);
}

/**
 * If the focused control is replaced or disabled, the focus goes to the one with the same `data-focus`,
 * or else to Undo, or else to the box.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const before = document.activeElement;
  draw();
  if (!before || (before.isConnected && !before.matches(":disabled"))) return;
  const key = CSS.escape(before.getAttribute("data-focus") ?? "");
  /** @type {HTMLElement | null} */
  const heir =
    document.querySelector(`[data-focus="${key}"]`) ?? document.querySelector(".rd-removed button");
  (heir ?? byId("refdist-paste")).focus({ preventScroll: true });
}

/** @param {string} id */
export const selectById = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/**
 * Keeps the first option, and the choice if it is still there. An open list is left alone unless it changes.
 * @param {HTMLSelectElement} control
 * @param {string[][]} options Value and label.
 */
export function offer(control, options) {
  const { value } = control;
  const now = [...control.options].slice(1).map((option) => [option.value, option.text]);
  if (JSON.stringify(now) === JSON.stringify(options)) return;
  control.replaceChildren(
    control.options[0],
    ...options.map(([each, label]) => html("option", { value: each }, label)),
  );
  control.value = options.some(([each]) => each === value) ? value : "";
}
