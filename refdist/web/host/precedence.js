// Which inputs count. Every page loads this, so it imports nothing.

/** @import { Reading } from "../core/reading.js" */

/** @param {string} text If it is one of this site's links, even wrapped by a mail program, its fragment. */
export const fragmentIn = (text) =>
  /^<?(?:https?:\/\/[^\s#]*)?(#figures=[\w.\s-]*)>?$/.exec(text.trim())?.[1].replace(/\s/g, "");

/**
 * Older readings would fill in what a filter took out, so they are set aside.
 * @param {Reading[]} readings Newest first.
 */
export const inUse = (readings) =>
  readings.slice(0, readings.findIndex(({ filters }) => filters) + 1 || undefined);
