// Delimited text: CSV with any separator, spreadsheet cells, Markdown and drawn tables.

const MAX_CELLS = 5000;
const MAX_LINES_IN_A_CELL = 20;

/** @param {string} line */
const hasOpenQuote = (line) => line.includes('"') && line.split('"').length % 2 === 0;

/**
 * The lines that hold something, by number. A quoted cell may span several.
 * @param {string} text
 * @returns {Generator<{number: number, line: string}>}
 */
export function* records(text) {
  const lines = text.split("\n");
  for (let index = 0; index < lines.length; index++) {
    const first = index;
    let line = lines[index];
    if (hasOpenQuote(line) && /(?:^|[,;\t])"[^"]*$/.test(line.replaceAll('""', ""))) {
      index += lines.slice(index + 1, index + MAX_LINES_IN_A_CELL).findIndex(hasOpenQuote) + 1;
      line = lines.slice(first, index + 1).join(" ");
    }
    if (line.trim()) yield { number: first + 1, line };
  }
}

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
