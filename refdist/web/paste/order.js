// Sorts readings by where their reports stand in the pasted text. Readers see that text in three forms
// (as given, unwrapped and flattened), so an offset counts only what all three share: the characters that
// `inkIn` counts, outside JSON.

import { inkToLast } from "../io/wrapping.js";

/** @import { Reading } from "../core/reading.js" */
/** @import { PasteFormat, Placed } from "../agents/contract.js" */
/** @import { Json } from "../io/json.js" */

/** @typedef {{reading: Placed, marker?: PasteFormat["marker"], documents?: Json[]}} Found */

/**
 * @param {Found[]} found
 * @param {Map<Json, number>} offsets Of the claimed documents, in their order.
 * @param {string} flat
 * @returns {Reading[]}
 */
export function inTextOrder(found, offsets, flat) {
  const documents = [...offsets.keys()];

  /** @param {Found} each */
  function findOffset({ reading, marker, documents: own }) {
    const at = reading.at ?? (marker && inkToLast(flat, marker)) ?? own?.at(-1) ?? Number.MAX_SAFE_INTEGER;
    // Documents that follow each other have one offset, so a fraction keeps their order.
    return typeof at === "number"
      ? at
      : (offsets.get(at) ?? 0) + (documents.indexOf(at) + 1) / (offsets.size + 1);
  }

  return found
    .map((each) => ({ reading: each.reading, offset: found.length > 1 ? findOffset(each) : 0 }))
    .sort((one, other) => one.offset - other.offset)
    .map(({ reading: { at, ...reading } }) => reading);
}
