// Undoes line wrapping. A terminal cuts a line at its edge, even inside a number; other programs
// break it between words. The longest line is taken to show where the edge was.

const OPENS_ROW = /^ {0,8}│/;
const OPENS_RULE = /^ {0,8}[┌├└╭╰](?!─ )/;
const CONTINUES_RULE = /^[─┬┼┴┐┤┘╮╯]/;
const JUNCTION = /[┌├└╭╰┬┼┴┐┤┘╮╯]/g;
const MAX_PIECES = 20;

/** @param {string[]} lines */
const widthOf = (lines) => lines.reduce((widest, line) => Math.max(widest, line.length), 0);

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
const occurrences = (text, pattern) => text.match(pattern)?.length ?? 0;

/**
 * The lines, with each row of a drawn table or box back on one, and without empty ones. The rule
 * above a row shows how long it is and how many walls it has.
 * @param {string} text
 */
export function unwrapBoxes(text) {
  const lines = text.split(/\n+/);
  const width = widthOf(lines);
  const unwrapped = [];
  let walls = 0;
  let rowLength = 0;
  for (let index = 0; index < lines.length; ) {
    const pieces = [lines[index++]];
    const hasMore = () =>
      pieces.length < MAX_PIECES && index < lines.length && !OPENS_RULE.test(lines[index]);
    if (OPENS_RULE.test(pieces[0])) {
      while (hasMore() && CONTINUES_RULE.test(lines[index])) pieces.push(lines[index++]);
      walls = occurrences(pieces.join(""), JUNCTION);
      rowLength = pieces.join("").length;
    } else if (OPENS_ROW.test(pieces[0])) {
      while (hasMore() && occurrences(pieces.join(""), /│/g) < walls) pieces.push(lines[index++]);
    }
    const wasCut = (pieces.length - 1) * width + pieces[pieces.length - 1].length === rowLength;
    const padded = wasCut && pieces.length > 1 && pieces.map((piece) => piece.padEnd(width));
    unwrapped.push(padded ? padded.join("").trimEnd() : pieces.join(" "));
  }
  return unwrapped;
}

/**
 * One long line with single spaces and no boxes, in which layout no longer matters. Words and
 * numbers that were cut are whole again, at the price of a space lost now and then between two
 * words, so patterns for this text make their spaces optional.
 * @param {string} text
 */
export function flatten(text) {
  const lines = text.split(/\n+/);
  const width = widthOf(lines);
  const mended = lines.map((line, index) => {
    if (line.length < width) return `${line} `;
    const newWord = /\d/.test(line.slice(-1)) ? /^[A-Za-z]{2}/ : /^[A-Z][a-z]/;
    return newWord.test(lines[index + 1] ?? "") ? `${line} ` : line;
  });
  return mended.join("").replace(/[\s\u2500-\u257f]{2,}|[\t\u2500-\u257f]/g, " ");
}

/**
 * How many characters are neither space nor part of a box. Undoing wrapping never changes it.
 * @param {string} text
 */
export const inkIn = (text) => text.replace(/[\s\u2500-\u257f]+/g, "").length;

/**
 * @param {string} text
 * @param {RegExp} pattern Not global.
 * @returns {number | undefined} What `inkIn` counts, up to and including the last match's first character.
 */
export function inkToLast(text, pattern) {
  let end = 0;
  for (const { index } of text.matchAll(new RegExp(pattern, `${pattern.flags}g`))) end = index + 1;
  return end ? inkIn(text.slice(0, end)) : undefined;
}
