// Chooses the files to open a few at a time, so that a large pick does not block the page.

import { selectLogs, versionOf } from "../measure/select.js";

/** @import { PickedFile, Skipped } from "../core/records.js" */
/**
 * Versions are worked out here, so that the worker starts its readers without loading the agents first.
 * @typedef {{open: (PickedFile & {version: string})[], skipped: Skipped[]}} Selection
 */

const FILES_BETWEEN_YIELDS = 20;

/** Unlike a timer, a message is not held back in a hidden tab. */
function yieldToPage() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(null);
  }).then(() => port1.close());
}

/**
 * @param {PickedFile[]} files
 * @param {() => boolean} isWanted
 * @returns {Promise<Selection | undefined>} Nothing, once it is no longer wanted.
 */
export async function selectInSlices(files, isWanted) {
  /** @type {Selection} */
  const { open, skipped } = { open: [], skipped: [] };
  for (const entry of selectLogs(files)) {
    if ("reason" in entry) skipped.push(entry);
    // The first look at a file's size waits for the disk, and would do so in `postMessage` too.
    else if (open.push({ ...entry, version: versionOf(entry) }) % FILES_BETWEEN_YIELDS === 0)
      await yieldToPage();
    if (!isWanted()) return undefined;
  }
  return { open, skipped };
}
