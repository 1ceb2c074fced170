// A line's strip. Positions are percentages and there is no viewBox, so it stretches while its marks keep their size.

/** @import { Pair } from "../../compare/matching.js" */
/** @import { LabelledAxis } from "../../compare/strip.js" */
import { stripOf } from "../../compare/strip.js";
import { html, svg } from "./elements.js";

/** @param {number} along */
const dot = (along) => svg("circle", { class: "rd-strip-published", cx: `${along}%`, cy: "50%", r: 4.5 });

/** @param {number} along */
const cross = (along) =>
  svg(
    "svg",
    { x: `${along}%`, y: "50%" },
    svg("path", { class: "rd-strip-local", d: "M-4.5-4.5 4.5 4.5M4.5-4.5-4.5 4.5" }),
  );

/** @param {number} along */
const ring = (along) => svg("circle", { class: "rd-strip-earlier", cx: `${along}%`, cy: "50%", r: 6 });

/** @param {number[]} ends */
const band = ([from, to]) =>
  svg("line", { class: "rd-strip-band", x1: `${from}%`, x2: `${to}%`, y1: "50%", y2: "50%" });

/**
 * Hidden from screen readers, since the line's cells say the same in words.
 * @param {Pair} pair
 * @param {LabelledAxis} axis
 */
export function strip(pair, axis) {
  const marks = stripOf(pair, axis);
  return html(
    "span",
    { class: "rd-strip", "aria-hidden": "true", "data-low": axis.ends[0], "data-high": axis.ends[1] },
    svg(
      "svg",
      {},
      svg("line", { class: "rd-strip-axis", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
      marks.band.length > 0 && band(marks.band),
      marks.published !== undefined && dot(marks.published),
      marks.earlier !== undefined && ring(marks.earlier),
      marks.local !== undefined && cross(marks.local),
    ),
  );
}

/**
 * @param {string} whose Or, of two periods, the later.
 * @param {string} [earlier]
 */
export const stripKey = (whose, earlier) =>
  html(
    "span",
    { class: "rd-strip-key" },
    earlier && html("span", {}, svg("svg", {}, ring(50)), earlier),
    html("span", {}, svg("svg", {}, cross(50)), whose),
    html("span", {}, svg("svg", {}, dot(50)), "published"),
    html("span", {}, svg("svg", {}, band([0, 100])), "its spread"),
  );
