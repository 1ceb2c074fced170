// Delimited text: CSV with any separator, spreadsheet cells, Markdown and drawn tables.

const MAX_CELLS = 5000;
/** What a spreadsheet calls a row that adds up others, as in "Grand Total" or "gpt-5 Total". */
export const SUM_LABEL =
  /^(?:(?:.* |sub-?|gesamt)?(?:totals?|ergebnis)|sum|summe|gesamt|average|mean)(?: \(.*\))?:?$/i;

/** @param {string} line */
const hasOpenQuote = (line) => line.includes('"') && line.split('"').length % 2 === 0;

/** @param {string} line */
export const isJsonLine = (line) => /^\s*\{/.test(line);

/** @param {string} line */
const endsInsideCell = (line) =>
  !isJsonLine(line) && hasOpenQuote(line) && /(?:^|[,;\t|])"[^"]*$/.test(line.replaceAll('""', ""));

/**
 * Splits text that comes in pieces into the lines that hold something, by number. A quoted cell may
 * span several. A quotation mark that is never closed joins none.
 * @returns {(text: string, isLast?: boolean) => Generator<{number: number, line: string}>}
 */
export function recordSplitter() {
  let rest = "";
  let number = 1;
  /** @type {string[]} */
  const held = [];
  return function* (text, isLast) {
    // A carriage return at the very end may be half of a line's ending.
    const lines = (rest + text).split(/\r{0,2}\n|\r(?!$)/);
    if (!isLast) rest = lines.pop() ?? "";
    for (const part of lines) {
      if (held.push(part) > 1 ? !hasOpenQuote(part) : endsInsideCell(part)) continue;
      const line = held.join(" ");
      if (line.trim()) yield { number, line };
      number += held.splice(0).length;
    }
    if (!isLast) return;
    for (const [at, line] of held.entries()) if (line.trim()) yield { number: number + at, line };
  };
}

/** @param {string} text All of it. */
export const records = (text) => recordSplitter()(text, true);

/**
 * The separator that a line uses, if any. A comma comes last, since numbers hold commas too.
 * @param {string} line
 */
export function separatorOf(line) {
  const unquoted = line.replace(/"[^"]*"/g, "");
  return ["│", "|", "\t", ";", ","].find((separator) => unquoted.includes(separator));
}

/**
 * @param {string} line
 * @param {string} separator
 * @returns {string[]} Trimmed and unquoted.
 */
export function splitCells(line, separator) {
  if (!line.includes('"')) return line.split(separator, MAX_CELLS).map((cell) => cell.trim());
  /** @type {string[][]} */
  const cells = [];
  let isOpen = false;
  for (const piece of line.split(separator, MAX_CELLS)) {
    if (isOpen) cells[cells.length - 1].push(piece);
    else cells.push([piece]);
    if (hasOpenQuote(piece)) isOpen = !isOpen && piece.trimStart().startsWith('"');
  }
  return cells.map((pieces) => {
    const cell = pieces.join(separator).trim();
    return /^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"').trim() : cell;
  });
}
