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

/** @type {Set<string>} */
const opened = new Set();

/**
 * A fold that is filled when it opens, and stays as the reader left it when it is drawn again.
 * @param {string} key
 * @param {import("./elements.js").Child[]} summary
 * @param {() => import("./elements.js").Child[]} content
 * @param {import("./elements.js").Attributes} [attributes]
 */
export function fold(key, summary, content, attributes = {}) {
  const heading = html("summary", { "data-focus": key }, ...summary);
  const node = html("details", { class: "rd-fold", open: opened.has(key), ...attributes }, heading);
  const fill = () => node.childNodes.length === 1 && node.append(html("div", {}, ...content()));
  heading.addEventListener("click", () => {
    if (node.open) opened.delete(key);
    else opened.add(key);
    fill();
  });
  node.addEventListener("toggle", fill);
  if (node.open) fill();
  return node;
}
