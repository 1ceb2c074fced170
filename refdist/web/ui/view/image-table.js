// A finding's table in the image, with the bars of a prompt's parts.

/** @import { Section } from "../../compare/outline.js" */
/** @import { Division } from "../../compare/prompts.js" */
/** @import { Metric } from "../../core/types.js" */
/** @import { Column, Pen } from "./pen.js" */
import { box, LEADING, RULE, STYLES, TINT, write } from "./pen.js";
import { LETTERED, swatch } from "./stacked-bar.js";

const [CELL, WIDE_CELL, BAR_LABEL, SWATCH] = [72, 100, 110, 19];
const LETTER = { size: 12, colour: "#fff", weight: 700 };

/**
 * @param {Pen} pen
 * @param {Section} section
 * @param {Column} column
 * @param {number} top
 * @param {string} whose
 */
export function paintTable(
  pen,
  { heading, table = [], shares = [], note = "", division },
  column,
  top,
  whose,
) {
  const { left, width } = column;
  const [cell, indent] = division ? [WIDE_CELL, SWATCH + 6] : [CELL, 0];
  let y = write(pen, heading, column, STYLES.topic, top) + 4;
  if (division) y = paintBars(pen, division, column, y + 2, whose);
  for (const [row, [label, ...cells]] of table.entries()) {
    const style = row ? STYLES.body : STYLES.small;
    const room = width - cells.length * cell;
    if (shares[row - 1]) box(pen, TINT, left, y, Math.max(1, room * shares[row - 1]), LEADING + 1);
    if (division && row) paintPart(pen, division.parts[row - 1]?.pair.metric, { left, width: SWATCH }, y);
    for (const [at, text] of cells.entries())
      write(pen, text, { left: left + room + at * cell, width: cell, align: "right" }, style, y);
    y = write(pen, label, { left: left + indent, width: room - indent }, style, y) + 4;
  }
  return write(pen, note, column, STYLES.small, y);
}

/**
 * @param {Pen} pen
 * @param {Division} division
 * @param {Column} column
 * @param {number} top
 * @param {string} whose
 */
function paintBars(pen, { name, parts, bars }, column, top, whose) {
  const width = column.width - BAR_LABEL;
  let y = top;
  for (const shares of [bars.own, bars.theirs]) {
    if (!shares) continue;
    let left = column.left + BAR_LABEL;
    paintPart(pen, undefined, { left, width }, y);
    for (const [at, share] of shares.entries()) {
      if (share) paintPart(pen, parts[at].pair.metric, { left, width: share * width }, y, share >= LETTERED);
      left += share * width;
    }
    const label = { left: column.left, width: BAR_LABEL - 6 };
    y = write(pen, shares === bars.own ? whose : name, label, STYLES.population, y) + 3;
  }
  return y + 2;
}

/**
 * @param {Pen} pen
 * @param {Metric | undefined} metric Without one, it is the remainder.
 * @param {Column} column
 * @param {number} top
 */
function paintPart(pen, metric, { left, width }, top, isLettered = true) {
  // The shades are written once, in the page's styles, and are the same in light and dark.
  const sample = document.body.appendChild(swatch(metric));
  box(pen, getComputedStyle(sample).getPropertyValue("--shade") || RULE, left, top, width, LEADING);
  sample.remove();
  box(pen, "#fff", left + width - 1, top, 1, LEADING);
  if (isLettered)
    write(pen, metric?.swatch?.[1] ?? "", { left: left + width / 2 - 4.5, width: 12 }, LETTER, top);
}
