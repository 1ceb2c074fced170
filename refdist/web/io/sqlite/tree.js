// Walks a table's b-tree. No page is visited twice, so a mangled file cannot make it loop.

import { Unreadable } from "../bytes.js";
import { FILE_HEADER_BYTES, uint16, uint32 } from "./pages.js";
import { Cursor } from "./record.js";

/** @import { Pages } from "./pages.js" */

/**
 * @typedef {{rowid: number, payload: Uint8Array}} Cell
 * @typedef {Cell & {size: number, next: number}} StoredCell `payload` is what lies in the leaf; page `next` goes on.
 */

const INTERIOR = 5;
const LEAF = 13;
const DEEPEST = 20;
const LINK_BYTES = 4;
/** Pages and long rows are fetched about this much at a time. */
const BATCH_BYTES = 1 << 22;

/**
 * @param {Uint8Array} page
 * @param {number} start Of its header.
 */
function cursorsIn(page, start) {
  const pointers = new Cursor(page, start + (page[start] === LEAF ? 8 : 12));
  const offsets = pointers.take(2 * uint16(page, start + 3));
  const cursors = [];
  for (let at = 0; at < offsets.length; at += 2) cursors.push(new Cursor(page, uint16(offsets, at)));
  if (cursors.some(({ at }) => at < pointers.at)) throw new Unreadable("broken");
  return cursors;
}

/** @param {Cursor} cursor */
const linkAt = (cursor) => uint32(cursor.take(LINK_BYTES), 0);

/**
 * @param {Cursor} cursor
 * @param {Pages} pages
 * @returns {StoredCell}
 */
function cellAt(cursor, { usable, most }) {
  const size = cursor.varint();
  const rowid = cursor.varint();
  const mostLocal = usable - 35;
  if (size <= mostLocal) return { rowid, size, payload: cursor.take(size), next: 0 };
  if (size > most * usable) throw new Unreadable("broken");
  const leastLocal = Math.floor(((usable - 12) * 32) / 255) - 23;
  const fitting = leastLocal + ((size - leastLocal) % (usable - LINK_BYTES));
  return {
    rowid,
    size,
    payload: cursor.take(fitting <= mostLocal ? fitting : leastLocal),
    next: linkAt(cursor),
  };
}

/**
 * Follows the overflow pages of many cells in step, since only each page names the next.
 * @param {StoredCell[]} cells
 * @param {Pages["read"]} read
 * @returns {Promise<Cell[]>}
 */
async function completed(cells, read) {
  const whole = cells.map(({ rowid, size, payload, next }) => {
    const filled = payload.length;
    if (filled === size) return { rowid, payload, filled, next };
    const longer = new Uint8Array(size);
    longer.set(payload);
    return { rowid, payload: longer, filled, next };
  });
  for (let open = whole; ; ) {
    open = open.filter(({ payload, filled }) => filled < payload.length);
    if (open.length === 0) return whole;
    const pages = await read(open.map(({ next }) => next));
    open.forEach((cell, index) => {
      const bytes = pages[index].subarray(LINK_BYTES, LINK_BYTES + cell.payload.length - cell.filled);
      cell.payload.set(bytes, cell.filled);
      cell.filled += bytes.length;
      cell.next = uint32(pages[index], 0);
    });
  }
}

/**
 * @param {Pages} pages
 * @param {number} root
 * @returns {AsyncGenerator<Cell[]>} The table's cells in order, some at a time.
 */
export async function* cellsOf(pages, root) {
  const visited = new Set();
  const pagesAtOnce = Math.ceil(BATCH_BYTES / pages.usable);

  /** @param {number[]} numbers */
  function readOnce(numbers) {
    for (const number of numbers) {
      if (visited.has(number)) throw new Unreadable("broken");
      visited.add(number);
    }
    return pages.read(numbers);
  }

  /**
   * @param {number[]} level Pages of one depth: all leaves, or none.
   * @param {number} depth
   * @returns {AsyncGenerator<StoredCell[]>}
   */
  async function* below(level, depth) {
    for (let first = 0; first < level.length; first += pagesAtOnce) {
      const numbers = level.slice(first, first + pagesAtOnce);
      const children = [];
      for (const [index, page] of (await readOnce(numbers)).entries()) {
        const start = numbers[index] === 1 ? FILE_HEADER_BYTES : 0;
        if (page[start] === LEAF) yield cursorsIn(page, start).map((cursor) => cellAt(cursor, pages));
        else if (page[start] === INTERIOR && depth < DEEPEST)
          children.push(...cursorsIn(page, start).map(linkAt), uint32(page, start + 8));
        else throw new Unreadable("broken");
      }
      yield* below(children, depth + 1);
    }
  }

  let batch = [];
  let bytes = 0;
  let lastRowid = -Infinity;
  for await (const cells of below([root], 0)) {
    for (const cell of cells) {
      // Rowids past 2^53 can round to the same number.
      if (cell.rowid < lastRowid || (cell.rowid === lastRowid && Number.isSafeInteger(lastRowid)))
        throw new Unreadable("broken");
      lastRowid = cell.rowid;
      batch.push(cell);
      bytes += cell.size;
      if (bytes < BATCH_BYTES) continue;
      yield await completed(batch, readOnce);
      batch = [];
      bytes = 0;
    }
  }
  yield await completed(batch, readOnce);
}
