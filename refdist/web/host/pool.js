// Shares files out among workers.

import { startWorker } from "./start-worker.js";

/** @import { PickedFile, ReadFile, Skipped } from "../core/records.js" */

/** While one batch is being opened, the worker has another to parse. */
const BATCHES_PER_WORKER = 2;
const BATCH_BYTES = 12e6;
/** The browser may hold all of a batch's files open at once. */
const BATCH_FILES = 24;

/**
 * Smallest first. The queue is taken from its end, so that the workers finish together.
 * @param {PickedFile[]} files
 * @param {number} mostBytes A larger file is a batch of its own.
 */
function batchesOf(files, mostBytes) {
  /** @type {PickedFile[][]} */
  const batches = [];
  let bytes = Infinity;
  for (const picked of files.toSorted((a, b) => a.file.size - b.file.size)) {
    if (bytes + picked.file.size > mostBytes || batches.at(-1)?.length === BATCH_FILES) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push(picked);
    bytes += picked.file.size;
  }
  return batches;
}

export class Pool {
  /** @type {Worker[]} */
  #workers;

  /**
   * The workers start loading at once, ahead of the files. An error in one is passed on to the page.
   * @param {number} size
   */
  constructor(size) {
    this.#workers = Array.from({ length: size }, () => startWorker("reader-worker.js"));
    for (const worker of this.#workers) {
      worker.onerror = () => reportError(new Error("A worker that reads logs failed."));
    }
  }

  /**
   * Ends the workers when it is done.
   * @param {PickedFile[]} files
   * @param {(fraction: number) => void} onProgress
   * @returns {Promise<(ReadFile | Skipped)[]>} In no particular order.
   */
  async readAll(files, onProgress) {
    const total = files.reduce((sum, { file }) => sum + file.size, 0);
    const queue = batchesOf(files, Math.min(BATCH_BYTES, total / this.#workers.length));
    /** @type {(ReadFile | Skipped)[]} */
    const results = [];
    let done = 0;

    await new Promise((finish) => {
      /** @param {Worker} worker */
      function feed(worker) {
        if (queue.length) worker.postMessage(queue.pop());
        else if (results.length === files.length) finish(undefined);
      }
      for (const worker of this.#workers) {
        worker.onmessage = ({ data }) => {
          done += data.bytes;
          onProgress(total ? done / total : 1);
          if (!data.results) return;
          results.push(...data.results);
          feed(worker);
        };
      }
      for (let round = 0; round < BATCHES_PER_WORKER; round += 1) this.#workers.forEach(feed);
    });
    for (const worker of this.#workers) worker.terminate();
    return results;
  }
}
