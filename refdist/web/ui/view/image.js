// The profile as a PNG. It is always light, because it is seen wherever it is posted.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Entry, Section } from "../../compare/outline.js" */
/** @import { Line } from "../../compare/profile.js" */
/** @import { Column, Pen, Style } from "./pen.js" */
import { cellsOf, changeOf } from "../../compare/cells.js";
import { CLOSING, headOf, keyOf } from "../../compare/heading.js";
import { findings, topics } from "../../compare/outline.js";
import { axisOf, stripOf } from "../../compare/strip.js";
import { DIFFERS } from "../../compare/wording.js";
import { html } from "./elements.js";
import { paintTable } from "./image-table.js";
import { BAND, box, cross, dot, LEADING, PUBLISHED, RULE, ring, STYLES, write } from "./pen.js";
import { periodNames } from "./periods.js";

const [WIDTH, SCALE] = [1320, 2];
const LOCAL_HEADINGS = { yours: "Mine", shared: "Shared", example: "Example" };
const SPREAD = `“within” and “outside” refer to the published spread. With “differs”, ${DIFFERS}. Axes other than shares are logarithmic.`;

/** @satisfies {Record<string, Column>} */
const COLUMNS = {
  all: { left: 40, width: 1240 },
  metric: { left: 40, width: 250 },
  local: { left: 290, width: 90, align: "right" },
  low: { left: 384, width: 46, align: "right" },
  strip: { left: 440, width: 150 },
  high: { left: 600, width: 52 },
  published: { left: 648, width: 90, align: "right" },
  across: { left: 750, width: 340 },
  difference: { left: 1094, width: 96, align: "right" },
  verdict: { left: 1200, width: 80, align: "right" },
};

/** The extra width of a second period's column. The strip and all after it move right by this much. */
const EXTRA_WIDTH = 230;
/** @satisfies {Record<string, Column>} */
const PERIOD_COLUMNS = {
  earlier: { left: 290, width: 100, align: "right" },
  later: { left: 400, width: 100, align: "right" },
  change: { left: 510, width: 96, align: "right" },
};

/** @param {Comparison} comparison */
function layoutOf(comparison) {
  const names = periodNames(comparison, LOCAL_HEADINGS[comparison.whose]);
  if (!names) return { ...COLUMNS, names, width: WIDTH };
  const moved = Object.entries(COLUMNS).map(([name, column]) => [
    name,
    column.left > COLUMNS.local.left ? { ...column, left: column.left + EXTRA_WIDTH } : column,
  ]);
  return {
    .../** @type {typeof COLUMNS} */ (Object.fromEntries(moved)),
    all: { ...COLUMNS.all, width: COLUMNS.all.width + EXTRA_WIDTH },
    local: PERIOD_COLUMNS.later,
    names,
    width: WIDTH + EXTRA_WIDTH,
  };
}

/** @typedef {ReturnType<typeof layoutOf>} Layout */

const TABLE_GAP = 64;

/**
 * @param {Comparison} comparison
 * @returns {Promise<Blob>}
 */
export function toImage(comparison) {
  const layout = layoutOf(comparison);
  const canvas = html("canvas");
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  // The height is known only once the text has been wrapped.
  const height = paint(pen, comparison);
  Object.assign(canvas, { width: layout.width * SCALE, height: height * SCALE });
  pen.scale(SCALE, SCALE);
  box(pen, "#fff", 0, 0, layout.width, height);
  paint(pen, comparison);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The image is too large.")))),
  );
}

/**
 * @param {Pen} pen
 * @param {Comparison} comparison
 * @returns {number} The height.
 */
function paint(pen, comparison) {
  const layout = layoutOf(comparison);
  const { title, about, study, common, cautions } = headOf(comparison);
  const [leading, rest] = [findings(comparison), topics(comparison)];
  /** @param {string[]} texts @param {Style} style @param {number} top */
  const prose = (texts, style, top) => texts.reduce((y, text) => write(pen, text, layout.all, style, y), top);
  /** @param {Section[]} sections @param {number} top */
  const paintLines = (sections, top) =>
    sections.reduce(
      (y, { heading, entries, note = "" }) =>
        entries.reduce(
          (at, entry) => paintLine(pen, layout, entry, at),
          prose([note], STYLES.small, prose([heading], STYLES.topic, y + 14)) + 5,
        ),
      top,
    );
  /** @param {number} top */
  const heads = (top) =>
    paintColumnHeads(pen, layout, LOCAL_HEADINGS[comparison.whose], top + (layout.names ? 30 : 18));

  box(pen, PUBLISHED, 0, 0, layout.width, 6);
  let y = prose([about], STYLES.small, prose([title], STYLES.title, 42) + 12) + 10;
  y = prose(study.slice(1), STYLES.body, prose(study.slice(0, 1), STYLES.topic, y) + 2);
  y = prose(common, STYLES.small, y + 2);
  y = heads(y);
  y = paintLines(
    leading.filter(({ table }) => !table),
    y,
  );
  const width = (layout.all.width - TABLE_GAP) / 2;
  const owner = layout.names?.later ?? LOCAL_HEADINGS[comparison.whose];
  const tables = leading.filter(({ table }) => table);
  for (const kind of Map.groupBy(tables, ({ division }) => !division).values()) {
    let top = y;
    for (const [at, each] of kind.entries()) {
      if (at % 2 === 0) top = y + 14;
      const left = layout.all.left + (at % 2) * (width + TABLE_GAP);
      y = Math.max(y, paintTable(pen, each, { left, width }, top, owner));
    }
  }
  y = prose(cautions, STYLES.small, y + 10);
  if (tables.length) y = heads(y);
  y = paintLines(rest, y);
  const key = keyOf(
    rest.flatMap(({ entries }) => entries),
    comparison,
  );
  return prose([CLOSING], STYLES.body, prose([SPREAD, ...key], STYLES.small, y + 18) + 10) + 30;
}

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {string} whose
 * @param {number} top
 */
function paintColumnHeads(pen, layout, whose, top) {
  const { names } = layout;
  const [{ left }, middle] = [layout.strip, top + LEADING / 2];
  /** @type {[string, Column][]} */
  const heads = [
    ["Metric", layout.metric],
    [names?.later ?? whose, layout.local],
    [names ? "later" : whose.toLowerCase(), { left: left - 14, width: 60 }],
    ["published", { left: left + 56, width: 70 }],
    ["spread", { left: left + 146, width: 60 }],
    ["Published", layout.published],
    ["Across whom, and where", layout.across],
    ["Difference", layout.difference],
    ["Verdict", layout.verdict],
  ];
  if (names) {
    heads.push([names.earlier, PERIOD_COLUMNS.earlier], ["Change", PERIOD_COLUMNS.change]);
    write(pen, "earlier", { left: left - 14, width: 60 }, STYLES.small, top - LEADING);
    ring(pen, left - 24, middle - LEADING);
  }
  for (const [text, column] of heads) write(pen, text, column, STYLES.small, top);
  cross(pen, left - 24, middle);
  dot(pen, left + 47, middle);
  box(pen, BAND, left + 125, middle - 5, 16, 10);
  return top + LEADING;
}

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Entry} entry
 * @param {number} top
 */
function paintLine(pen, layout, { line, title, local, beside, verdict, position, marks }, top) {
  const { lead } = line;
  const y = top + 8;
  box(pen, RULE, layout.all.left, top, layout.all.width, 0.5);
  const { earlier, change, ownNow, ownStatistic } = lead.local ? cellsOf(lead) : changeOf(line);
  const bottoms = [
    write(pen, ownNow && ownStatistic ? `${title}, ${ownStatistic}` : title, layout.metric, STYLES.body, y),
    write(pen, ownNow || local, layout.local, STYLES.local, y),
  ];
  if (layout.names) {
    write(pen, earlier || "none", PERIOD_COLUMNS.earlier, STYLES.earlier, y);
    write(pen, change, PERIOD_COLUMNS.change, STYLES.body, y);
    if (ownNow) bottoms.push(write(pen, `compared: ${local}`, layout.local, STYLES.small, y + LEADING));
  }
  if (!lead.local) return Math.max(...bottoms, write(pen, beside, layout.across, STYLES.small, y)) + 7;
  const cells = cellsOf(lead);
  const source = [cells.publication, ...marks.map(({ text }) => text)].filter(Boolean).join(" · ");
  const belowPopulation = write(pen, cells.across, layout.across, STYLES.population, y);
  bottoms.push(
    write(pen, cells.published, layout.published, STYLES.published, y),
    write(pen, source, layout.across, STYLES.small, belowPopulation),
    write(pen, cells.difference, layout.difference, STYLES.body, y),
  );
  if (lead.row) {
    write(pen, position, layout.verdict, STYLES.small, write(pen, verdict, layout.verdict, STYLES.small, y));
    paintStrip(pen, layout, line, y);
  }
  return Math.max(...bottoms) + 7;
}

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Line} line
 * @param {number} top
 */
function paintStrip(pen, layout, line, top) {
  const [{ left, width }, middle] = [layout.strip, top + LEADING / 2];
  const x = (/** @type {number} */ percent) => left + (width * percent) / 100;
  const axis = axisOf(line);
  const { published, local, earlier, band } = stripOf(line.lead, axis);
  write(pen, axis.ends[0], layout.low, STYLES.end, top);
  write(pen, axis.ends[1], layout.high, STYLES.end, top);
  box(pen, RULE, left, middle - 0.5, width, 1);
  if (band.length) box(pen, BAND, x(band[0]), middle - 5, Math.max(1, x(band[1]) - x(band[0])), 10);
  if (published !== undefined) dot(pen, x(published), middle);
  if (earlier !== undefined) ring(pen, x(earlier), middle);
  if (local !== undefined) cross(pen, x(local), middle);
}
