// The reader's marks, for the plots that the build drew.

/** @import { Axis } from "../../core/axis.js" */
/** @import { Figure, Percentile } from "../../core/types.js" */
import { position } from "../../core/axis.js";
import { svg } from "./elements.js";

/** Of the reader's many percentiles, those that are spelled out. */
export const NAMED_RANKS = [10, 25, 50, 75, 90, 99];

const CROSS = "M-5-5 5 5M5-5-5 5";
const RING = "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0";
const ARROWS = "M-6-5 0 0-6 5M0-5 6 0 0 5";
const MARK = { class: "rd-yours", "data-mark": true };

/**
 * Where a value is drawn. `beyond` is 1 or -1 if it lies past that end of the axis, and otherwise 0.
 * @param {Axis} axis
 * @param {number} value
 */
function place(axis, value) {
  // Rounded, so that a figure exactly on an end is not taken for one beyond it.
  const exact = Number(position(axis, value).toFixed(6));
  const along = Math.min(100, Math.max(axis.start && exact ? axis.start : 0, exact));
  return { along, beyond: Math.sign(exact - along) };
}

/**
 * @param {number} beyond
 * @param {string} shape For a value on the scale.
 * @param {number} [direction] Of the axis, in degrees.
 */
const pathOf = (beyond, shape, direction = 0) =>
  svg("path", beyond ? { d: ARROWS, transform: `rotate(${direction + 90 - 90 * beyond})` } : { d: shape });

/**
 * Near an edge the label points inwards, so that it stays on the page.
 * @param {string} owner
 * @param {number} along
 * @param {number} beyond
 */
function labelOf(owner, along, beyond, y = -11) {
  const side = along < 20 ? "rd-from" : along > 80 ? "rd-up-to" : undefined;
  return svg("text", { y, class: side }, beyond ? `${owner}, off the scale` : owner);
}

/**
 * @param {Axis} axis
 * @param {Figure} figure
 * @param {string} owner
 */
export function trackMarks(axis, { value, withUndecided }, owner) {
  return [value, withUndecided].flatMap((each, isSecond) => {
    if (each === undefined) return [];
    const { along, beyond } = place(axis, each);
    const attributes = { ...MARK, x: `${along}%`, y: "50%", opacity: isSecond ? 0.5 : undefined };
    return svg("svg", attributes, pathOf(beyond, CROSS), !isSecond && labelOf(owner, along, beyond));
  });
}

/**
 * The earlier period's mark. The key names it.
 * @param {Axis} axis
 * @param {Figure} figure
 * @param {number} [x] Given for a chart whose values run upwards.
 */
export function earlierMark(axis, { value }, x) {
  const { along, beyond } = place(axis, value);
  const at = x === undefined ? { x: `${along}%`, y: "50%" } : { x: `${x}%`, y: `${100 - along}%` };
  const shape = pathOf(beyond, RING, x === undefined ? 0 : -90);
  return svg("svg", { ...MARK, class: "rd-earlier-mark", ...at }, shape);
}

/**
 * For a chart whose values run upwards.
 * @param {Axis} axis
 * @param {Figure} figure
 * @param {string} owner Empty where a legend names the mark.
 * @param {number} x
 */
export function chartMark(axis, { value }, owner, x) {
  const { along, beyond } = place(axis, value);
  const label = owner && labelOf(owner, x, beyond, along < 15 ? -24 : 19);
  return svg("svg", { ...MARK, x: `${x}%`, y: `${100 - along}%` }, pathOf(beyond, CROSS, -90), label);
}

/**
 * The reader's own percentiles, as a track to set under a row's.
 * @param {Axis} axis
 * @param {Percentile[]} percentiles
 */
export function spreadTrack(axis, percentiles) {
  const placed = percentiles.map(([rank, value]) => ({ rank, ...place(axis, value) }));
  const [first, last] = [placed[0], placed[placed.length - 1]];
  const ends = { x1: `${first.along}%`, x2: `${last.along}%`, y1: "50%", y2: "50%" };
  const labelled = last.along - first.along >= 10 ? [first, last] : [];
  const marks = placed.map((each) =>
    svg(
      "svg",
      { x: `${each.along}%`, y: "50%" },
      pathOf(each.beyond, each.rank === 50 ? CROSS : "M0-4v8"),
      labelled.includes(each) && svg("text", { y: 19 }, `P${each.rank}`),
    ),
  );
  const band = svg("line", { class: "rd-whisker", ...ends });
  return svg("svg", { class: "rd-track rd-yours", "aria-hidden": "true" }, band, ...marks);
}
