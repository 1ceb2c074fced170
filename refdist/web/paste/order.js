// Puts readings in the order of their reports. A report's place is how much ink stands before it,
// outside JSON: that count is the same in the text, its unwrapped lines and its flat form.

import { inkToLast } from "../io/wrapping.js";

/** @import { Reading } from "../core/reading.js" */
/** @import { PasteFormat, Placed } from "../agents/contract.js" */
/** @import { Json } from "../io/json.js" */

/** @typedef {{reading: Placed, marker?: PasteFormat["marker"], documents?: Json[]}} Found */

/**
 * @param {Found[]} found
 * @param {Map<Json, number>} places Of the claimed documents, in their order.
 * @param {string} flat
 * @returns {Reading[]}
 */
export function inTextOrder(found, places, flat) {
  const documents = [...places.keys()];

  /** @param {Found} each */
  function placeOf({ reading, marker, documents: own }) {
    const at = reading.at ?? (marker && inkToLast(flat, marker)) ?? own?.at(-1) ?? Number.MAX_SAFE_INTEGER;
    // Documents that follow each other have no ink between them.
    return typeof at === "number"
      ? at
      : (places.get(at) ?? 0) + (documents.indexOf(at) + 1) / (places.size + 1);
  }

  return found
    .map((each) => ({ reading: each.reading, place: found.length > 1 ? placeOf(each) : 0 }))
    .sort((one, other) => one.place - other.place)
    .map(({ reading: { at, ...reading } }) => reading);
}
