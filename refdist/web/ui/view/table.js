/** @import { Child } from "./elements.js" */
import { html } from "./elements.js";

/**
 * A row of a table of figures. Its first cell names it.
 * @param {(Child | Child[])[]} cells
 * @param {string} [kind] A class.
 */
export const figureRow = ([name, ...figures], kind) =>
  html(
    "tr",
    { class: kind },
    html("th", { scope: "row" }, ...[name].flat()),
    ...figures.map((figure) => html("td", {}, ...[figure].flat())),
  );

/**
 * @param {string[]} heads
 * @param {Node[]} rows
 */
export const figureTable = (heads, rows) =>
  html(
    "table",
    { class: "rd-figures" },
    html("thead", {}, html("tr", {}, ...heads.map((head) => html("th", { scope: "col" }, head)))),
    html("tbody", {}, ...rows),
  );
