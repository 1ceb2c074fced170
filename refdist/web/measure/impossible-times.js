// One time in 1970 would make a session decades long, and stretch every chart by day.

import { isImpossibleTime } from "../io/fields.js";

/** @import { Thread } from "../core/records.js" */

/**
 * Marks such times as not logged.
 * @param {Thread[]} threads
 * @returns {number} How many events had one.
 */
export function forgetImpossibleTimes(threads) {
  let count = 0;
  for (const { events } of threads) {
    for (const event of events) {
      const starts = isImpossibleTime(event.time);
      const ends = "end" in event && isImpossibleTime(event.end);
      if (starts) event.time = Number.NaN;
      if (ends) event.end = Number.NaN;
      if (starts || ends) count += 1;
    }
  }
  return count;
}
