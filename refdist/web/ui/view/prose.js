import { byId, html } from "./elements.js";

/**
 * A message, with what is between backticks set as code.
 * @param {string} text
 */
export const prose = (text) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));

/** @param {string[]} messages */
export const bullets = (messages) =>
  html("ul", {}, ...messages.map((message) => html("li", {}, ...prose(message))));

/** @param {string} path From the site's root. */
export const address = (path) => new URL(byId("refdist").dataset.root + path, location.href).href;

/** @type {Map<string, boolean>} */
const opened = new Map();

/**
 * A fold that is filled when it opens, and stays as the reader left it when it is drawn again.
 * @param {string} key
 * @param {string} summary
 * @param {() => Node[]} content
 */
export function fold(key, summary, content, open = false) {
  const heading = html("summary", {}, summary);
  const node = html("details", { class: "rd-fold", open: opened.get(key) ?? open }, heading);
  const fill = () => node.open && node.childNodes.length === 1 && node.append(...content());
  heading.addEventListener("click", () => opened.set(key, !node.open));
  node.addEventListener("toggle", fill);
  fill();
  return node;
}
