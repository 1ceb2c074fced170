// Which inputs count. Every page loads this, so it imports nothing.

/** @import { Reading } from "../core/reading.js" */

/**
 * Older readings would fill in what a filter took out, so they are set aside.
 * @param {Reading[]} readings Newest first.
 */
export const inUse = (readings) =>
  readings.slice(0, readings.findIndex(({ filters }) => filters) + 1 || undefined);
