// Chooses which of the picked files to open. An agent's folder also holds credentials and a history
// of every prompt, and those are never read.

import { isNeverOpened, mayBeLog, nameOf } from "./log-paths.js";

/** @import { PickedFile, Skipped } from "../core/records.js" */
/** @typedef {{open: PickedFile[], skipped: Skipped[]}} Selection */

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
 * @param {PickedFile[]} picked
 * @returns {Promise<Selection>}
 */
export async function selectLogs(picked) {
  const files = picked.map((entry) => ({ ...entry, path: entry.path.replace(/^\.?\//, "") }));
  const handPicked = files.every(({ path }) => !path.includes("/"));
  const isSingleFile = handPicked && files.every(({ path }) => path === files[0].path);
  const byName = new Map(
    files.filter(({ path }) => mayBeLog(path, handPicked)).map(({ file, path }) => [nameOf(path), file]),
  );
  const seen = new Set();

  /** @param {PickedFile} entry */
  function reasonToSkip({ file, path, recognised }) {
    const isRenamedLog = recognised && !isNeverOpened(path);
    if (!isSingleFile && !isRenamedLog && !mayBeLog(path, handPicked)) return "unopened";
    if (path.endsWith(".zst") && byName.get(nameOf(path).slice(0, -".zst".length))?.size) return "twin";
    const identity = `${file.size} ${file.lastModified} ${path}`;
    if (seen.has(identity)) return "twice";
    seen.add(identity);
    return undefined;
  }

  /** @type {Selection} */
  const { open, skipped } = { open: [], skipped: [] };
  for (const entry of files) {
    const reason = reasonToSkip(entry);
    if (reason) skipped.push({ path: entry.path, reason });
    else open.push(entry);
    // The first look at a file's size waits for the disk, and would do so in `postMessage` too.
    if (reason !== "unopened" && seen.size % FILES_BETWEEN_YIELDS === 0) await yieldToPage();
  }
  return { open, skipped };
}
