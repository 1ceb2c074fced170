// Shares files out among workers.

/** @import { PickedFile, ReadFile, Skipped } from "./records.js" */

/** More than this gain little, as the browser hands out the bytes from one thread. */
const MAX_WORKERS = 4;
/** While one file is being opened, the worker has another to parse. */
const FILES_PER_WORKER = 2;

/**
 * @param {PickedFile[]} queue Shared by all workers.
 * @param {(bytes: number, result?: ReadFile | Skipped) => void} onMessage
 * @returns {Promise<void>}
 */
function drain(queue, onMessage) {
  const worker = new Worker(new URL("./reader-worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    let reading = 0;
    function feed() {
      for (; reading < FILES_PER_WORKER && queue.length; reading += 1) worker.postMessage(queue.pop());
      if (reading === 0) resolve(undefined);
    }
    worker.onmessage = ({ data }) => {
      onMessage(data.bytes, data.result);
      if (!data.result) return;
      reading -= 1;
      feed();
    };
    worker.onerror = reject;
    worker.onmessageerror = reject;
    // Once every worker exists, so that the first does not take the two largest files.
    worker.postMessage(queue.pop());
    reading = 1;
    queueMicrotask(feed);
  }).finally(() => worker.terminate());
}

/**
 * @param {PickedFile[]} files
 * @param {(fraction: number) => void} onProgress
 * @param {number} [workers]
 * @returns {Promise<(ReadFile | Skipped)[]>} In no particular order.
 */
export async function readAll(
  files,
  onProgress,
  workers = Math.min(navigator.hardwareConcurrency || 2, MAX_WORKERS),
) {
  // Taken from the end, largest first, so that the workers finish together.
  const queue = files.toSorted((a, b) => a.file.size - b.file.size);
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  /** @type {(ReadFile | Skipped)[]} */
  const results = [];
  let done = 0;

  /** @type {Parameters<typeof drain>[1]} */
  const collect = (bytes, result) => {
    done += bytes;
    if (result) results.push(result);
    onProgress(total ? done / total : 1);
  };
  await Promise.all(Array.from({ length: Math.min(workers, files.length) }, () => drain(queue, collect)));
  return results;
}
