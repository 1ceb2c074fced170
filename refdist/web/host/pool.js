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
  /** @type {PromiseWithResolvers<void>} Settles if a worker fails, even before there are files. */
  #failure = Promise.withResolvers();

  /**
   * The workers start loading at once, ahead of the files.
   * @param {number} size
   */
  constructor(size) {
    this.#workers = Array.from({ length: size }, () => startWorker("reader-worker.js"));
    for (const worker of this.#workers) {
      worker.onerror = (event) => {
        // Otherwise the error would also stop the analysis worker, and lose the earlier picks.
        event.preventDefault();
        this.#failure.resolve();
      };
    }
  }

  /**
   * @param {PickedFile[]} files
   * @param {(bytes: number) => void} onProgress
   * @returns {Promise<Map<PickedFile, ReadFile | Skipped>>}
   */
  async readAll(files, onProgress) {
    const total = files.reduce((sum, { file }) => sum + file.size, 0);
    const queue = batchesOf(files, Math.min(BATCH_BYTES, total / this.#workers.length));
    /** @type {Map<PickedFile, ReadFile | Skipped>} */
    const results = new Map();

    const finished = new Promise((finish) => {
      /** @param {Worker} worker */
      function feed(worker) {
        const batch = queue.pop();
        if (!batch) return results.size === files.length && finish(true);
        const id = sent.push(batch) - 1;
        worker.postMessage({ id, batch });
      }
      /** @type {PickedFile[][]} */
      const sent = [];
      for (const worker of this.#workers) {
        worker.onmessage = ({ data }) => {
          onProgress(data.bytes);
          if (!data.results) return;
          for (const [at, file] of sent[data.id].entries()) results.set(file, data.results[at]);
          feed(worker);
        };
      }
      for (let round = 0; round < BATCHES_PER_WORKER; round += 1) this.#workers.forEach(feed);
    });
    if (!(await Promise.race([finished, this.#failure.promise])))
      throw new Error("A worker that reads logs failed.");
    return results;
  }

  close() {
    for (const worker of this.#workers) Object.assign(worker, { onmessage: null }).terminate();
  }
}
