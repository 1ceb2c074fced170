// The profile as a PNG. It is always light, because it is seen wherever it is posted.

/** @import { Comparison } from "../../compare/comparison.js" */
/** @import { Line } from "../../compare/profile.js" */
import { cellsOf, shortValue } from "../../compare/cells.js";
import { CLOSING, headOf, keyOf } from "../../compare/heading.js";
import { marksOf } from "../../compare/profile.js";
import { axisOf, stripOf } from "../../compare/strip.js";
import { NO_ROW_FITS } from "../../compare/wording.js";
import { html } from "./elements.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{left: number, width: number, align?: "right"}} Column */
/** @typedef {{size: number, colour: string, weight?: number}} Style */

const [WIDTH, SCALE, LEADING] = [1320, 2, 19];
const [INK, MUTED, RULE, LOCAL, PUBLISHED, BAND] = [
  "#1b212b",
  "#586171",
  "#d9dee6",
  "#7a2fc9",
  "#17569b",
  "#c7d9ee",
];
const LOCAL_HEADINGS = { yours: "Mine", shared: "Shared", example: "Example" };
const SPREAD =
  "“within” and “outside” refer to the published spread; “differs” means that none was published. Axes other than shares are logarithmic.";

/** @satisfies {Record<string, Column>} */
const COLUMNS = {
  all: { left: 40, width: 1240 },
  metric: { left: 40, width: 250 },
  local: { left: 290, width: 90, align: "right" },
  low: { left: 384, width: 46, align: "right" },
  strip: { left: 440, width: 150 },
  high: { left: 600, width: 52 },
  published: { left: 648, width: 90, align: "right" },
  across: { left: 750, width: 372 },
  difference: { left: 1122, width: 96, align: "right" },
  verdict: { left: 1224, width: 56, align: "right" },
};

/** @satisfies {Record<string, Style>} */
const STYLES = {
  title: { size: 26, colour: INK, weight: 700 },
  topic: { size: 15, colour: INK, weight: 700 },
  body: { size: 14, colour: INK },
  local: { size: 15, colour: LOCAL, weight: 700 },
  published: { size: 15, colour: PUBLISHED, weight: 700 },
  population: { size: 12.5, colour: INK },
  small: { size: 12.5, colour: MUTED },
  end: { size: 10.5, colour: MUTED },
};

/**
 * @param {Comparison} comparison
 * @returns {Promise<Blob>}
 */
export function toImage(comparison) {
  const canvas = html("canvas");
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  // The height is known only once the text has been wrapped.
  const height = paint(pen, comparison);
  Object.assign(canvas, { width: WIDTH * SCALE, height: height * SCALE });
  pen.scale(SCALE, SCALE);
  box(pen, "#fff", 0, 0, WIDTH, height);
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
  const { lines, order, whose } = comparison;
  const { title, about, cautions } = headOf(comparison);
  box(pen, PUBLISHED, 0, 0, WIDTH, 6);
  let y = write(pen, title, COLUMNS.all, STYLES.title, 42) + 12;
  y = write(pen, about, COLUMNS.all, STYLES.body, y) + 2;
  for (const caution of cautions) y = write(pen, `Caution: ${caution}`, COLUMNS.all, STYLES.small, y);
  y = paintColumnHeads(pen, LOCAL_HEADINGS[whose], y + 18);

  for (const [topic, own] of Map.groupBy(lines, ({ metric }) =>
    order === "difference" ? "" : metric.group,
  )) {
    y = topic ? write(pen, topic, COLUMNS.all, STYLES.topic, y + 14) + 5 : y + 5;
    for (const line of own) y = paintLine(pen, line, comparison, y);
  }

  y += 18;
  const compared = lines.map(({ lead }) => lead).filter(({ local }) => local);
  for (const entry of [SPREAD, ...keyOf(compared, comparison)])
    y = write(pen, entry, COLUMNS.all, STYLES.small, y);
  return write(pen, CLOSING, COLUMNS.all, STYLES.body, y + 10) + 30;
}

/**
 * @param {Pen} pen
 * @param {string} whose
 * @param {number} top
 */
function paintColumnHeads(pen, whose, top) {
  const [{ left }, middle] = [COLUMNS.strip, top + LEADING / 2];
  /** @type {[string, Column][]} */
  const heads = [
    ["Metric", COLUMNS.metric],
    [whose, COLUMNS.local],
    [whose.toLowerCase(), { left: left - 14, width: 60 }],
    ["published", { left: left + 56, width: 70 }],
    ["spread", { left: left + 146, width: 60 }],
    ["Published", COLUMNS.published],
    ["Across whom, and where", COLUMNS.across],
    ["Difference", COLUMNS.difference],
    ["Verdict", COLUMNS.verdict],
  ];
  for (const [text, column] of heads) write(pen, text, column, STYLES.small, top);
  cross(pen, left - 24, middle);
  dot(pen, left + 47, middle);
  box(pen, BAND, left + 125, middle - 5, 16, 10);
  return top + LEADING;
}

/**
 * @param {Pen} pen
 * @param {Line} line
 * @param {Comparison} comparison
 * @param {number} top
 */
function paintLine(pen, line, { catalog, now }, top) {
  const { metric, title, local, lead } = line;
  const y = top + 8;
  box(pen, RULE, COLUMNS.all.left, top, COLUMNS.all.width, 0.5);
  const bottoms = [write(pen, title, COLUMNS.metric, STYLES.body, y)];
  if (!lead.local) {
    bottoms.push(write(pen, shortValue(local.value, metric.unit), COLUMNS.local, STYLES.local, y));
    return Math.max(...bottoms, write(pen, NO_ROW_FITS, COLUMNS.across, STYLES.small, y)) + 7;
  }
  const cells = cellsOf(lead);
  const marks = marksOf(lead, catalog, now).map(({ text }) => text);
  const source = [cells.publication, ...marks].filter(Boolean).join(" · ");
  const belowPopulation = write(pen, cells.across, COLUMNS.across, STYLES.population, y);
  bottoms.push(
    write(pen, cells.local, COLUMNS.local, STYLES.local, y),
    write(pen, cells.published, COLUMNS.published, STYLES.published, y),
    write(pen, source, COLUMNS.across, STYLES.small, belowPopulation),
    write(pen, cells.difference, COLUMNS.difference, STYLES.body, y),
  );
  if (lead.row) {
    write(pen, lead.verdict.word, COLUMNS.verdict, STYLES.small, y);
    paintStrip(pen, line, y);
  }
  return Math.max(...bottoms) + 7;
}

/**
 * @param {Pen} pen
 * @param {Line} line
 * @param {number} top
 */
function paintStrip(pen, line, top) {
  const [{ left, width }, middle] = [COLUMNS.strip, top + LEADING / 2];
  const x = (/** @type {number} */ percent) => left + (width * percent) / 100;
  const axis = axisOf(line);
  const { published, local, band } = stripOf(line.lead, axis);
  write(pen, axis.ends[0], COLUMNS.low, STYLES.end, top);
  write(pen, axis.ends[1], COLUMNS.high, STYLES.end, top);
  box(pen, RULE, left, middle - 0.5, width, 1);
  if (band.length) box(pen, BAND, x(band[0]), middle - 5, Math.max(1, x(band[1]) - x(band[0])), 10);
  if (published !== undefined) dot(pen, x(published), middle);
  if (local !== undefined) cross(pen, x(local), middle);
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {Column} column
 * @param {Style} style
 * @param {number} top
 * @returns {number} Where the next text may start.
 */
function write(pen, text, { left, width, align }, { size, colour, weight = 400 }, top) {
  const font = `${weight} ${size}px system-ui, "Segoe UI", Helvetica, Arial, sans-serif`;
  Object.assign(pen, { font, fillStyle: colour, textAlign: align ?? "left", textBaseline: "alphabetic" });
  // A number is squeezed rather than parted from its unit.
  const rows = align ? [text] : wrapped(text, (part) => pen.measureText(part).width <= width);
  for (const [at, row] of rows.entries())
    pen.fillText(row, align ? left + width : left, top + at * LEADING + 14, width);
  return top + rows.length * LEADING;
}

/**
 * Breaks between words, and inside a word only if it is too long to squeeze into a row.
 * @param {string} text
 * @param {(part: string) => boolean} fits
 */
function wrapped(text, fits) {
  /** @type {string[]} */
  const rows = [];
  for (const word of text.match(/ ?[^ ]{1,24}/gu) ?? []) {
    if (rows.length && fits(rows.at(-1) + word)) rows[rows.length - 1] += word;
    else rows.push(word.trim());
  }
  return rows;
}

/** @param {Pen} pen @param {string} colour @param {[number, number, number, number]} place */
function box(pen, colour, ...place) {
  pen.fillStyle = colour;
  pen.fillRect(...place);
}

/** @param {Pen} pen @param {number} x @param {number} y */
function dot(pen, x, y) {
  pen.fillStyle = PUBLISHED;
  pen.beginPath();
  pen.arc(x, y, 4, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {Pen} pen @param {number} x @param {number} y */
function cross(pen, x, y) {
  Object.assign(pen, { strokeStyle: LOCAL, lineWidth: 2, lineCap: "round" });
  pen.stroke(new Path2D(`M${x - 4.5} ${y - 4.5}l9 9m0 -9l-9 9`));
}
