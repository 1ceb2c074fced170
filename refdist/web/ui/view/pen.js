// Text and marks on a canvas, in the image's colours.

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{left: number, width: number, align?: "right"}} Column */
/** @typedef {{size: number, colour: string, weight?: number}} Style */

export const LEADING = 19;
export const [INK, MUTED, RULE, LOCAL, PUBLISHED, BAND, TINT] = [
  "#1b212b",
  "#586171",
  "#d9dee6",
  "#7a2fc9",
  "#17569b",
  "#c7d9ee",
  "#e6d8f6",
];

/** @satisfies {Record<string, Style>} */
export const STYLES = {
  title: { size: 26, colour: INK, weight: 700 },
  topic: { size: 15, colour: INK, weight: 700 },
  body: { size: 14, colour: INK },
  local: { size: 15, colour: LOCAL, weight: 700 },
  earlier: { size: 15, colour: LOCAL },
  published: { size: 15, colour: PUBLISHED, weight: 700 },
  population: { size: 12.5, colour: INK },
  small: { size: 12.5, colour: MUTED },
  end: { size: 10.5, colour: MUTED },
};

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {Column} column
 * @param {Style} style
 * @param {number} top
 * @returns {number} Where the next text may start.
 */
export function write(pen, text, { left, width, align }, { size, colour, weight = 400 }, top) {
  const font = `${weight} ${size}px system-ui, "Segoe UI", Helvetica, Arial, sans-serif`;
  Object.assign(pen, { font, fillStyle: colour, textAlign: align ?? "left", textBaseline: "alphabetic" });
  // Narrowing the text keeps a number on one row with its unit.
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
export function box(pen, colour, ...place) {
  pen.fillStyle = colour;
  pen.fillRect(...place);
}

/** @param {Pen} pen @param {number} x @param {number} y */
export function dot(pen, x, y) {
  pen.fillStyle = PUBLISHED;
  pen.beginPath();
  pen.arc(x, y, 4, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {Pen} pen @param {number} x @param {number} y */
export function ring(pen, x, y) {
  Object.assign(pen, { strokeStyle: LOCAL, lineWidth: 1.5 });
  pen.beginPath();
  pen.arc(x, y, 6, 0, 2 * Math.PI);
  pen.stroke();
}

/** @param {Pen} pen @param {number} x @param {number} y */
export function cross(pen, x, y) {
  Object.assign(pen, { strokeStyle: LOCAL, lineWidth: 2, lineCap: "round" });
  pen.stroke(new Path2D(`M${x - 4.5} ${y - 4.5}l9 9m0 -9l-9 9`));
}
