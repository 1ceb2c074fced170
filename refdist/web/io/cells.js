// Delimited text: CSV with any separator, spreadsheet cells, Markdown and drawn tables.

const MAX_CELLS = 5000;
const MAX_LINES_IN_A_CELL = 20;

/** @param {string} line */
const hasOpenQuote = (line) => line.includes('"') && line.split('"').length % 2 === 0;

/** @param {string} line */
const endsInsideCell = (line) => hasOpenQuote(line) && /(?:^|[,;\t|])"[^"]*$/.test(line.replaceAll('""', ""));

/** As `records`, for text that comes in pieces and is too long to hold. */
export class RecordStream {
  #rest = "";
  #number = 0;
  /** @type {{number: number, line: string} | undefined} The record whose quoted cell has not ended. */
  open;

  /**
   * @param {(line: string, number: number) => void} onRecord
   * @param {(line: string) => boolean} isWhole Whether a line is a record whatever its quotes.
   */
  constructor(onRecord, isWhole) {
    this.onRecord = onRecord;
    this.isWhole = isWhole;
  }

  /** @param {string} text The last piece must end with a line feed. */
  push(text) {
    // A carriage return at the very end may be half of a line's ending.
    const lines = (this.#rest + text).split(/\r*\n|\r(?!$)/);
    this.#rest = lines.pop() ?? "";
    for (const line of lines) this.#take(line);
  }

  /** @param {string} line */
  #take(line) {
    const { open } = this;
    this.#number += 1;
    if (open) {
      open.line += ` ${line}`;
      if (!hasOpenQuote(line)) return;
      this.open = undefined;
      this.onRecord(open.line, open.number);
    } else if (!this.isWhole(line) && endsInsideCell(line)) this.open = { number: this.#number, line };
    else if (line.trim()) this.onRecord(line, this.#number);
  }
}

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
    if (endsInsideCell(line)) {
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
