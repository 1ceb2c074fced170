// Visiting each call takes longer than any arithmetic. A workload is mostly whole threads, so what is
// found in a thread's list is kept, and serves every filter and scope that includes the thread.

/** Keeping the result for a shorter list saves no time, and a table may have a great many. */
const SHORTEST_KEPT = 32;

/** @type {never[]} */
const NONE = [];

/**
 * A list that grew keeps room for 16 more, and an empty one takes room too. The result must not be changed.
 * @type {<Item>(items: Item[]) => Item[]}
 */
export const trimmed = (items) => (items.length ? items.slice() : NONE);

/** @type {WeakMap<unknown[], any[][]>} */
const piecesByList = new WeakMap();

/**
 * @template Item
 * @param {Item[]} items
 * @returns {Item[][]}
 */
export const pieces = (items) => piecesByList.get(items) ?? [items];

/**
 * One list of them all, which remembers its pieces. Neither it nor they may change afterwards.
 * @template Item
 * @param {Item[][]} lists
 * @returns {Item[]}
 */
export function joined(lists) {
  const filled = lists.filter(({ length }) => length > 0);
  const all = new Array(filled.reduce((count, { length }) => count + length, 0));
  let at = 0;
  for (const piece of filled) for (const item of piece) all[at++] = item;
  piecesByList.set(all, filled);
  return all;
}

/**
 * Keeps each result for as long as both the list and the function live.
 * @param {(piece: any[], ofItem: (item: any) => any) => any[]} derive
 */
function kept(derive) {
  const byFunction = new WeakMap();
  return (/** @type {any[]} */ piece, /** @type {(item: any) => unknown} */ ofItem) => {
    if (piece.length < SHORTEST_KEPT) return derive(piece, ofItem);
    const byPiece = byFunction.get(ofItem) ?? byFunction.set(ofItem, new WeakMap()).get(ofItem);
    return byPiece.get(piece) ?? byPiece.set(piece, derive(piece, ofItem)).get(piece);
  };
}

/** @type {<Item>(piece: Item[], amount: (item: Item) => number) => number[]} */
const mapped = kept((piece, amount) => piece.map(amount));
/** @type {<Item>(piece: Item[], test: (item: Item) => unknown) => Item[]} */
export const filtered = kept((piece, test) => trimmed(piece.filter(test)));

/**
 * @template Item
 * @param {Float64Array} column Gets a number for each item.
 * @param {Item[]} items
 * @param {(item: Item) => number} amount Always the same for one item.
 */
export function fill(column, items, amount) {
  let at = 0;
  for (const piece of pieces(items)) {
    column.set(mapped(piece, amount), at);
    at += piece.length;
  }
}
